import json
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.analysis.units import unit_spans
from spacy_appraisal.errors import MAX_LENGTH
from spacy_appraisal.tables.table import ReadOptions, Unit

ESSAY = 'Dr. Lee spoke. "Was it good?"\nIt was.\n\n  We left.\n'


def read(path, unit, **options):
    with open_posts([path], ReadOptions(unit=unit, **options)) as posts:
        found = list(posts)
        assert len(found) == len(posts)
        assert all(set(post.row) <= {column.name for column in posts.columns} for post in found)
        return found


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        (None, ['Dr. Lee spoke. "Was it good?"', "It was.", "  We left."]),
        (Unit.document, [ESSAY]),
        (Unit.paragraph, ['Dr. Lee spoke. "Was it good?"\nIt was.', "We left."]),
        (Unit.line, ['Dr. Lee spoke. "Was it good?"', "It was.", "We left."]),
        (Unit.sentence, ["Dr. Lee spoke.", '"Was it good?"', "It was.", "We left."]),
    ],
)
def test_a_text_file_by_each_unit(tmp_path, unit, expected):
    (tmp_path / "a.txt").write_text(ESSAY)
    assert [post.text for post in read(tmp_path / "a.txt", unit)] == expected


@pytest.mark.parametrize("essay", ["Review\n\nIt was not\ngood.", "\tReview\n\tIt was not good."])
def test_an_essay_is_not_taken_for_a_table(tmp_path, essay):
    (tmp_path / "a.txt").write_text(essay)
    assert [post.text for post in read(tmp_path / "a.txt", Unit.document)] == [essay]


def test_a_tables_sentences_keep_their_row_and_an_empty_row_stays(tmp_path):
    (tmp_path / "a.csv").write_text("start,text\nx,Good. Bad.\ny,\nz,Fine\n")
    posts = read(tmp_path / "a.csv", Unit.sentence)
    assert list(posts[0].row) == [
        "start",
        "text",
        "source_row",
        "sentence_number",
        "start_2",
        "end",
    ]
    assert [list(post.row.values()) for post in posts] == [
        ["x", "Good.", 1, 1, 0, 5],
        ["x", "Bad.", 1, 2, 6, 10],
        ["y", "", 2, None, None, None],
        ["z", "Fine", 3, 1, 0, 4],
    ]


@pytest.mark.parametrize(
    "row", [{"post": {"body": "Good. Bad.", "n": 1}}, {"title": "Good.", "selftext": "Bad."}]
)
def test_no_row_repeats_the_whole_text(tmp_path, row):
    (tmp_path / "a.json").write_text(json.dumps(row))
    first, second = read(tmp_path / "a.json", Unit.sentence)
    assert (first.text, second.text) == ("Good.", "Bad.")
    assert "Bad." not in str(first.row) and "Bad." in str(second.row)


def test_a_sentence_keeps_the_mark_of_its_quotation_or_heading():
    text = "He wrote this.\n\n> It is awful.\n\n# My view\n\nIt is fine."
    assert [text[start:end] for start, end in unit_spans(text, Unit.sentence)] == text.split("\n\n")


def test_each_sentence_gets_its_own_label(run, tmp_path):
    (tmp_path / "a.txt").write_text("I love this camera. The battery is terrible.")
    lines = run("analyze", tmp_path / "a.txt", "--unit", "sentence", "-o", "-").out.splitlines()
    assert [json.loads(line)["sentiment"] for line in lines] == ["positive", "negative"]


def test_the_sentences_of_a_book_have_offsets_in_the_whole():
    book = "It was a long day. We went home.\n\n" * 4000
    assert len(book) > MAX_LENGTH
    sentences = [book[start:end] for start, end in unit_spans(book, Unit.sentence)]
    assert sentences == ["It was a long day.", "We went home."] * 4000


@given(
    st.lists(
        st.sampled_from(["Go", "idk", ". ", " ", "\n", "\r\n", "😍", "**", "<p>", "</p>", '"', "!"])
    ),
    st.sampled_from([Unit.paragraph, Unit.line, Unit.sentence]),
)
def test_units_lose_and_repeat_nothing(pieces, unit):
    text = "".join(pieces)
    spans = list(unit_spans(text, unit))
    assert list(chain(*spans)) == sorted(chain(*spans))
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(
        text.split()
    )

import json
from itertools import pairwise
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.analysis import parts
from spacy_appraisal.analysis.parts import Part, part_ends
from spacy_appraisal.analysis.results import join_results
from spacy_appraisal.errors import MAX_LENGTH

# Mostly white space, which makes a long text that is quick to analyse.
PARAGRAPH = "I love this camera. It is wonderful.\n\n" + " " * 4000 + "\n\n"
BOOK = PARAGRAPH * 25 + "The battery is terrible."


@pytest.fixture
def book(tmp_path):
    assert len(BOOK) > MAX_LENGTH
    rows = [{"text": "I hate it"}, {"text": BOOK}, {"text": "I hate it"}]
    (tmp_path / "book.json").write_text(json.dumps(rows))
    return tmp_path / "book.json"


def test_a_book_is_one_row_with_offsets_in_the_whole(run, book):
    before, row, after = map(json.loads, run("analyze", book, "-o", "-").out.splitlines())
    assert [each["sentiment"] for each in (before, row, after)] == [
        "negative",
        "positive",
        "negative",
    ]
    assert all(BOOK[target["start"] : target["end"]] == target["text"] for target in row["targets"])
    assert row["targets"][-1]["start"] > MAX_LENGTH


def test_the_concordance_of_a_book(run, book):
    lines = map(json.loads, run("concordance", book, "-o", "-").out.splitlines())
    spans = [
        (BOOK[line["start"] : line["end"]], line["span"]) for line in lines if line["row"] == 2
    ]
    assert all(found == span for found, span in spans)
    assert spans.count(("wonderful",) * 2) == 25 and spans[-1][0] == "terrible"


def test_the_report_counts_a_book_once(run, book, tmp_path):
    assert "Analysed 3 of 3 rows" in run("report", book, "-o", tmp_path / "a.html").err


def test_parts_count_by_their_length():
    def results(good, towards):
        return {
            "emotion": "good" if good > 0.5 else "bad",
            "emotion_probability": max(good, 1 - good),
            "appraisal_score": 2.0,
            "towards_x": towards,
            "emotion_good": good,
            "emotion_bad": 1 - good,
        }

    found = [Part(0, 1, results(1.0, "positive")), Part(1, 4, results(0.2, None))]
    assert join_results("abcd", found) == results(0.4, "positive") | {"appraisal_score": 4.0}


def test_a_part_ends_with_its_paragraph():
    paragraph = "A wrapped line. Then\nanother one.\n" * 50 + "\n"
    assert {end % len(paragraph) for end in part_ends(paragraph * 100)} == {0}


@given(st.lists(st.sampled_from(["word", " ", "\n", "\n\n", ". A", "x" * 30]), min_size=1))
def test_parts_cover_the_text_and_fit_a_post(pieces):
    text = "".join(pieces)
    with patch.multiple(parts, _PART_LENGTH=5, MAX_LENGTH=40):
        ends = part_ends(text)
    if ends is None:
        assert max(map(len, text.split())) >= 35
    else:
        assert ends[-1] == len(text)
        assert all(0 < end - start <= 40 for start, end in pairwise([0, *ends]))

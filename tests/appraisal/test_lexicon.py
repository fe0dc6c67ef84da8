"""The packaged lexicon, and users' files that change it."""

import json
from collections import Counter

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.appraisal.entries import LABELS, Entry, parse_entry, term_words
from spacy_appraisal.appraisal.lexicon import packaged_lexicon
from spacy_appraisal.appraisal.lexicon_files import read_entries
from spacy_appraisal.errors import AppraisalError

HEADER = "term,category,value\n"


def make(path=None, content=None, **config):
    if content is not None:
        path.write_text(content, encoding="utf-8")
        config["lexicon"] = str(path)
    nlp = spacy.blank("en")
    nlp.add_pipe("appraisal_tagger", config=config)
    return nlp


def score(nlp, text):
    return nlp(text)._.appraisal_score


@pytest.fixture
def path(tmp_path):
    return tmp_path / "words.csv"


def test_the_packaged_lexicon_has_each_sense_once():
    senses = Counter((term_words(e.term), e.pos, e.when) for e in packaged_lexicon().entries)
    assert [sense for sense, count in senses.items() if count > 1] == []


def test_the_packaged_lexicon_is_large_enough():
    terms = {(LABELS[entry.category], entry.term) for entry in packaged_lexicon().entries}
    assert len({term for label, term in terms if label in ATTITUDES}) >= 4000
    assert sum(label == "ENGAGEMENT" for label, _ in terms) >= 250
    assert sum(label == "GRADUATION" for label, _ in terms) >= 200


def test_a_file_extends_overrides_and_removes(path):
    rows = "zorky,reaction,4\nsick,reaction,5\nawful,remove,\nfed up,remove,\nbad apple,none,0\n"
    nlp = make(path, HEADER + rows + "mondo,force,2\n")
    assert score(nlp, "it is zorky") == 4
    assert score(nlp, "it is mondo zorky") == 8
    assert score(nlp, "it is not zorky") < 0
    assert score(nlp, "my son is sick") == 5
    assert score(nlp, "it is awful") == score(nlp, "I am fed up") == 0
    assert score(nlp, "a bad apple") == 0
    assert score(nlp, "a bad pear") == -3
    assert score(make(), "it is zorky and awful") == -4


def test_a_row_with_a_part_of_speech_leaves_the_others(path):
    nlp = make(path, "term,pos,category,value\nlove,NOUN,remove,\n")
    assert score(nlp, "the love of money") == 0
    assert score(nlp, "I love it") == 4


def test_terms_may_be_written_as_posts_write_them(path):
    nlp = make(path, HEADER + ":-),happiness,5\n👍🏽,happiness,-1\nDoesn’t Sync,valuation,-5\n")
    assert [score(nlp, text) for text in (":)", "👍", "it doesnt sync")] == [5, -1, -5]


def test_later_files_win_and_the_packaged_lexicon_can_be_left_out(tmp_path):
    first, second = tmp_path / "a.csv", tmp_path / "b.jsonl"
    first.write_text(HEADER + "zorky,reaction,1\nplimby,reaction,2\n")
    second.write_text(json.dumps({"term": "zorky", "category": "reaction", "value": -4}))
    nlp = make(lexicon=[str(first), str(second)], use_packaged_lexicon=False)
    assert [score(nlp, text) for text in ("zorky", "plimby", "good")] == [-4, 2, 0]


def test_a_saved_pipeline_no_longer_needs_the_file(path, tmp_path):
    make(path, HEADER + "zorky,reaction,4\n").to_disk(tmp_path / "saved")
    path.unlink()
    assert score(spacy.load(tmp_path / "saved"), "zorky and good") == 7


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffTerm;Category;Value\r\nZorky;Reaction;-2,5\r\n;;\r\n",
        "My words\n\nvalue\tterm\tnote\tcategory\n−2.5\t zorky \tnew\treaction\n",
    ],
)
def test_files_as_people_save_them(path, content):
    path.write_text(content, encoding="utf-8")
    assert read_entries(path) == [Entry("zorky", "", "reaction", "", -2.5, "", "", "")]


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("b,joy,1,", "category 'joy'"),
        ("b,reaction,9,", "value '9'"),
        ("b,reaction,nan,", "value 'nan'"),
        ("b,reaction,,", "value ''"),
        (",reaction,1,", "term is empty"),
        ("b,reaction,1,misery", "type is 'misery'"),
        ("a,reaction,2,", "another meaning on line 2"),
        ("b,reaction,2,,5", "has 5 field"),
        ("b " * 13 + ",reaction,2,", "more than 12 words"),
    ],
)
def test_a_bad_row_is_reported_with_its_file_and_line(path, row, fault):
    nlp = make(path, f"term,category,value,type\na,reaction,1,\n\n{row}\n")
    with pytest.raises(AppraisalError, match=rf"words\.csv, line 4: .*{fault}"):
        nlp("text")


def test_a_missing_file_is_named(path):
    with pytest.raises(AppraisalError, match=r"words\.csv"):
        make(lexicon=str(path))("text")


@given(st.text(max_size=8), st.sampled_from(list(LABELS)), st.text("-.,0123456789e", max_size=4))
def test_a_row_is_refused_or_sound(term, category, value):
    try:
        entry = parse_entry({"term": term, "category": category, "value": value})
    except ValueError:
        return
    assert term_words(entry.term)
    assert abs(entry.value) <= 5

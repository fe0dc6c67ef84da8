import html
import re

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_appraisal
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.reading import record_of

TEXT = "I love the camera but the battery isn't very good <sigh> & costs $5"


def test_a_doc_is_highlighted_and_explained(nlp):
    doc = nlp(TEXT)
    page = spacy_appraisal.show(doc)._repr_html_()
    passage = re.search('<p class="passage".*?>(.*?)</p>', page, re.DOTALL)[1]
    assert html.unescape(re.sub("<.*?>", "", passage)) == TEXT
    assert re.search(r'<mark class="attitude up"[^>]*data-score="\+[\d.]+">love<', passage)
    assert re.search(r'<mark class="attitude down"[^>]*data-score="−[\d.]+">good<', passage)
    assert "<b>battery</b>" in passage
    assert "negated" in page and "“<bdi>very</bdi>” (force)" in page and doc._.emotion in page
    assert "<sigh" not in page


def test_the_styles_touch_nothing_else_in_the_notebook(nlp):
    styles = re.search("<style>(.*)</style>", spacy_appraisal.show(nlp("ok")).html, re.DOTALL)[1]
    selectors = ",".join(re.findall(r"([^{}]+)\{", styles)).split(",")
    assert all(selector.strip().startswith(".appraisal") for selector in selectors)


def test_stored_and_empty_docs_are_shown(nlp):
    docs = list(nlp.pipe([TEXT, ""]))
    stored = DocBin(docs=docs, store_user_data=True).get_docs(spacy.blank("en").vocab)
    assert spacy_appraisal.show(stored).html == spacy_appraisal.show(docs).html


def test_a_users_own_labels_are_read_from_cats(nlp):
    doc = nlp("My bag never came")
    doc.cats.update({"reason:lost bag": 0.7, "reason:delay": 0.3})
    assert list(record_of(doc).labels.items())[2:] == [("reason", "lost bag")]


@pytest.mark.parametrize("key", ["appraisal", "attitudes"])
def test_the_tagger_alone_is_enough_under_any_key(key):
    nlp = spacy.blank("en")
    nlp.add_pipe("appraisal_tagger", config={"spans_key": key})
    page = spacy_appraisal.show(nlp("a great day")).html
    assert ">great</mark>" in page and 'class="label"' not in page


def test_what_has_no_results_is_refused():
    with pytest.raises(AppraisalError, match="no results"):
        spacy_appraisal.show(spacy.blank("en")("a great day"))
    with pytest.raises(AppraisalError, match="takes a Doc"):
        spacy_appraisal.show("a great day")


@pytest.mark.parametrize(
    ("text", "wording"),
    [("it isn't very GOOD", "not good"), ("it is goooood", "good"), ("so #Happy", "#happy")],
)
def test_typical_words_are_standard_and_keep_their_negation(nlp, text, wording):
    assert [span.wording for span in record_of(nlp(text)).appraisals if span.score] == [wording]

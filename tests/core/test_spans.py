import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin, SpanGroup

from spacy_appraisal.core.places import record_index
from spacy_appraisal.core.spans import set_spans
from spacy_appraisal.errors import AppraisalError

VOCAB = spacy.blank("en").vocab
TEXTS = ["very good", "bad"]


@pytest.fixture
def doc():
    doc = Doc(VOCAB, words=["New", "York", "is", "very", "good", "or", "bad", "for", "us"])
    set_spans(doc, "found", (12, 25), (21, 28), [(0, 1, "A"), (1, 2, "B")])
    return doc


def merge(doc, start, end):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[start:end])


def texts(doc):
    return [span.text for span in doc.spans["found"]]


def through_docbin(doc):
    return next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(VOCAB))


STORES = [
    through_docbin,
    lambda doc: Doc(VOCAB).from_bytes(doc.to_bytes()),
    lambda doc: pickle.loads(pickle.dumps(doc)),
]


@pytest.mark.parametrize("copied", [False, True])
@pytest.mark.parametrize("merged", [(0, 2), (3, 5), (7, 9)])
def test_spans_follow_their_words(doc, copied, merged):
    doc = doc.copy() if copied else doc
    assert texts(doc) == TEXTS
    merge(doc, *merged)
    assert texts(doc) == TEXTS
    assert [record_index(span, "found") for span in doc.spans["found"]] == [0, 1]


def test_a_merge_and_a_split_that_keep_the_length(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
        retokenizer.split(doc[7], ["f", "or"], heads=[doc[7], doc[7]])
    assert texts(doc) == TEXTS


@pytest.mark.parametrize("store", STORES)
def test_what_is_stored_after_retokenising_is_right(doc, store):
    merge(doc, 0, 2)
    assert texts(store(doc)) == TEXTS


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("merged", [(0, 2), (3, 5), (4, 6)])
def test_a_stored_span_on_other_words_gives_no_result(doc, store, merged):
    doc = store(doc)
    merge(doc, *merged)
    with pytest.raises(AppraisalError, match="retokenised"):
        record_index(doc.spans["found"][0], "found")


def test_it_can_be_edited_like_any_group(doc):
    group = doc.spans["found"]
    group.append(doc[2:3])
    group += [doc[8:9]]
    del group[0]
    group[0] = doc[5:7]
    merge(doc, 0, 2)
    assert texts(doc) == texts(through_docbin(doc)) == ["or bad", "is", "us"]
    assert group[-1].text == "us"
    with pytest.raises(ValueError, match="E855"):
        group.append(doc.copy()[0:1])


def test_other_groups_can_take_in_its_spans(doc):
    group, plain = doc.spans["found"], SpanGroup(doc, spans=[doc[0:1]])
    assert [span.text for span in plain + group] == ["New", *TEXTS]
    assert [span.text for span in group + plain] == [*TEXTS, "New"]
    plain.extend(group)
    assert len(plain) == 3
    assert [span["label"] for span in doc.to_json()["spans"]["found"]] == ["A", "B"]
    assert texts(Doc.from_docs([doc, doc])) == TEXTS * 2

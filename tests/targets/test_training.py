from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example

import spacy_appraisal
from spacy_appraisal.errors import AppraisalError

CONFIG = Path(__file__).parents[2] / "configs" / "default.cfg"
THINGS = ["valve", "pump", "hose", "tank", "gauge", "filter", "boiler", "pipe"]


def marked(nlp, text, key="targets", **labels):
    doc = nlp.make_doc(text)
    doc.spans[key] = [
        doc.char_span(text.index(word), text.index(word) + len(word), label)
        for word, label in labels.items()
    ]
    return doc


def example(nlp, text, **labels):
    return Example(nlp.make_doc(text), marked(nlp, text, **labels))


def polar(doc, key="targets"):
    return {span.text: span._.target.sentiment for span in doc.spans[key] if span._.target.score}


def test_spacy_train_fine_tunes_targets_and_leaves_the_classifier(nlp, tmp_path):
    # A trade's own code, which no corpus could have taught.
    docs = [
        marked(nlp, f"the {thing} is {colour} today", **{thing: label})
        for thing in THINGS
        for colour, label in (("orange", "negative"), ("purple", "positive"))
    ]
    DocBin(docs=docs).to_disk(tmp_path / "posts.spacy")
    paths = dict.fromkeys(["paths.train", "paths.dev"], str(tmp_path / "posts.spacy"))
    train(CONFIG, tmp_path / "out", overrides=paths)
    trained = spacy.load(tmp_path / "out" / "model-best")
    assert trained.meta["performance"]["spans_targets_f"] > 0.85
    assert polar(trained("the nozzle is orange today")) == {"nozzle": "negative"}
    assert polar(trained("the nozzle is purple today")) == {"nozzle": "positive"}
    text = "Love the camera but the battery is awful"
    assert polar(trained(text)) == polar(nlp(text))
    assert trained(text).cats == pytest.approx(nlp(text).cats)


def test_targets_are_scored_by_overlap_and_sentiment(nlp):
    text = "Love the camera but the battery is awful"
    examples = [
        example(nlp, text, **{"the camera": "positive", "battery": "positive", "is": "neutral"}),
        example(nlp, text, camera="TARGET", battery="NEGATIVE", awful="negative"),
        Example(nlp.make_doc(text), nlp.make_doc(text)),
    ]
    scores = nlp.evaluate(examples)
    assert (scores["spans_targets_p"], scores["spans_targets_r"]) == pytest.approx((3 / 4, 3 / 5))


def test_docs_without_gold_targets_are_not_scored(nlp):
    assert (
        nlp.evaluate([Example(nlp.make_doc("hi"), nlp.make_doc("hi"))])["spans_targets_f"] is None
    )


def test_the_pipelines_own_docs_can_be_gold(nlp):
    text = "Love the camera but the battery is awful"
    assert nlp.evaluate([Example(nlp.make_doc(text), nlp(text))])["spans_targets_f"] == 1


def test_an_unknown_label_is_named():
    nlp = spacy_appraisal.load()
    with pytest.raises(AppraisalError, match="'ASPECT'"):
        nlp.update([example(nlp, "nice bed", bed="ASPECT")])


def test_the_span_key_is_a_setting(make_nlp):
    doc = make_nlp(spans_key="aspects")("I love the bed")
    assert "targets" not in doc.spans
    assert polar(doc, "aspects") == {"bed": "positive"}
    assert doc[3:]._.target.name == "bed"

"""What earlier releases saved must keep opening. Never regenerate the files in `stored`."""

from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import DocBin

import spacy_appraisal
from tests.results import results

FORMAT_1 = Path(__file__).parents[1] / "stored" / "format-1"


def test_a_doc_of_format_1_opens_whole():
    spacy_appraisal.register_extensions()
    (doc,) = DocBin().from_disk(FORMAT_1 / "doc.spacy").get_docs(spacy.blank("en").vocab)
    found = srsly.json_loads(srsly.json_dumps(results(doc)))
    assert found == srsly.read_json(FORMAT_1 / "doc.json")
    assert doc._.sentiment_towards("camera") == "positive"


def test_a_pipeline_of_format_1_opens_with_its_own_words_and_weights():
    # It has a user's slang, alias and lexicon (whose file is gone), and cut-down networks.
    nlp = spacy.load(FORMAT_1 / "pipeline")
    doc = nlp("zv is blrp, not wonderful")
    assert doc._.normalized_text == "zv is blorpish, not wonderful"
    assert [(span.text, span._.appraisal.value) for span in doc.spans["appraisal"]] == [
        ("blrp", -4)
    ]
    assert "Zentavo" in [span._.target.name for span in doc.spans["targets"]]
    assert doc._.pattern_features.shape == (7, 8)
    assert len(doc.cats) == 10
    assert nlp.get_pipe("emotion_classifier").learner.table.shape == (60, 128)
    assert nlp.get_pipe("hybrid_target_matcher").pmi == {("battery", "life"): 9.0}


def test_format_1_gives_the_answers_that_it_gave(tmp_path):
    expected = srsly.read_json(FORMAT_1 / "answers.json")
    spacy.load(FORMAT_1 / "pipeline").to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    (doc,) = DocBin().from_disk(FORMAT_1 / "doc.spacy").get_docs(nlp.vocab)
    assert {word: doc._.sentiment_towards(word) for word in expected["towards"]} == expected[
        "towards"
    ]
    assert doc[:]._.sentiment == doc._.sentiment
    classifier = nlp.get_pipe("emotion_classifier")
    assert classifier(doc).cats == pytest.approx(expected["cats"], abs=1e-5)
    assert set(classifier.labels) == set(doc.cats)

"""What earlier releases saved must keep opening. Never regenerate the files in `stored`."""

from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import DocBin

import spacy_appraisal
from spacy_appraisal.core.storage import FORMAT_VERSION
from tests.results import results

STORED = Path(__file__).parents[1] / "stored"
FORMATS = [STORED / f"format-{version}" for version in range(1, FORMAT_VERSION + 1)]
FORMAT_1, FORMAT_2 = FORMATS[:2]
every_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def stored_doc(folder):
    spacy_appraisal.register_extensions()
    (doc,) = DocBin().from_disk(folder / "doc.spacy").get_docs(spacy.blank("en").vocab)
    return doc


@every_format
def test_a_doc_opens_whole(folder):
    doc = stored_doc(folder)
    assert srsly.json_loads(srsly.json_dumps(results(doc))) == srsly.read_json(folder / "doc.json")
    towards = srsly.read_json(folder / "answers.json")["towards"]
    assert {word: doc._.sentiment_towards(word) for word in towards} == towards


def test_a_sentence_of_format_1_has_its_posts_label():
    doc = stored_doc(FORMAT_1)
    assert doc[:]._.sentiment == doc._.sentiment


def test_a_doc_of_format_2_keeps_its_sentences_sources_and_themes():
    doc, expected = stored_doc(FORMAT_2), srsly.read_json(FORMAT_2 / "answers.json")
    sources = [span._.appraisal.source for span in doc.spans["appraisal"]]
    themes = [[t.name, t.sentiment, [span.text for span in t.evidence]] for t in doc._.themes]
    assert [[s._.sentiment, s._.emotion] for s in doc.sents] == expected["sentences"]
    assert [source and source.text for source in sources] == expected["sources"]
    assert themes == expected["themes"]


@every_format
def test_a_pipeline_opens_with_its_own_words(folder):
    # It has a user's slang, alias and lexicon (whose file is gone), and cut-down networks.
    nlp = spacy.load(folder / "pipeline")
    doc = nlp("zv is blrp, not wonderful")
    assert doc._.normalized_text == "zv is blorpish, not wonderful"
    assert [(span.text, span._.appraisal.value) for span in doc.spans["appraisal"]] == [
        ("blrp", -4)
    ]
    assert "Zentavo" in [span._.target.name for span in doc.spans["targets"]]
    assert doc._.pattern_features.shape == (7, 8)
    assert nlp.get_pipe("hybrid_target_matcher").pmi == {("battery", "life"): 9.0}


def test_a_pipeline_of_format_1_keeps_its_own_weights():
    nlp = spacy.load(FORMAT_1 / "pipeline")
    assert len(nlp("zv is blrp, not wonderful").cats) == 10
    assert nlp.get_pipe("emotion_classifier").learner.table.shape == (60, 128)


def test_a_pipeline_of_format_2_keeps_its_own_labels_and_codebook():
    doc = spacy.load(FORMAT_2 / "pipeline")("the charger is dead")
    assert doc.cats["part:power"] > 0.5
    assert doc._.theme == "power"


@every_format
def test_a_classifier_gives_the_answers_that_it_gave(folder, tmp_path):
    spacy.load(folder / "pipeline").to_disk(tmp_path)
    classifier = spacy.load(tmp_path).get_pipe("emotion_classifier")
    cats = classifier(stored_doc(folder)).cats
    assert cats == pytest.approx(srsly.read_json(folder / "answers.json")["cats"], abs=1e-5)
    assert set(classifier.labels) == set(cats)

import math

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import softmax

import spacy_appraisal
from spacy_appraisal.classifier import weights
from spacy_appraisal.classifier.encoding import COLUMNS, Batch, encode
from spacy_appraisal.classifier.network import Network
from spacy_appraisal.classifier.readings import PACKAGED, Head
from spacy_appraisal.errors import MissingComponentError

EMOTIONS = {"happiness", "love", "sadness", "anger", "hate", "sarcasm", "neutral"}


def test_scores_are_probabilities_and_stand_in_cats(nlp):
    doc = nlp("Best birthday ever, thank you all!")
    assert (doc._.sentiment, doc._.emotion) == ("positive", "happiness")
    assert set(doc._.sentiment_scores) == {"positive", "negative", "neutral"}
    assert set(doc._.emotion_scores) == EMOTIONS
    for task in ("sentiment", "emotion"):
        scores = doc._.get(f"{task}_scores")
        assert math.isclose(sum(scores.values()), 1, abs_tol=1e-5)
        assert all(doc.cats[f"{task}:{label}"] == p for label, p in scores.items())


@pytest.mark.parametrize("text", ["", "   ", "\n\n"])
def test_empty_text_is_neutral(nlp, text):
    doc = nlp(text)
    assert doc._.sentiment_scores["neutral"] == doc._.emotion_scores["neutral"] == 1


def test_a_doc_that_was_not_classified_has_no_label(nlp):
    doc = nlp.make_doc("what a day")
    assert doc._.sentiment is doc._.emotion_scores is None


def test_other_categories_are_kept(nlp):
    doc = nlp.make_doc("lovely")
    doc.cats["SPORT"] = 0.3
    assert nlp(doc).cats["SPORT"] == 0.3


def test_missing_components_are_named():
    nlp = spacy.blank("en")
    nlp.add_pipe("appraisal_tagger")
    nlp.add_pipe("emotion_classifier")
    with pytest.raises(
        MissingComponentError, match="hybrid_target_matcher and pattern_resemblance"
    ):
        nlp("hello")


def test_the_network_reads_scores_in_context(nlp):
    vocabulary = nlp.get_pipe("emotion_classifier").model.network.vocabulary
    soup, good = encode([nlp("the soup is not good")], vocabulary).words[[2, 5]]
    on = {name for name, column in COLUMNS.items() if good[column]}
    assert {"positive value", "negative score", "negated"} <= on
    assert soup[COLUMNS["faulted"]] == 1


def test_a_users_lexicon_reaches_the_classifier(nlp, tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("term,category,value\nblorpish,reaction,-4\n")
    extended = spacy_appraisal.load(config={"components.appraisal_tagger.lexicon": str(path)})
    text = "the new menu is blorpish"
    assert extended(text).cats["sentiment:negative"] > nlp(text).cats["sentiment:negative"] + 0.1


@given(arrays(np.float32, (20, len(PACKAGED)), elements=st.floats(-3, 3, width=32)))
def test_best_labels_never_contradict(logits):
    head = Head(PACKAGED)
    readings = softmax(logits, axis=1)
    scores = head.scores(readings)
    for row, probabilities in enumerate(readings):
        best = {task: head.labels[task][p[row].argmax()] for task, p in scores.items()}
        assert best in PACKAGED
        sarcasm = probabilities[head.allowed({"emotion": ["sarcasm"]})].sum()
        assert (best["emotion"] == "sarcasm") == (sarcasm > 0.5)
    assert np.allclose(scores["emotion"].sum(1), 1, atol=1e-5)


def test_a_suspicion_of_sarcasm_does_not_make_praise_negative():
    head = Head(PACKAGED)
    readings = np.array([[0.4, 0, 0.05, 0.05, 0, 0.45, 0.05, 0, 0]], np.float32)
    best = {task: head.labels[task][p.argmax()] for task, p in head.scores(readings).items()}
    assert best == {"sentiment": "positive", "emotion": "happiness"}


@given(arrays(np.float32, (6, 3), elements=st.floats(-9, 9, width=32)))
def test_word_rows_are_saved_exactly(table):
    table[:3] = weights.on_grid(table[:3])
    packed = weights.pack_table(table)
    assert np.array_equal(weights.unpack_table(packed), table)
    assert set(packed["moved"]) <= {3, 4, 5}


def test_gradients_of_the_word_rows_match_finite_differences():
    rng = np.random.default_rng(0)
    spacy.util.fix_random_seed(0)
    shape = {"width": 6, "reaches": [1, 3], "post_width": 2, "hidden": 8}
    table = rng.normal(size=(5, 4)).astype(np.float32)
    network = Network(list("abcde"), table, shape, [Head(PACKAGED)])
    batch = Batch(
        rng.integers(5, size=9, dtype=np.int32),
        rng.random((9, len(COLUMNS)), np.float32),
        np.array([1, 6, 2], np.int32),
        rng.random((3, 2), np.float32),
    )
    direction = rng.normal(size=(3, len(PACKAGED))).astype(np.float32)
    network.model.begin_update(batch)[1](direction.copy())
    ((rows, gradient),) = network.embed.attrs["gradients"]

    def loss(row, column, step):
        network.table[row, column] += step
        value = float((network.model.predict(batch) * direction).sum())
        network.table[row, column] -= step
        return value

    slopes = [[(loss(r, c, 1e-3) - loss(r, c, -1e-3)) / 2e-3 for c in range(4)] for r in rows]
    assert np.abs(gradient).max() > 0.1
    assert np.allclose(gradient, slopes, atol=0.02)

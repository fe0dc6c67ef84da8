import subprocess
import sys

import numpy as np
import pytest

from spacy_appraisal.classifier.own_labels import OwnLabels
from spacy_appraisal.core import storage
from spacy_appraisal.core.subject_vectors import packaged_vectors
from spacy_appraisal.errors import AppraisalError

ROWS = {
    "bag": ["you lost my bag", "my bag is missing", "where is our luggage", "the bag was torn"],
    "delay": ["delayed again", "a delay of two hours", "we left late", "why this long delay"],
    "food": ["the meal was cold", "no meal for us", "awful sandwich", "my meal had no taste"],
}


def fitted(nlp, names):
    docs = list(nlp.pipe(text for name in names for text in ROWS[name]))
    return OwnLabels.fit(packaged_vectors(), docs, [name for name in names for _ in ROWS[name]])


@pytest.mark.parametrize("names", [("bag", "delay"), ("bag", "delay", "food")])
def test_new_posts_get_the_label_of_their_subject(nlp, names):
    model = fitted(nlp, names)
    found = model.probabilities(list(nlp.pipe(["still no bag", "another delay", ""])))
    assert [model.labels[column] for column in found.argmax(axis=1)[:2]] == ["bag", "delay"]
    assert found.sum(axis=1) == pytest.approx(1)
    assert model.probabilities([]).shape == (0, len(names))


def test_a_saved_model_gives_the_same_probabilities(nlp):
    model, docs = fitted(nlp, ROWS), [nlp("cold food and no bag")]
    loaded = OwnLabels.from_state(
        packaged_vectors(), storage.unpack(storage.pack(model.get_state()), "The model")
    )
    assert loaded.labels == model.labels
    assert np.array_equal(loaded.probabilities(docs), model.probabilities(docs))


def test_extra_values_can_decide_alone(nlp):
    docs = [nlp("the same words")] * 8
    extra = np.array([[5, 0], [5, 9]] * 4, np.float32)
    model = OwnLabels.fit(packaged_vectors(), docs, ["low", "high"] * 4, extra)
    found = model.probabilities(docs[:2], extra[:2]).argmax(axis=1)
    assert [model.labels[column] for column in found] == ["low", "high"]
    with pytest.raises(ValueError, match="2 extra values"):
        model.probabilities(docs)


def test_one_label_is_refused(nlp):
    with pytest.raises(AppraisalError, match="at least two labels"):
        fitted(nlp, ["bag"])


def test_the_module_imports_no_scikit_learn():
    code = "import sys, spacy_appraisal.classifier.own_labels; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

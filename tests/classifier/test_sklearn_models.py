import numpy as np
import pytest
from sklearn.datasets import make_classification

from spacy_appraisal.classifier.sklearn_forest import RandomForest
from spacy_appraisal.classifier.sklearn_svm import SupportVectorMachine
from spacy_appraisal.core import storage


def data(classes):
    rows, labels = make_classification(
        500, 9, n_informative=6, n_classes=classes, flip_y=0.2, random_state=0
    )
    rows[:, 0] = 1
    rows = rows.astype(np.float32)
    return rows[:300], labels[:300], rows[300:], labels[300:]


def saved(model):
    return storage.unpack(storage.pack(model), "test")


@pytest.mark.parametrize("classes", [2, 3, 7])
@pytest.mark.parametrize("settings", [(1.0, None, False), (5.0, 0.5, True)])
def test_the_saved_svm_answers_as_scikit_learn_does(classes, settings):
    train, labels, test, _ = data(classes)
    svm = SupportVectorMachine(*settings)
    ours = svm.probabilities(saved(svm.fit(train, labels)), test)
    theirs = svm.build(9).fit(train.astype(float), labels).predict(test.astype(float))
    np.testing.assert_array_equal(ours.argmax(axis=1), theirs)
    np.testing.assert_allclose(ours.sum(axis=1), 1)


def test_an_overfitted_svm_is_about_as_sure_as_it_is_right():
    train, labels, test, gold = data(3)
    svm = SupportVectorMachine(100.0, None, False)
    scores = svm.probabilities(svm.fit(train, labels), test)
    accuracy = np.mean(scores.argmax(axis=1) == gold)
    assert scores.max(axis=1).mean() == pytest.approx(accuracy, abs=0.1)


def test_an_svm_learns_a_class_of_one_row():
    rows = np.array([[0], [1], [2], [9]], np.float32)
    svm = SupportVectorMachine(10.0, None, False)
    model = svm.fit(rows, np.array([0, 0, 0, 1]))
    assert svm.probabilities(model, rows).argmax(axis=1).tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize("classes", [2, 7])
@pytest.mark.parametrize("settings", [(1, False), (5, True), (300, False)])
def test_the_saved_forest_gives_scikit_learns_probabilities(classes, settings):
    train, labels, test, _ = data(classes)
    forest = RandomForest(10, *settings, seed=1)
    ours = forest.probabilities(saved(forest.fit(train, labels)), test)
    theirs = forest.build().fit(train, labels).predict_proba(test)
    np.testing.assert_allclose(ours, theirs, atol=1e-6)

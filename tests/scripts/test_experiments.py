import numpy as np
import pytest

from scripts.papers import published
from scripts.papers.korenek import assign_folds, has_near_duplicate


def test_the_published_matrices_give_the_published_figures():
    assert published.SANDERS.accuracy == pytest.approx(87.57, abs=0.005)
    accuracies = [outcome.accuracy for outcome in published.BOUAZIZI.values()]
    assert accuracies == pytest.approx([87.5, 83.0, 56.9], abs=0.1)
    assert published.BOUAZIZI[7].by_class["sarcasm"] == pytest.approx([25.7, 59.1, 35.8], abs=0.05)


def test_every_fold_has_the_same_mix_of_classes():
    gold = np.array(["a"] * 30 + ["b"] * 10)
    folds = assign_folds(gold)
    assert np.bincount(folds[gold == "a"]).tolist() == [3] * 10
    assert np.bincount(folds[gold == "b"]).tolist() == [1] * 10


def test_near_duplicates_count_only_across_folds():
    texts = [
        "the new phone is out today",
        "RT @ann: The new phone is out today! https://example.com/a",
        "my old laptop broke again",
        "my old laptop broke again",
        "the new tablet is not out",
        "",
    ]
    found = has_near_duplicate(texts, np.array([0, 1, 2, 2, 3, 4]))
    assert found.tolist() == [True, True, False, False, False, False]

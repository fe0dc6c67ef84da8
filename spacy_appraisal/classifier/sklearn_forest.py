"""Bouazizi and Ohtsuki's classifier: a random forest."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spacy_appraisal.classifier.sklearn_learner import Arrays


@dataclass(frozen=True)
class RandomForest:
    """Trees whose leaves' class shares are averaged.

    trees: How many.
    min_leaf: The fewest training rows in a leaf.
    balanced: Whether each class weighs the same however many rows it has.
    seed: For the samples of rows and features.
    """

    trees: int
    min_leaf: int
    balanced: bool
    seed: int

    def build(self) -> Any:
        """The scikit-learn estimator."""
        from sklearn.ensemble import RandomForestClassifier

        return RandomForestClassifier(
            self.trees,
            min_samples_leaf=self.min_leaf,
            class_weight="balanced" if self.balanced else None,
            random_state=self.seed,
        )

    def fit(self, features: NDArray[np.float32], classes: NDArray[np.intp]) -> Arrays:
        """The nodes of all trees, end to end. A leaf is its own child."""
        trees = [tree.tree_ for tree in self.build().fit(features, classes).estimators_]
        sizes = [tree.node_count for tree in trees]
        roots = np.cumsum([0, *sizes[:-1]])
        children = np.vstack([np.c_[tree.children_left, tree.children_right] for tree in trees])
        is_leaf = children[:, 0] < 0
        children += np.repeat(roots, sizes)[:, None]
        children[is_leaf] = np.flatnonzero(is_leaf)[:, None]
        return {
            "roots": roots,
            "children": children.astype(np.int32),
            "features": np.concatenate([tree.feature for tree in trees]).clip(0).astype(np.int32),
            "thresholds": np.concatenate([tree.threshold for tree in trees]),
            "leaves": (np.cumsum(is_leaf) - 1).astype(np.int32),
            "shares": np.vstack([tree.value[:, 0] for tree in trees])[is_leaf].astype(np.float32),
        }

    def probabilities(self, model: Arrays, features: NDArray[np.float32]) -> NDArray[np.float64]:
        """Send every row down every tree at once."""
        nodes = np.tile(model["roots"], (len(features), 1))
        rows = np.arange(len(features))[:, None]
        while True:
            right = features[rows, model["features"][nodes]] > model["thresholds"][nodes]
            below = model["children"][nodes, right.astype(np.intp)]
            if np.array_equal(below, nodes):
                return model["shares"][model["leaves"][nodes]].mean(axis=1, dtype=np.float64)
            nodes = below

"""A classifier's answers beside the gold labels, and the figures that follow, in percent."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

Labels = NDArray[np.str_]


@dataclass(frozen=True)
class Outcome:
    """The labels of some test posts, and the order in which tables show the classes."""

    gold: Labels
    predicted: Labels
    classes: Sequence[str]

    @classmethod
    def from_confusion(cls, matrix: Sequence[Sequence[int]], classes: Sequence[str]) -> "Outcome":
        """The outcome behind a published confusion matrix, whose rows are the gold classes."""
        counts = np.ravel(matrix)
        gold, predicted = np.repeat(classes, len(classes)), np.tile(classes, len(classes))
        return cls(np.repeat(gold, counts), np.repeat(predicted, counts), classes)

    def where(self, rows: NDArray[np.bool_]) -> "Outcome":
        """The outcome of some of the posts."""
        return Outcome(self.gold[rows], self.predicted[rows], self.classes)

    @property
    def size(self) -> int:
        """The number of posts."""
        return len(self.gold)

    @property
    def accuracy(self) -> float:
        """The share of right answers."""
        return 100 * float(np.mean(self.gold == self.predicted))

    @property
    def margin(self) -> float:
        """Half the width of the accuracy's 95% interval."""
        return 1.96 * (self.accuracy * (100 - self.accuracy) / self.size) ** 0.5

    @property
    def macro_f1(self) -> float:
        """The mean of the classes' F1."""
        return float(np.mean([f1 for _, _, f1 in self.by_class.values()]))

    @property
    def by_class(self) -> dict[str, list[float]]:
        """Each class's precision, recall and F1."""
        *figures, _ = precision_recall_fscore_support(
            self.gold, self.predicted, labels=self.classes, zero_division=0
        )
        return dict(zip(self.classes, (100 * np.transpose(figures)).tolist(), strict=True))

    @property
    def confusion(self) -> NDArray[np.int64]:
        """Gold classes x answers."""
        return confusion_matrix(self.gold, self.predicted, labels=self.classes)

"""How much posts resemble each class's patterns: Bouazizi and Ohtsuki's equation 4, exactly."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.patterns.exact import Matches, PatternTree
from spacy_appraisal.patterns.mining import Pattern, mine, most_telling
from spacy_appraisal.patterns.subsequences import Subsequences
from spacy_appraisal.patterns.vectors import Vector

# A pattern is held in one machine word.
_LONGEST = 64
# Posts times patterns in one pass: few enough to stay in the processor's cache.
_CELLS = 1 << 17

Features = NDArray[np.float32]
"""Posts x classes x lengths."""


@dataclass(frozen=True)
class Settings:
    """The method's parameters; the component's factory describes them."""

    min_occurrences: int
    min_length: int
    max_length: int
    max_patterns: int | None
    alpha: float
    beta: Sequence[float] | None
    top_k: int
    folds: int

    def __post_init__(self) -> None:
        rules = {
            "min_occurrences must be at least 1": self.min_occurrences >= 1,
            f"1 <= min_length <= max_length <= {_LONGEST} must hold": (
                1 <= self.min_length <= self.max_length <= _LONGEST
            ),
            "max_patterns must be at least 1, or null": (
                self.max_patterns is None or self.max_patterns >= 1
            ),
            "alpha must be between 0 and 1": 0 <= self.alpha <= 1,
            "beta must have one finite weight for each length": self.beta is None
            or (len(self.beta) == len(self.lengths) and np.isfinite(self.beta).all()),
            "top_k must be at least 1": self.top_k >= 1,
            "folds must be at least 2": self.folds >= 2,
        }
        for rule, holds in rules.items():
            if not holds:
                raise AppraisalError(f"pattern_resemblance: {rule}.")

    @property
    def lengths(self) -> range:
        """The lengths of patterns."""
        return range(self.min_length, self.max_length + 1)

    @cached_property
    def weights(self) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """The lengths, and the beta of each."""
        lengths = np.array(self.lengths)
        return lengths, (lengths - 1) / (lengths + 1) if self.beta is None else np.array(self.beta)


class Tally(NamedTuple):
    """All that the features of some posts depend on, whatever alpha, beta and K are.

    exact: Posts x classes x lengths: how many patterns the post holds as they are.
    at_least: The same, and along a last axis n = 1, 2, ...: how many patterns have a common
        subsequence of n or more symbols with the post.
    """

    exact: NDArray[np.int32]
    at_least: NDArray[np.int32]

    def features(self, settings: Settings) -> Features:
        """Beta times the sum of the K highest resemblances, for each class and length."""
        lengths, beta = settings.weights
        exact = np.minimum(self.exact, settings.top_k)
        # The K highest of some whole numbers add up to the sum over n of min(K, those >= n).
        common = np.minimum(self.at_least, settings.top_k).sum(axis=-1, dtype=np.int32)
        return (beta * (exact + settings.alpha * (common / lengths - exact))).astype(np.float32)


class PatternIndex:
    """Compares posts with all the patterns at once."""

    def __init__(self, patterns: Iterable[Pattern], labels: Sequence[str], lengths: range) -> None:
        self.patterns = [pattern for pattern in patterns if len(pattern.symbols) in lengths]
        self.labels = tuple(labels)
        self.lengths = lengths
        self._shape = (len(labels), len(lengths))
        first = {label: row * len(lengths) - lengths.start for row, label in enumerate(labels)}
        self._groups = [first[label] + len(symbols) for label, symbols, _ in self.patterns]
        self._members = _members(self._groups, len(labels) * len(lengths))
        self._thresholds = np.arange(1, lengths.stop, dtype=np.uint8)[:, None, None]
        self._subsequences = Subsequences([pattern.symbols for pattern in self.patterns])
        self.tree = PatternTree(self.patterns)

    def tally(self, vectors: Sequence[Vector], matches: Sequence[Matches] | None = None) -> Tally:
        """Count the resemblances of posts. `matches` saves finding theirs a second time."""
        groups = self._shape[0] * self._shape[1]
        cells = [
            row * groups + self._groups[index]
            for row, found in enumerate(matches or map(self.tree.matches, vectors))
            for index in found
        ]
        exact = np.bincount(np.array(cells, dtype=np.intp), minlength=len(vectors) * groups)
        at_least = np.empty((len(self._thresholds), groups, len(vectors)), np.int32)
        step = max(1, _CELLS // max(1, self._members.size))
        for start in range(0, len(vectors), step):
            at_least[..., start : start + step] = self._at_least(vectors[start : start + step])
        return Tally(
            exact.astype(np.int32).reshape(len(vectors), *self._shape),
            at_least.reshape(len(at_least), *self._shape, len(vectors)).transpose(3, 1, 2, 0),
        )

    def _at_least(self, vectors: Sequence[Vector]) -> NDArray[np.unsignedinteger]:
        """n x groups x posts. With the posts last, NumPy's inner loops are long."""
        slots, groups = self._members.shape
        common = np.zeros((len(self.patterns) + 1, len(vectors)), np.uint8)
        common[:-1] = self._subsequences(vectors).T
        grouped = common.take(self._members, axis=0).reshape(slots, groups * len(vectors))
        reached = (grouped >= self._thresholds).view(np.uint8)
        return reached.sum(axis=1, dtype=np.min_scalar_type(slots)).reshape(
            len(reached), groups, -1
        )


def _members(groups: Sequence[int], size: int) -> NDArray[np.intp]:
    """A column for each group, with the indices of its patterns. -1 fills the smaller ones."""
    columns: list[list[int]] = [[] for _ in range(size)]
    for index, group in enumerate(groups):
        columns[group].append(index)
    return np.array(list(zip_longest(*columns, fillvalue=-1)), np.intp).reshape(-1, size)


def fit(vectors: Sequence[Vector], labels: Sequence[str], settings: Settings) -> PatternIndex:
    """The index of the patterns of labelled posts. Its classes are in alphabetical order."""
    return _fit(vectors, labels, sorted(set(labels)), settings)


def cross_fit(vectors: Sequence[Vector], labels: Sequence[str], settings: Settings) -> Tally:
    """The tally of each training post against patterns mined from the other folds.

    A post matches the patterns that it gave to its own class, so a classifier trained on
    those matches would learn to read the label from them. Copies of a post share a fold.
    """
    classes = sorted(set(labels))
    shape = (len(vectors), len(classes), len(settings.lengths))
    tally = Tally(np.zeros(shape, np.int32), np.zeros((*shape, settings.max_length), np.int32))
    folds = np.array([zlib.crc32(" ".join(vector).encode()) % settings.folds for vector in vectors])
    for fold in np.unique(folds):
        held, rest = (np.flatnonzero(rows).tolist() for rows in (folds == fold, folds != fold))
        index = _fit([vectors[i] for i in rest], [labels[i] for i in rest], classes, settings)
        tally.exact[held], tally.at_least[held] = index.tally([vectors[i] for i in held])
    return tally


def _fit(
    vectors: Sequence[Vector], labels: Sequence[str], classes: Sequence[str], settings: Settings
) -> PatternIndex:
    patterns = mine(vectors, labels, settings.lengths, settings.min_occurrences)
    return PatternIndex(most_telling(patterns, settings.max_patterns), classes, settings.lengths)

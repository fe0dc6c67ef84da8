"""How much posts resemble each class's patterns: Bouazizi and Ohtsuki's equation 4, exactly."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.patterns.mining import Pattern, mine, most_telling
from spacy_appraisal.patterns.vectors import Vector

# A pattern is held in one machine word.
_LONGEST = 64
# Posts times patterns in one pass: few enough to stay in the processor's cache.
_CELLS = 1 << 16

Features = NDArray[np.float32]
"""Posts x classes x lengths."""

Matches = dict[int, int]
"""For each pattern that a post holds as it is, its index and the word where it first starts."""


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
        lengths = np.arange(settings.min_length, settings.max_length + 1)
        beta = (lengths - 1) / (lengths + 1) if settings.beta is None else np.array(settings.beta)
        exact = np.minimum(self.exact, settings.top_k)
        # The K highest of some whole numbers add up to the sum over n of min(K, those >= n).
        common = np.minimum(self.at_least, settings.top_k).sum(axis=-1)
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
        self._ranks = [(weight, len(symbols)) for _, symbols, weight in self.patterns]
        self._bins = np.array(self._groups, dtype=np.intp) * lengths.stop
        self._prefixes: dict[Vector, list[int]] = {}
        for index, (_, symbols, _) in enumerate(self.patterns):
            self._prefixes.setdefault(symbols, []).append(index)
            while len(symbols := symbols[:-1]) >= lengths.start and symbols not in self._prefixes:
                self._prefixes[symbols] = []
        self._codes, self._masks = _position_masks(self.patterns, lengths[-1])

    def matches(self, vector: Vector) -> Matches:
        """The patterns that a post holds as they are."""
        found: Matches = {}
        lookup, shortest, size = self._prefixes.get, self.lengths.start, len(vector)
        for start in range(size - shortest, -1, -1):
            end = start + shortest
            while end <= size and (indices := lookup(vector[start:end])) is not None:
                for index in indices:
                    found[index] = start
                end += 1
        return found

    def best(self, matches: Matches, limit: int) -> list[tuple[int, Pattern]]:
        """The most telling matches that share no word, the longer in a tie, with their starts."""
        chosen: list[tuple[int, Pattern]] = []
        taken: set[int] = set()
        for index in sorted(matches, key=self._ranks.__getitem__, reverse=True):
            start, pattern = matches[index], self.patterns[index]
            if len(chosen) >= limit or pattern.weight <= 0:
                break
            words = range(start, start + len(pattern.symbols))
            if taken.isdisjoint(words):
                taken.update(words)
                chosen.append((start, pattern))
        return chosen

    def tally(self, vectors: Sequence[Vector], matches: Sequence[Matches] | None = None) -> Tally:
        """Count the resemblances of posts. `matches` saves finding theirs a second time."""
        groups = self._shape[0] * self._shape[1]
        cells = [
            row * groups + self._groups[index]
            for row, found in enumerate(matches or map(self.matches, vectors))
            for index in found
        ]
        exact = np.bincount(np.array(cells, dtype=np.intp), minlength=len(vectors) * groups)

        posts = [list(filter(None, map(self._codes.get, vector))) for vector in vectors]
        order = sorted(range(len(posts)), key=lambda row: len(posts[row]))
        width = groups * self.lengths.stop
        counts = np.empty((len(posts), width), dtype=np.int32)
        step = max(1, _CELLS // max(1, len(self.patterns)))
        for start in range(0, len(order), step):
            rows = order[start : start + step]
            common = self._common_lengths([posts[row] for row in rows])
            for row, lengths in zip(rows, common, strict=True):
                counts[row] = np.bincount(self._bins + lengths, minlength=width)
        longest_first = counts.reshape(len(posts), *self._shape, self.lengths.stop)[..., :0:-1]
        at_least = longest_first.cumsum(axis=-1, dtype=np.int32)[..., ::-1]
        return Tally(exact.astype(np.int32).reshape(len(posts), *self._shape), at_least)

    def _common_lengths(self, posts: Sequence[Sequence[int]]) -> NDArray[np.uint8]:
        """Posts x patterns: the length of the longest common subsequence.

        Hyyrö's bit-parallel recurrence: a pattern's word loses one set bit for each symbol
        of the subsequence.
        """
        masks = self._masks
        state = ~np.zeros((len(posts), masks.shape[1]), dtype=masks.dtype)
        # A single post reads its masks in place, where several need a copy.
        single = len(posts) == 1
        steps = posts[0] if single else np.array(list(zip_longest(*posts, fillvalue=0)))
        bits = state[0] if single else state
        matched, carried = np.empty_like(bits), np.empty_like(bits)
        for codes in steps:
            np.bitwise_and(bits, masks[codes], matched)
            np.add(bits, matched, carried)
            bits ^= matched
            bits |= carried
        return np.bitwise_count(~state)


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


def _position_masks(
    patterns: Sequence[Pattern], longest: int
) -> tuple[dict[str, int], NDArray[np.unsignedinteger]]:
    """A code for each symbol, and codes x patterns: a bit for each place that the symbol has.

    Code 0 is in no pattern, and pads the shorter posts of a batch.
    """
    symbols = dict.fromkeys(symbol for pattern in patterns for symbol in pattern.symbols)
    codes = {symbol: code for code, symbol in enumerate(symbols, 1)}
    masks = np.zeros((len(codes) + 1, len(patterns)), dtype=np.min_scalar_type(2**longest - 1))
    columns = np.arange(len(patterns))
    for place in range(longest):
        rows = [codes[p.symbols[place]] if place < len(p.symbols) else 0 for p in patterns]
        masks[np.array(rows, dtype=np.intp), columns] |= 1 << place
    masks[0] = 0
    return codes, masks

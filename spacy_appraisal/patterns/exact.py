"""Finds the patterns that a post holds as they are."""

from collections.abc import Sequence

from spacy_appraisal.patterns.mining import Pattern
from spacy_appraisal.patterns.vectors import Vector

Matches = dict[int, int]
"""For each pattern that a post holds as it is, its index and the word where it first starts."""


class _Branch:
    """The patterns that end after some symbols, and the symbols with which others go on."""

    def __init__(self) -> None:
        self.ending: list[int] = []
        self.following: dict[str, _Branch] = {}


class PatternTree:
    """Patterns by their symbols, from the first on."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._patterns = list(patterns)
        # The highest weight first, then the longest.
        self._ranks = [(-pattern.weight, -len(pattern.symbols)) for pattern in patterns]
        self._root = _Branch()
        for index, pattern in enumerate(patterns):
            branch = self._root
            for symbol in pattern.symbols:
                branch = branch.following.setdefault(symbol, _Branch())
            branch.ending.append(index)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._patterns,)

    def matches(self, vector: Vector) -> Matches:
        """The patterns that a post holds as they are."""
        found: Matches = {}
        for start in range(len(vector) - 1, -1, -1):
            branch, end = self._root.following.get(vector[start]), start + 1
            while branch is not None:
                for index in branch.ending:
                    found[index] = start
                branch = branch.following.get(vector[end]) if end < len(vector) else None
                end += 1
        return found

    def best(self, matches: Matches, limit: int) -> list[tuple[int, Pattern]]:
        """The most telling matches that share no word, the longer in a tie, with their starts."""
        chosen: list[tuple[int, Pattern]] = []
        for index in sorted(matches, key=self._ranks.__getitem__):
            start, pattern = matches[index], self._patterns[index]
            if len(chosen) >= limit or pattern.weight <= 0:
                break
            end = start + len(pattern.symbols)
            if all(end <= at or at + len(other.symbols) <= start for at, other in chosen):
                chosen.append((start, pattern))
        return chosen

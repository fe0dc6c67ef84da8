"""Finds a codebook's keywords in a post, in any inflection."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, count

from spacy_appraisal.core.subject_vectors import SubjectVectors
from spacy_appraisal.core.word_lists import word_list

WordRange = tuple[int, int]
"""The index of a first word, and the one after the last."""

_SKIPPABLE = word_list("themes.skippable")


class KeywordFinder:
    """Looks for phrases by their roots, so `lost bag` finds "losing our bags".

    keywords: For each theme, its keywords as standard word forms.
    """

    def __init__(
        self, keywords: Iterable[Iterable[Sequence[str]]], vectors: SubjectVectors
    ) -> None:
        self._roots = vectors.roots
        themes: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for theme, phrases in enumerate(keywords):
            for forms in filter(None, phrases):
                kept = [form for form in forms if form not in _SKIPPABLE] or forms[:1]
                themes[tuple(map(self._roots.__getitem__, kept))].add(theme)
        self._themes = dict(themes)
        self._beginnings = {roots[:end] for roots in themes for end in range(1, len(roots) + 1)}
        self._first_roots = {roots[0] for roots in themes}

    def __call__(self, forms: Sequence[str]) -> dict[int, list[WordRange]]:
        """Where each theme's keywords stand. Of overlapping ones, the first and longest counts."""
        roots = list(map(self._roots.__getitem__, forms))
        found: dict[int, list[WordRange]] = {}
        done = 0
        for start in compress(count(), map(self._first_roots.__contains__, roots)):
            if start >= done:
                themes, done = self._longest(forms, roots, start)
                for theme in themes:
                    found.setdefault(theme, []).append((start, done))
        return found

    def _longest(
        self, forms: Sequence[str], roots: Sequence[str], start: int
    ) -> tuple[Iterable[int], int]:
        phrase: tuple[str, ...] = (roots[start],)
        themes, end = self._themes.get(phrase, ()), start + 1
        for index in range(start + 1, len(roots)):
            if forms[index] not in _SKIPPABLE:
                phrase += (roots[index],)
                if phrase not in self._beginnings:
                    break
                if phrase in self._themes:
                    themes, end = self._themes[phrase], index + 1
        return themes, end

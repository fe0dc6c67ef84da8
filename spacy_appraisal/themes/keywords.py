"""Finds a codebook's keywords in a post, in any inflection."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from spacy_appraisal.core.subject_vectors import SubjectVectors
from spacy_appraisal.core.word_lists import word_list

_SKIPPABLE = word_list("themes.skippable")


class KeywordFinder:
    """Looks for phrases by their roots, so `lost bag` finds "losing our bags".

    keywords: For each theme, its keywords as standard word forms.
    """

    def __init__(
        self, keywords: Iterable[Iterable[Sequence[str]]], vectors: SubjectVectors
    ) -> None:
        self._vectors = vectors
        self._roots = vectors.roots
        themes: dict[tuple[str, ...], set[int]] = defaultdict(set)
        for theme, phrases in enumerate(keywords):
            for forms in filter(None, phrases):
                kept = [form for form in forms if form not in _SKIPPABLE] or forms[:1]
                themes[tuple(map(self._roots.__getitem__, kept))].add(theme)
        self._themes = dict(themes)
        self._unfinished = {roots[:end] for roots in themes for end in range(1, len(roots))}
        self._first_roots = {roots[0] for roots in themes}

    def begins(self, form: str) -> bool:
        """Whether some keyword begins with the word."""
        return self._vectors.has_root_in(form, self._first_roots)

    def longest(self, forms: Sequence[str], start: int) -> tuple[Iterable[int], int]:
        """The themes of the longest keyword that begins at a word, and the word after it."""
        phrase: tuple[str, ...] = (self._roots[forms[start]],)
        themes, end = self._themes.get(phrase, ()), start + 1
        index = end
        while phrase in self._unfinished and index < len(forms):
            form, index = forms[index], index + 1
            if form not in _SKIPPABLE:
                phrase += (self._roots[form],)
                if phrase in self._themes:
                    themes, end = self._themes[phrase], index
        return themes, end

"""Applies a codebook to posts, by keyword and by meaning."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.core.subject_vectors import packaged_vectors, unit
from spacy_appraisal.text.normalizer import packaged_normalizer
from spacy_appraisal.themes.codebook import Codebook
from spacy_appraisal.themes.keywords import KeywordFinder, WordRange
from spacy_appraisal.themes.wording import Wording

_KEYWORD_BONUS = 0.15
# A word stands for a theme if it is this near to a keyword, or to the mean of them all.
_NEAR_KEYWORD, _NEAR_CENTRE = 0.75, 0.65
# Shorter vectors are those of words that say little about any subject.
_SYNONYM_LENGTH = 0.4
# Three keywords only point the way, while a long list says where a theme ends. So with more of
# them a post must be nearer, and it counts for less that it is near the codebook as a whole.
_KEYWORDS, _NEEDED, _FIELD_WEIGHT = (3, 12), (0.14, 0.55), (0.3, 0)
# The fewer the themes, the likelier that a post is about none of them.
_THEMES, _NEEDED_BY_FEW = (2, 8), (0.34, 0.14)


class ThemeHit(NamedTuple):
    """A theme that a post has.

    theme: Its index in the codebook.
    score: How well it fits the whole post; higher is better.
    evidence: The words that show it, in text order.
    """

    theme: int
    score: float
    evidence: Sequence[WordRange]


class CodebookMatcher:
    """A codebook, made ready for matching. Get one from `matcher_of`.

    A post has each theme for which it has a keyword or a synonym of one. It also has the theme
    that is nearest to it as a whole, if that is near enough.

    min_similarity: The least cosine of a post and such a theme; None chooses it for each theme.
    """

    def __init__(self, codebook: Codebook, min_similarity: float | None) -> None:
        self._vectors = vectors = packaged_vectors()
        normalize = packaged_normalizer()
        keywords = [[normalize(text)[0] for text in (name, *words)] for name, words in codebook]
        self._find_keywords = KeywordFinder(keywords, vectors)
        sums = [vectors.subjects(phrases).sum(axis=0) for phrases in keywords]
        self._centres = centres = unit(np.array(sums, np.float32).reshape(-1, vectors.width))
        # What several themes share, such as "flight", does not choose between them.
        overlap = centres @ centres.T + np.eye(len(centres), dtype=np.float32)
        self._contrasts = unit(np.linalg.solve(overlap, centres).astype(np.float32))

        counts = np.array([len(theme.keywords) for theme in codebook])
        # One short list among long ones is more likely a narrow theme than a hint.
        counts = np.maximum(counts, counts.sum() / max(len(counts), 1))
        floor = np.interp(len(codebook), _THEMES, _NEEDED_BY_FEW)
        needed = np.maximum(np.interp(counts, _KEYWORDS, _NEEDED), floor)
        field = np.outer(np.interp(counts, _KEYWORDS, _FIELD_WEIGHT), unit(centres.sum(axis=0)))
        if min_similarity is not None:
            needed[:], field[:] = min_similarity, 0
        self._needed = needed.tolist()
        self._surroundings = (centres + field).astype(np.float32)

        # Part of a phrase is no synonym of it, so phrases count only through the centres.
        single = [(t, forms) for t, own in enumerate(keywords) for forms in own if len(forms) == 1]
        self._anchors = np.vstack([centres, vectors.subjects(forms for _, forms in single)])
        self._anchor_themes = [*range(len(codebook)), *(theme for theme, _ in single)]
        near = np.repeat([_NEAR_CENTRE, _NEAR_KEYWORD], [len(codebook), len(single)])
        self._anchor_needs = np.maximum(near, min_similarity or 0).astype(np.float32)
        self._synonyms: WordCache[str, tuple[int, ...]] = WordCache(self._themes_of_word)

    def __call__(self, posts: Sequence[Wording]) -> list[list[ThemeHit]]:
        """Each post's themes, the main one first."""
        return self.match([post.forms for post in posts])

    def match(self, posts: Sequence[Sequence[str]]) -> list[list[ThemeHit]]:
        """The same for each post's standard word forms."""
        if not self._needed:
            return [[] for _ in posts]
        subjects = self._vectors.subjects(posts)
        scores = (subjects @ self._contrasts.T).tolist()
        nearness = (subjects @ self._surroundings.T).tolist()
        return list(map(self._hits, posts, scores, nearness))

    def _hits(
        self, forms: Sequence[str], scores: list[float], nearness: Sequence[float]
    ) -> list[ThemeHit]:
        evidence = self._find_keywords(forms)
        for theme in evidence:
            scores[theme] += _KEYWORD_BONUS
        if synonyms := list(compress(count(), map(self._synonyms.__getitem__, forms))):
            taken = {word for ranges in evidence.values() for at in ranges for word in range(*at)}
            for word in synonyms:
                if word not in taken:
                    evidence.setdefault(self._synonyms[forms[word]][0], []).append((word, word + 1))
        best = scores.index(max(scores))
        if best not in evidence and nearness[best] > self._needed[best]:
            evidence[best] = self._telling_words(forms, best)
        hits = [ThemeHit(theme, scores[theme], sorted(at)) for theme, at in evidence.items()]
        return sorted(hits, key=lambda hit: -hit.score)

    def _themes_of_word(self, form: str) -> tuple[int, ...]:
        """The theme that a word stands for, if any: "suitcase" for bag and luggage."""
        vector = self._vectors.of([form])[0]
        length = float(vector @ vector) ** 0.5
        if length < _SYNONYM_LENGTH:
            return ()
        margins = self._anchors @ (vector / length) - self._anchor_needs
        best = margins.argmax()
        return (self._anchor_themes[best],) if margins[best] > 0 else ()

    def _telling_words(self, forms: Sequence[str], theme: int) -> list[WordRange]:
        """The up to three words that do most to bring a post near a theme."""
        shares = (self._vectors.of(forms) @ self._centres[theme]).tolist()
        first, *others = sorted(range(len(shares)), key=lambda word: -shares[word])[:3]
        kept = [first, *(word for word in others if shares[word] > 0.6 * shares[first])]
        return [(word, word + 1) for word in kept]


@lru_cache(maxsize=4)
def matcher_of(codebook: Codebook, min_similarity: float | None = None) -> CodebookMatcher:
    """The matcher of a codebook, which each process builds once."""
    return CodebookMatcher(codebook, min_similarity)

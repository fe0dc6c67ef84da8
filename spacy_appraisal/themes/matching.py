"""Applies a codebook to posts, by keyword and by meaning."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spacy_appraisal.core.subject_vectors import packaged_vectors, unit
from spacy_appraisal.text.normalizer import packaged_normalizer
from spacy_appraisal.themes.codebook import Codebook
from spacy_appraisal.themes.keywords import KeywordFinder, WordRange
from spacy_appraisal.themes.wording import Wording

MIN_SIMILARITY = 0.2
_KEYWORD_BONUS = 0.1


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
    """A codebook, made ready for matching. Get one from `matcher_of`."""

    def __init__(self, codebook: Codebook, min_similarity: float) -> None:
        self._vectors = vectors = packaged_vectors()
        self._min_similarity = min_similarity
        normalize = packaged_normalizer()
        keywords = [[normalize(text)[0] for text in (name, *words)] for name, words in codebook]
        self._find_keywords = KeywordFinder(keywords, vectors)
        centres = [vectors.subjects(phrases).sum(axis=0) for phrases in keywords]
        self._centres = unit(np.array(centres, np.float32).reshape(-1, vectors.width))

    def __call__(self, posts: Sequence[Wording]) -> list[list[ThemeHit]]:
        """Each post's themes, the main one first."""
        return [self._hits(post) if len(self._centres) else [] for post in posts]

    def _hits(self, post: Wording) -> list[ThemeHit]:
        words = self._vectors.of(post.forms)
        scores = self._centres @ unit(words.sum(axis=0))
        evidence = self._find_keywords(post.forms)
        scores[list(evidence)] += _KEYWORD_BONUS
        best = int(scores.argmax())
        if best not in evidence and scores[best] >= self._min_similarity:
            word = int((words @ self._centres[best]).argmax())
            evidence[best] = [(word, word + 1)]
        hits = [ThemeHit(theme, float(scores[theme]), at) for theme, at in evidence.items()]
        return sorted(hits, key=lambda hit: -hit.score)


@lru_cache(maxsize=4)
def matcher_of(codebook: Codebook, min_similarity: float = MIN_SIMILARITY) -> CodebookMatcher:
    """The matcher of a codebook, which each process builds once."""
    return CodebookMatcher(codebook, min_similarity)

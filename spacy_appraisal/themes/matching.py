"""Applies a codebook to posts, by keyword and by meaning."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from operator import itemgetter

import numpy as np
from spacy.util import minibatch
from thinc.api import NumpyOps

from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.core.subject_vectors import (
    Floats,
    Indices,
    SubjectVectors,
    packaged_vectors,
    unit,
)
from spacy_appraisal.themes.codebook import Codebook
from spacy_appraisal.themes.keywords import KeywordFinder
from spacy_appraisal.themes.record import ThemeHit
from spacy_appraisal.themes.wording import Wording, WordRange, standard_forms

_KEYWORD_BONUS = 0.2
# What a target's words count for beyond the others, and what the first target's do beyond that.
_JUDGED, _FIRST_TARGET = 0.3, 0.7
# A word stands for a theme if it is this near to a keyword, or to the mean of them all.
_NEAR_KEYWORD, _NEAR_CENTRE = 0.75, 0.65
# To the mean it must also be nearly as near as the keywords are.
_AS_NEAR = 0.85
# Shorter vectors are those of words that say little about any subject.
_SYNONYM_LENGTH = 0.4
_NEAREST_KEYWORD_WEIGHT = 0.5
# Three keywords only point the way, while a long list says where a theme ends. So with more of
# them a post must be nearer, and it counts for less that it is near the codebook as a whole.
_HINT, _DEFINITION = 3, 10
_NEEDED_BY_HINT, _FIELD_WEIGHT = 0.14, 0.3
# A post must be this near to a long list, as a multiple of how near the keywords themselves are.
_NEEDED_BY_DEFINITION = 1.15
# The fewer the themes, the likelier that a post is about none of them.
_THEMES, _NEEDED_BY_FEW = (2, 7), (0.34, 0.14)
_BATCH_POSTS = 128
_FILLED_AT_ONCE = 256
_TELLING_WORDS = 3
# In a post of up to this many words, a feeling in one sentence is about the others too.
_SHORT_POST = 50


def emphasis(posts: Sequence[Wording]) -> Floats:
    """How much each word of each post counts towards its subject. Targets count most."""
    words: list[int] = []
    stresses: list[float] = []
    offset = 0
    for post in posts:
        weight = 1 + _FIRST_TARGET
        for start, end, side in post.targets:
            words += range(offset + start, offset + end)
            stresses += [weight + _JUDGED * abs(side)] * (end - start)
            weight = 1
        offset += len(post.forms)
    weights = np.ones(offset, np.float32)
    weights[words] = stresses
    return weights


class _WordTable:
    """What each word says of each theme, by its row of the subject vectors.

    A row is filled in when a batch first has the word.

    values: A word's pull towards each theme, its part along each, and the square of its length.
    synonyms: The theme that it stands for, as "suitcase" does for bag and luggage; else -1.
    needed: How near a post must be to each theme to join it without a keyword.
    """

    def __init__(
        self,
        vectors: SubjectVectors,
        keywords: Sequence[Sequence[Sequence[str]]],
        min_similarity: float | None,
    ) -> None:
        self._vectors = vectors
        own = [vectors.subjects(phrases) for phrases in keywords]
        sums = np.array([each.sum(axis=0) for each in own], np.float32)
        centres = unit(sums)
        # The keywords' mean cosine with their centre.
        known = np.maximum([each.any(axis=1).sum() for each in own], 1)
        tightness = np.linalg.norm(sums, axis=1) / known
        # What several themes share, such as "flight", does not choose between them.
        overlap = centres @ centres.T + np.eye(len(centres), dtype=np.float32)
        contrasts = unit(np.linalg.solve(overlap, centres).astype(np.float32))

        counts = np.array([len(phrases) - 1 for phrases in keywords])
        # A short list among long ones is more likely a narrow theme than a hint.
        counts = np.maximum(counts, np.quantile(counts, 0.75))
        is_hint = np.interp(counts, (_HINT, _DEFINITION), (1, 0))
        self.needed = np.maximum(
            is_hint * _NEEDED_BY_HINT + (1 - is_hint) * _NEEDED_BY_DEFINITION * tightness,
            np.interp(len(keywords), _THEMES, _NEEDED_BY_FEW),
        )
        field = np.outer(is_hint * _FIELD_WEIGHT, unit(centres.sum(axis=0)))
        if min_similarity is not None:
            self.needed[:], field[:] = min_similarity if min_similarity < 1 else np.inf, 0
        least = min_similarity or 0
        self._near = (
            np.maximum(_AS_NEAR * tightness, max(_NEAR_CENTRE, least)),
            max(_NEAR_KEYWORD, least),
        )

        # Part of a phrase is no synonym of it, so phrases count only through the centres.
        singles = [[(), *(forms for forms in each if len(forms) == 1)] for each in keywords]
        self._first_singles = [0, *accumulate(map(len, singles[:-1]))]
        axes = contrasts, centres + field, centres, vectors.subjects(chain.from_iterable(singles))
        self._axes = np.vstack(axes).astype(np.float32)
        self._is_filled = np.zeros(len(vectors), bool)
        self.values = np.zeros((len(vectors), 2 * len(keywords) + 1), np.float32)
        self.synonyms = np.zeros(len(vectors), np.int16)

    def fill(self, rows: Indices) -> None:
        """Make sure of these rows."""
        rows = rows[~self._is_filled[rows]]
        rows = np.unique(rows) if len(rows) > _FILLED_AT_ONCE else rows
        for start in range(0, len(rows), _FILLED_AT_ONCE):
            self._fill(rows[start : start + _FILLED_AT_ONCE])

    def _fill(self, rows: Indices) -> None:
        vectors, themes = self._vectors.at(rows), len(self.needed)
        squares = (vectors * vectors).sum(axis=1, keepdims=True)
        lengths = np.sqrt(squares)
        cosines = vectors @ self._axes.T / np.maximum(lengths, 1e-9)
        contrast, nearness, centre = (cosines[:, at * themes :][:, :themes] for at in range(3))
        nearest = np.maximum.reduceat(cosines[:, 3 * themes :], self._first_singles, axis=1)
        # A word on another subject is no reason against a theme.
        pulls = np.maximum(contrast, 0) + _NEAREST_KEYWORD_WEIGHT * nearest * nearest * nearest
        self.values[rows] = np.hstack([lengths * pulls, lengths * nearness, squares])
        margins = np.maximum(centre - self._near[0], nearest - self._near[1])
        is_synonym = (margins.max(axis=1) > 1e-4) & (lengths[:, 0] >= _SYNONYM_LENGTH)
        self.synonyms[rows] = np.where(is_synonym, margins.argmax(axis=1), -1)
        self._is_filled[rows] = True


class CodebookMatcher:
    """A codebook, made ready for matching. Get one from `matcher_of`.

    A post has each theme for which it has a keyword or a synonym of one. It also has the theme
    that is nearest to it as a whole, if that is near enough. Nearness is the cosine that the sum
    of its words' vectors would have if they were at right angles to each other. That takes only
    a few numbers for each word, and is higher where several words point the same way.

    min_similarity: The least nearness of a post and such a theme; None chooses it for each theme.
    """

    def __init__(
        self, codebook: Codebook, vectors: SubjectVectors, min_similarity: float | None
    ) -> None:
        self._names = [theme.name for theme in codebook]
        self._vectors = vectors
        keywords = [list(map(standard_forms, (name, *words))) for name, words in codebook]
        self._keywords = KeywordFinder(keywords, self._vectors)
        self._table = _WordTable(self._vectors, keywords, min_similarity)
        self._codes: WordCache[str, int] = WordCache(self._code)
        self._sum = NumpyOps().reduce_sum

    def __call__(self, posts: Sequence[Wording]) -> list[list[ThemeHit]]:
        """Each post's themes, the main one first."""
        return [hits for batch in minibatch(posts, _BATCH_POSTS) for hits in self._match(batch)]

    def _code(self, form: str) -> int:
        """Twice the word's row, plus 1 if a keyword begins with it."""
        return 2 * self._vectors.row(form) + self._keywords.begins(form)

    def _match(self, posts: Sequence[Wording]) -> list[list[ThemeHit]]:
        lengths = np.array([len(post.forms) for post in posts], np.int32)
        forms = chain.from_iterable([post.forms for post in posts])
        codes = np.fromiter(map(self._codes.__getitem__, forms), np.intp)
        if not len(codes):
            return [[] for _ in posts]
        rows, width = codes >> 1, len(self._names)
        self._table.fill(rows)
        words = self._table.values.take(rows, axis=0)
        weights = emphasis(posts)
        words *= weights[:, None]
        words[:, -1] *= weights
        sums = self._sum(words, lengths)
        sums /= np.sqrt(sums[:, -1:]) + 1e-9
        scores, is_near = sums[:, :width], sums[:, width:-1] > self._table.needed
        offsets = lengths.cumsum() - lengths
        evidence = self._evidence(posts, offsets, codes, scores)
        best = scores.argmax(axis=1)
        for post in np.flatnonzero(is_near[np.arange(len(posts)), best]).tolist():
            if (theme := int(best[post])) not in evidence[post]:
                own = words[offsets[post] : offsets[post] + lengths[post], theme]
                evidence[post][theme] = _telling_words(own.tolist())
        names, score = self._names, scores.item
        found = []
        for post, (wording, themes) in enumerate(zip(posts, evidence, strict=True)):
            hits = [
                tuple.__new__(ThemeHit, (names[theme], score(post, theme), _side(at, wording), at))
                for theme, at in themes.items()
            ]
            hits.sort(key=itemgetter(1), reverse=True)
            found.append(hits)
        return found

    def _evidence(
        self, posts: Sequence[Wording], offsets: Indices, codes: Indices, scores: Floats
    ) -> list[dict[int, list[WordRange]]]:
        """Where each post has each theme's keywords and their synonyms. Keywords add to `scores`.

        Of keywords that overlap, the first and longest counts.
        """
        synonyms = self._table.synonyms[codes >> 1]
        places = np.flatnonzero((codes & 1) | (synonyms >= 0))
        owners = np.searchsorted(offsets, places, "right") - 1
        candidates = owners, places, places - offsets[owners], codes[places] & 1, synonyms[places]
        evidence: list[dict[int, list[WordRange]]] = [{} for _ in posts]
        with_keyword = []
        done, longest, width = 0, self._keywords.longest, scores.shape[1]
        for post, place, start, begins, synonym in np.transpose(candidates).tolist():
            if place < done:
                continue
            themes, end = longest(posts[post].forms, start) if begins else ((), start + 1)
            done = place + end - start
            for theme in themes:
                evidence[post].setdefault(theme, []).append((start, end))
                with_keyword.append(post * width + theme)
            if not themes and synonym >= 0:
                evidence[post].setdefault(synonym, []).append((start, end))
        scores[np.divmod(np.array(with_keyword, np.intp), width)] += _KEYWORD_BONUS
        return evidence


def _side(evidence: Sequence[WordRange], post: Wording) -> int | None:
    """The side of the targets among a theme's words, else of their sentences, else of the post."""
    lead = 0
    for first, last, side in post.targets:
        for start, end in evidence:
            if start < last and first < end:
                lead += side
                break
    if not lead and post.sentence_sides:
        sentences = {post.sentence_of(start) for start, _ in evidence}
        lead = sum(map(post.sentence_sides.__getitem__, sentences))
        if not lead and len(post.forms) > _SHORT_POST:
            return 0
    return 1 if lead > 0 else -1 if lead else post.side


def _telling_words(pulls: Sequence[float]) -> list[WordRange]:
    """The few words that do most to bring a post near a theme."""
    strongest = sorted(range(len(pulls)), key=pulls.__getitem__, reverse=True)[:_TELLING_WORDS]
    least = 0.6 * pulls[strongest[0]]
    return [(word, word + 1) for word in sorted(strongest) if pulls[word] >= least]


@lru_cache(maxsize=2)
def matcher_of(
    codebook: Codebook, vectors: SubjectVectors, min_similarity: float | None, /
) -> CodebookMatcher:
    """The matcher of a codebook with at least one theme, which each process builds once."""
    return CodebookMatcher(codebook, vectors, min_similarity)


def match_themes(codebook: Codebook, posts: Sequence[Wording]) -> list[list[ThemeHit]]:
    """Each post's themes, as `theme_matcher` finds them with its default settings."""
    return matcher_of(codebook, packaged_vectors(), None)(posts)

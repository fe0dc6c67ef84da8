"""A sample's words as arrays, in passages that are mostly about one thing."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spacy_appraisal.core.subject_vectors import Floats, Indices, packaged_vectors, unit
from spacy_appraisal.themes.matching import emphasis
from spacy_appraisal.themes.wording import Wording

Flags = NDArray[np.bool_]

# A longer post is read a sentence at a time.
_PASSAGE_WORDS = 45


def passages_of(posts: Iterable[Wording]) -> list[Wording]:
    """Each short post, and each sentence of a long one, in an order that is not the file's."""
    passages = []
    for post in posts:
        if len(post.forms) <= _PASSAGE_WORDS:
            passages.append(post)
        else:
            passages += (_sentence(post, index) for index in range(len(post.sentence_starts)))
    return sorted(
        filter(_has_words, passages), key=lambda each: (tuple(each.forms), each.side or 0)
    )


def _has_words(passage: Wording) -> bool:
    return len(passage.forms) > 0


def _sentence(post: Wording, index: int) -> Wording:
    words = post.sentence(index)
    first, last = words.start, words.stop
    targets, attitudes = (
        [(start - first, min(end, last) - first, side) for start, end, side in at if start in words]
        for at in (post.targets, post.attitudes)
    )
    side = post.sentence_sides[index] if post.sentence_sides else post.side
    return Wording(
        post.forms[first:last], targets, side=side, tags=post.tags[first:last], attitudes=attitudes
    )


class Sample:
    """The words of some passages, end to end.

    forms, roots: The different ones.
    form, root, passage: For each word, the index of its own.
    emphasis: How much each word counts towards its passage's subject.
    sides: Each passage's sentiment, or else the sign of its attitudes.
    """

    def __init__(self, passages: Sequence[Wording]) -> None:
        self.passages = passages
        self.forms, self.form = _numbered(chain.from_iterable(each.forms for each in passages))
        self.roots, roots = _numbered(map(packaged_vectors().roots.__getitem__, self.forms))
        self.root = roots[self.form]
        self._tags, self._tag = _numbered(chain.from_iterable(each.tags for each in passages))
        lengths = [len(each.forms) for each in passages]
        self.passage = np.repeat(np.arange(len(passages)), lengths)
        self._is_last = np.diff(self.passage, append=-1) != 0
        self.emphasis = emphasis(passages)
        self.sides = np.array(list(map(_side, passages)), np.intp)
        self._vectors = packaged_vectors().of(self.forms)

    def __len__(self) -> int:
        return len(self.passages)

    def is_tagged(self, *tags: str) -> Flags:
        """For each word, whether it has one of the tags."""
        return np.isin(self._tags, tags)[self._tag]

    def is_form(self, *forms: str) -> Flags:
        """For each word, whether it has one of the forms."""
        return np.array([form in forms for form in self.forms], bool)[self.form]

    def of_next(self, flags: Flags) -> Flags:
        """For each word, the flag of the one after it in its passage."""
        return np.roll(flags, -1) & ~self._is_last

    def of_previous(self, flags: Flags) -> Flags:
        """For each word, the flag of the one before it in its passage."""
        return np.roll(flags & ~self._is_last, 1)

    def by_root(self, flags: Flags) -> Any:
        """For each root, the share of its uses that have the flag."""
        return np.bincount(self.root, flags) / np.bincount(self.root)

    def uses(self, words: Indices, rows: Indices, size: int) -> sparse.csr_matrix:
        """A matrix with a column for each passage, and 1 in each row that some word gives it."""
        cells = np.ones(len(words), np.float32), (rows, self.passage[words])
        return sparse.csr_matrix(cells, (size, len(self))).sign()

    def subjects(self, weights: Floats) -> Floats:
        """Each passage's subject vector, given a weight for each word."""
        cells = weights * self.emphasis, (self.passage, self.form)
        return unit(sparse.csr_matrix(cells, (len(self), len(self.forms))) @ self._vectors)


def _numbered(items: Iterable[str]) -> tuple[list[str], Indices]:
    """The different items, and each item's index among them."""
    listed = list(items)
    numbers = {item: number for number, item in enumerate(dict.fromkeys(listed))}
    return list(numbers), np.fromiter(map(numbers.__getitem__, listed), np.intp, len(listed))


def _side(passage: Wording) -> int:
    if passage.side is not None:
        return passage.side
    return int(np.sign(sum(side for _, _, side in passage.attitudes)))

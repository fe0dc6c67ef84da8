"""The packaged subject vectors: a text's subject is the sum of its words' vectors."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.util import minibatch

from spacy_appraisal.core import storage
from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.core.word_lists import word_list

VECTORS = storage.DATA / "subject_vectors.msgpack"

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

# Each byte holds two values from -7.5 to 7.5.
_LEVELS = 16
_VALUES = (np.stack(np.divmod(np.arange(256), _LEVELS), axis=1) - 7.5).astype(np.float32)
# What an ending may have replaced, the likeliest first.
_ENDINGS = {
    "ies": ("y",),
    "ied": ("y",),
    "s": ("",),
    "es": ("",),
    "ed": ("", "e"),
    "ing": ("", "e"),
}
_ANY_ENDING = tuple(_ENDINGS)
# Below this a word only looks inflected: `news`, `evening`.
_SAME_WORD = 0.55
_BATCH_TEXTS = 32
_LONGEST_WORD = 24


class SubjectVectors:
    """A vector for each standard word form. A long vector tells much about a text's subject.

    state: A result of `pack`.
    """

    def __init__(self, state: Any) -> None:
        self.state = state
        # Row 0 is for the words that have no vector: its scale of 0 makes any codes zeros.
        self._known = {word: row for row, word in enumerate(state["words"].split("\n"), 1)}
        self._codes = state["codes"]
        self._scales = np.pad(state["scales"], (1, 0)).astype(np.float32)
        self._irregular = dict(pair.split(":") for pair in word_list("themes.irregular"))
        self._rows: WordCache[str, int] = WordCache(self.row)
        self.roots: WordCache[str, str] = WordCache(self._root)
        """Each form without its inflection, whatever its part of speech: `delayed` is `delay`."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.state,)

    @staticmethod
    def pack(words: Sequence[str], vectors: Floats) -> dict[str, Any]:
        """The state for words and their vectors, at four bits a value."""
        # This step has the least error for normally distributed values.
        scales = 0.335 * np.sqrt((vectors**2).mean(axis=1)) + 1e-6
        levels = np.clip(np.floor(vectors / scales[:, None]) + 8, 0, _LEVELS - 1).astype(np.uint8)
        codes = levels[:, ::2] * _LEVELS + levels[:, 1::2]
        return {"words": "\n".join(words), "codes": codes, "scales": scales.astype(np.float16)}

    @property
    def width(self) -> int:
        """The number of values in a vector."""
        return 2 * self._codes.shape[1]

    def __len__(self) -> int:
        return len(self._scales)

    def __contains__(self, form: str) -> bool:
        return self._rows[form] > 0

    def of(self, forms: Iterable[str]) -> Floats:
        """A row for each word; zeros for an unknown one."""
        return self.at(np.fromiter(map(self._rows.__getitem__, forms), np.intp))

    def subjects(self, texts: Iterable[Sequence[str]]) -> Floats:
        """A row of length 1 for each text's words; zeros if none is known."""
        sums = [self._sums(batch) for batch in minibatch(texts, _BATCH_TEXTS)]
        return unit(np.concatenate(sums)) if sums else np.zeros((0, self.width), np.float32)

    def _sums(self, texts: Sequence[Sequence[str]]) -> Floats:
        # Unpacking each different word once and multiplying by counts is quicker than adding rows.
        rows = np.fromiter(map(self._rows.__getitem__, chain.from_iterable(texts)), np.intp)
        different, columns = np.unique(rows, return_inverse=True)
        offsets = np.repeat(np.arange(len(texts)) * len(different), list(map(len, texts)))
        counts = np.bincount(offsets + columns, minlength=len(texts) * len(different))
        return counts.reshape(len(texts), len(different)).astype(np.float32) @ self.at(different)

    def at(self, rows: Indices) -> Floats:
        """The vectors in some rows."""
        vectors = _VALUES.take(self._codes[rows - 1], axis=0).reshape(len(rows), self.width)
        vectors *= self._scales[rows, None]
        return vectors

    def row(self, form: str) -> int:
        """The row of a word's vector; 0, whose vector is zeros, for an unknown word."""
        if form in self._known:
            return self._known[form]
        # `rebooked` is near enough to `booked`.
        bare = form.removeprefix("re").removeprefix("un")
        guesses = (*stems_of(form), *([bare] if len(bare) > 3 else ()))
        return next(filter(None, map(self._known.get, guesses)), 0)

    def has_root_in(self, form: str, roots: Container[str]) -> bool:
        """Whether `self.roots[form]` is one of some roots. It is quicker for most new words."""

        def may_have(form: str) -> bool:
            return self._irregular.get(form, form) in roots or any(map(may_have, stems_of(form)))

        return (len(form) > _LONGEST_WORD or may_have(form)) and self.roots[form] in roots

    def _root(self, form: str) -> str:
        if form in self._irregular:
            return self._irregular[form]
        stems = [stem for stem in stems_of(form) if stem in self._known]
        if form not in self._known:
            return stems[0] if stems else next(stems_of(form), form)
        if not stems:
            return form
        vectors = unit(self.of([form, *stems]))
        likeness = vectors[1:] @ vectors[0]
        return self.roots[stems[likeness.argmax()]] if likeness.max() > _SAME_WORD else form


def stems_of(form: str) -> Iterator[str]:
    """What the form could be an inflection of: `cancelled` gives cancell, cancelle, cancel."""
    for ending, replacements in _ENDINGS.items() if form.endswith(_ANY_ENDING) else ():
        stem = form.removesuffix(ending)
        if len(form) > len(stem) > 1 and not (ending == "s" and stem[-1] == "s"):
            yield from (stem + letter for letter in replacements)
            if stem[-1] == stem[-2] and ending in ("ed", "ing"):
                yield stem[:-1]


def unit(vectors: Floats) -> Floats:
    """The rows with a length of 1. A row of zeros stays one."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    return vectors / np.maximum(lengths, np.float32(1e-9))[..., None]


@cache
def packaged_vectors() -> SubjectVectors:
    """The packaged vectors, which are read on first use."""
    return SubjectVectors(storage.read_state(VECTORS))

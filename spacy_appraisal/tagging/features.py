"""The rows of the tagger's table of vectors that describe a word."""

from collections.abc import Iterable, Sequence
from struct import Struct
from zlib import crc32

import numpy as np
from thinc.types import Ints2d

from spacy_appraisal.caching import WordCache
from spacy_appraisal.normalization.vocabulary import Vocabulary
from spacy_appraisal.normalization.words import EMAIL, MENTION, URL, Words
from spacy_appraisal.tagging.network import DEPTH

HASHED_ROWS = 4_096
"""The rows shared by affixes and other traits. Each known form has its own row after them."""

_ROWS = Struct("=7I")
_PADDING = _ROWS.pack(*[0] * 7) * DEPTH
_OPAQUE = (MENTION, URL, EMAIL)
_ENDINGS = ("s", "ed", "ing", "ly", "er", "est", "ness")


class Features:
    """Describes words. A form outside `forms` is known by its affixes and its relatives."""

    def __init__(self, forms: Sequence[str], vocabulary: Vocabulary) -> None:
        self._known = {form: row for row, form in enumerate(forms, HASHED_ROWS)}
        self._vocabulary = vocabulary
        self._cache = WordCache(self._describe)

    def __call__(self, posts: Iterable[Words]) -> Ints2d:
        """One line for each word, with `DEPTH` lines of padding around each post."""
        cache = self._cache
        lines = [_PADDING]
        for words in posts:
            lines += map(cache.__getitem__, zip(words.forms, words.kinds, words.styles))  # noqa: B905
            lines.append(_PADDING)
        return np.frombuffer(bytearray().join(lines), "uint32").reshape(-1, 7)

    def _describe(self, word: tuple[str, str, int]) -> bytes:
        form, kind, style = word
        if kind in _OPAQUE:
            return self._cache["", "any " + kind, 0]
        capitalised = self._vocabulary.capitalised.get(form)
        traits = (
            f"{kind} {style}",
            f"{capitalised} {form in self._vocabulary.standard} {style & 3}",
            f"relatives {self._relatives(form)}",
            form[:2] + "-",
            "-" + form[-2:],
            "--" + form[-4:] if len(form) > 5 else "---" + form[-1:],
        )
        rows = [1 + crc32(trait.encode()) % (HASHED_ROWS - 1) for trait in traits]
        return _ROWS.pack(self._known.get(form, 0), *rows)

    def _relatives(self, form: str) -> list[bool]:
        """Which endings the word takes: `-ly` tells of an adjective, and `-ing` of a verb."""
        standard = self._vocabulary.standard
        stem = form[:-1] + "i" if form.endswith("y") else form.removesuffix("e")
        return [form + ending in standard or stem + ending in standard for ending in _ENDINGS]

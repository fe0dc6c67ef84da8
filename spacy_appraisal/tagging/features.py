"""The rows of the tagger's table of vectors that describe a word."""

from collections.abc import Iterable, Sequence
from struct import Struct
from typing import Any
from zlib import crc32

import numpy as np

from spacy_appraisal.caching import WordCache
from spacy_appraisal.normalization.vocabulary import Vocabulary
from spacy_appraisal.normalization.words import CAPITALS, EMAIL, MENTION, TITLE, URL, WORD, Words
from spacy_appraisal.tagging.lemmas import lemma
from spacy_appraisal.tagging.network import DEPTH

HASHED_ROWS = 4_096
"""The rows shared by affixes and other traits. Each known form has its own row after them."""

_COLUMNS = 8
_ROWS = Struct(f"={_COLUMNS}I")
_PADDING = _ROWS.pack(*[0] * _COLUMNS) * DEPTH
_OPAQUE = (MENTION, URL, EMAIL)
_ENDINGS = ("s", "ed", "ing", "ly", "est")
_TAG_BY_ENDING = {"s": "NNS", "ed": "VBD", "ng": "VBG", "er": "JJR", "st": "JJS"}
_HEADLINE_WORDS = 5
_HEADLINE_SHARE = 0.65


def telling_styles(words: Words) -> Sequence[int]:
    """The styles, less the capitals of a post In Which Most Words Have One, as in a headline."""
    titled = words.styles.count(TITLE)
    if titled < _HEADLINE_WORDS or titled < _HEADLINE_SHARE * words.kinds.count(WORD):
        return words.styles
    return [style & ~TITLE for style in words.styles]


def _hashed_row(trait: str) -> int:
    return 1 + crc32(trait.encode()) % (HASHED_ROWS - 1)


class Features:
    """Describes words. A form outside `forms` is known by its affixes and its relatives."""

    def __init__(self, forms: Sequence[str], vocabulary: Vocabulary) -> None:
        self._known = {form: row for row, form in enumerate(forms, HASHED_ROWS)}
        self._vocabulary = vocabulary
        self._cache = WordCache(self._describe)
        self._rows = WordCache(_hashed_row)

    def __call__(self, posts: Iterable[Words]) -> Any:
        """One line for each word, with `DEPTH` lines of padding around each post."""
        cache = self._cache
        lines = [_PADDING]
        for words in posts:
            described = zip(words.forms, words.kinds, telling_styles(words), strict=True)
            lines += map(cache.__getitem__, described)
            lines.append(_PADDING)
        return np.frombuffer(bytearray().join(lines), "uint32").reshape(-1, _COLUMNS)

    def _describe(self, word: tuple[str, str, int]) -> bytes:
        form, kind, style = word
        if kind in _OPAQUE:
            return self._cache["@", "any " + kind, 0]
        standard = form in self._vocabulary.standard
        capitalised = self._vocabulary.capitalised.get(form)
        stem = self._stem(form) if standard else form
        traits = (
            f"{kind} {style}",
            f"{capitalised} {standard} {style & (CAPITALS | TITLE)}",
            f"{form[-1] if stem != form else ''} {self._relatives(stem) if standard else None}",
            form[:2] + "-",
            "-" + form[-2:],
            "--" + form[-4 if len(form) > 5 else -1 :],
        )
        rows = map(self._rows.__getitem__, traits)
        return _ROWS.pack(self._known.get(form, 0), self._known.get(stem, 0), *rows)

    def _stem(self, form: str) -> str:
        """The word without what looks like an inflection, so that `warns` can learn from `warn`."""
        tag = _TAG_BY_ENDING.get(form[-2:]) or _TAG_BY_ENDING.get(form[-1])
        return lemma(form, tag, {}, self._vocabulary) if tag else form

    def _relatives(self, stem: str) -> str:
        """Which endings the stem takes, and how often: `-est` tells of an adjective."""
        counts = self._vocabulary.counts
        short = stem[:-1] + "i" if stem.endswith("y") else stem.removesuffix("e")
        often = counts.get(stem, 0) / 8
        relatives = []
        for ending in _ENDINGS:
            count = counts.get(short + ending) or counts.get(stem + ending)
            if count := count or counts.get(stem + stem[-1] + ending):
                relatives.append(ending.upper() if count > often else ending)
        return " ".join(relatives)

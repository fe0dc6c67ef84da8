"""The rows of the tagger's table of vectors that describe a word."""

from collections.abc import Iterable, Sequence
from itertools import product
from struct import Struct
from typing import Any, TypeVar
from zlib import crc32

import numpy as np

from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.tagging.lemmas import lemma
from spacy_appraisal.tagging.network import DEPTH
from spacy_appraisal.text.vocabulary import Vocabulary
from spacy_appraisal.text.words import (
    BREAK,
    CAPITALS,
    ELONGATED,
    EMAIL,
    EMOJI,
    EMOTICON,
    HASHTAG,
    MENTION,
    NUMBER,
    PUNCT,
    SLANG,
    TITLE,
    URL,
    WORD,
    Words,
)

HASHED_ROWS = 4_096
"""The rows shared by affixes and other traits. Each known form has its own row after them."""

_COLUMNS = 8
_ROWS = Struct(f"={_COLUMNS}I")
# Padding comes first. The last three are opaque: their spelling says nothing of their tag.
_KINDS = ("", WORD, NUMBER, PUNCT, HASHTAG, EMOJI, EMOTICON, BREAK, MENTION, URL, EMAIL)
_KIND_NUMBERS = {kind: number for number, kind in enumerate(_KINDS)}
_FIRST_OPAQUE = _KIND_NUMBERS[MENTION]
_STYLES = range(1 + CAPITALS + TITLE + ELONGATED + SLANG)
# A form's usual case: in how many tenths of its uses it has a capital, and whether it is standard.
_HABITS = [None, *product([None, *range(11)], [False, True])]
_HABIT_NUMBERS = {habit: number for number, habit in enumerate(_HABITS)}
_ENDINGS = ("s", "ed", "ing", "ly", "est")
_TAG_BY_ENDING = {"s": "NNS", "ed": "VBD", "ng": "VBG", "er": "JJR", "st": "JJS"}
_HEADLINE_WORDS = 5
_HEADLINE_SHARE = 0.65

ItemT = TypeVar("ItemT")


def telling_styles(words: Words) -> Sequence[int]:
    """The styles, less the capitals of a post In Which Most Words Have One, as in a headline."""
    titled = words.styles.count(TITLE)
    if titled < _HEADLINE_WORDS or titled < _HEADLINE_SHARE * words.kinds.count(WORD):
        return words.styles
    return [style & ~TITLE for style in words.styles]


def padded(posts: Iterable[Sequence[ItemT]], filler: ItemT) -> list[ItemT]:
    """The posts' items in one list, with `DEPTH` fillers around each post."""
    padding = [filler] * DEPTH
    items = padding.copy()
    for post in posts:
        items += post
        items += padding
    return items


def _hashed_row(trait: str) -> int:
    return 1 + crc32(trait.encode()) % (HASHED_ROWS - 1)


def _kind_row(kind: str, style: int) -> int:
    """What sort of word it is, and how it is written."""
    is_opaque = _KIND_NUMBERS[kind] >= _FIRST_OPAQUE
    return _hashed_row(f"any {kind} 0" if is_opaque else f"{kind} {style}") if kind else 0


def _case_row(habit: tuple[int | None, bool] | None, style: int) -> int:
    """How a word's case here compares with its usual one."""
    return _hashed_row(f"{habit[0]} {habit[1]} {style & (CAPITALS | TITLE)}") if habit else 0


_KIND_ROWS = np.array([[_kind_row(kind, style) for style in _STYLES] for kind in _KINDS])
_CASE_ROWS = np.array([[_case_row(habit, style) for style in _STYLES] for habit in _HABITS])


class Features:
    """Describes words. A form outside `forms` is known by its affixes and its relatives."""

    def __init__(self, forms: Sequence[str], vocabulary: Vocabulary) -> None:
        self._known = {form: row for row, form in enumerate(forms, HASHED_ROWS)}
        self._vocabulary = vocabulary
        self._cache = WordCache(self._describe)
        self._stems = WordCache(self._describe_stem)

    def __call__(self, posts: Sequence[Words]) -> Any:
        """One line for each word, with `DEPTH` lines of padding around each post."""
        forms = padded([words.forms for words in posts], "")
        kinds = padded([words.kinds for words in posts], "")
        styles = padded(map(telling_styles, posts), 0)
        kind_numbers = np.frombuffer(bytes(map(_KIND_NUMBERS.__getitem__, kinds)), "uint8")
        for index in (kind_numbers >= _FIRST_OPAQUE).nonzero()[0].tolist():
            forms[index], styles[index] = "@", 0
        lines = bytearray().join(map(self._cache.__getitem__, forms))
        rows = np.frombuffer(lines, "uint32").reshape(-1, _COLUMNS)
        style_numbers = np.frombuffer(bytes(styles), "uint8") % len(_STYLES)
        rows[:, 2] = _KIND_ROWS[kind_numbers, style_numbers]
        rows[:, 3] = _CASE_ROWS[rows[:, 3], style_numbers]
        return rows

    def _describe(self, form: str) -> bytes:
        """A form's line, with a gap and the number of its habit where its style will count."""
        if not form:
            return bytes(_ROWS.size)
        vocabulary = self._vocabulary
        standard = form in vocabulary.standard
        stem = self._stem(form) if standard else form
        stem_row, relatives = self._stems[stem] if standard else (self._known.get(form, 0), None)
        return _ROWS.pack(
            stem_row if stem == form else self._known.get(form, 0),
            stem_row,
            0,
            _HABIT_NUMBERS[vocabulary.capitalised.get(form), standard],
            _hashed_row(f"{form[-1] if stem != form else ''} {relatives}"),
            _hashed_row(form[:2] + "-"),
            _hashed_row("-" + form[-2:]),
            _hashed_row("--" + form[-4 if len(form) > 5 else -1 :]),
        )

    def _stem(self, form: str) -> str:
        """The word without what looks like an inflection, so that `warns` can learn from `warn`."""
        tag = _TAG_BY_ENDING.get(form[-2:]) or _TAG_BY_ENDING.get(form[-1])
        return lemma(form, tag, {}, self._vocabulary) if tag else form

    def _describe_stem(self, stem: str) -> tuple[int, str]:
        """The stem's row, and which endings it takes how often: `-est` tells of an adjective."""
        count_of = self._vocabulary.counts.get
        short = stem[:-1] + "i" if stem[-1] == "y" else stem.removesuffix("e")
        bases = (stem, stem + stem[-1]) if short == stem else (short, stem, stem + stem[-1])
        relatives = []
        for ending in _ENDINGS:
            for base in bases:
                if count := count_of(base + ending):
                    relatives.append(ending.upper() if count > count_of(stem, 0) / 8 else ending)
                    break
        return self._known.get(stem, 0), " ".join(relatives)

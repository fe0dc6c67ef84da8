"""Whether a post is in English, by a linear model over its words' letters and frequencies."""

import re
import unicodedata
from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from math import sqrt
from sys import intern
from typing import Any, Final
from zlib import crc32

from spacy.tokens import Doc

from spacy_appraisal.core import storage
from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.text.vocabulary import Vocabulary, packaged_vocabulary
from spacy_appraisal.text.words import (
    CAPITALS,
    ELONGATED,
    QUOTED,
    SLANG,
    TITLE,
    WORD,
    Words,
    text_record_of,
)

WEIGHTS = storage.DATA / "normalization" / "language.msgpack"
ROWS = 2**16

Spelling = tuple[str, int]
"""A word's form and style."""

_FEWEST_WORDS: Final = 5
_FEWEST_FOREIGN_WORDS: Final = 3
_PARTICLE: Final = re.compile("al|ibn|bin|d[aeiou]|de[lnr]|della|dos|el|l[aeo]s?|v[ao]n|y")
_SURE_COUNT: Final = 3
_SURE_SHARE: Final = 0.45
_SURE_SHARE_BESIDE_NAMES: Final = 0.7
_LONGEST_WORD: Final = 20
_CAPITALISED_WEIGHT: Final = 0.4
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no space between words.
_UNSPACED: Final = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]{2}"
)


def is_english(doc: Doc) -> bool | None:
    """False for a post that is clearly in another language; None if it has not been read."""
    record = text_record_of(doc)
    return None if record is None else record.english


def spellings(words: Words) -> list[Spelling]:
    """The words that can show a language. Where a script has no spaces, two letters are one."""
    found: list[Spelling] = []
    previous = -1
    for form, kind, style, start in zip(*words[:4], strict=True):
        if kind == WORD and start != previous and form[0].isalpha() and form != "rt":
            if form.isascii():
                found.append((form, style & ~QUOTED))
            else:
                found += [(part, style & ~QUOTED) for part in _UNSPACED.findall(form) or [form]]
        previous = start
    # In a post that shouts, capitals do not mark abbreviations.
    if 2 * sum(style & CAPITALS for _, style in found) > len(found):
        return [(form, style & ~(CAPITALS | TITLE)) for form, style in found]
    return found


def traits(spelling: Spelling, vocabulary: Vocabulary) -> Iterator[tuple[int, float]]:
    """The rows of the weights that describe a word, and how much each counts."""
    form, style = spelling
    case = style & (CAPITALS | TITLE)
    if not unicodedata.name(form[0], "LATIN").startswith("LATIN"):
        yield _row(f"other script {len(form) > 1}"), 1.0
        return
    frequency = vocabulary.counts.get(form, 0).bit_length() // 2
    listed, name = form in vocabulary.standard, vocabulary.is_name(form)
    yield _row(f"{case} {listed} {name} {frequency}"), 1.0
    yield _row(f"{style} {listed} {form.isascii()} {min(len(form), 6)} long"), 1.0
    # A word with a capital may be a name, which is at home in any language.
    weight = _CAPITALISED_WEIGHT if case == TITLE else 1.0
    yield _row(f"{form} {bool(style & SLANG)}"), weight
    if not style & (SLANG | ELONGATED):
        letters = f"<{form[:_LONGEST_WORD]}>"
        for length in (2, 3, 4):
            for start in range(len(letters) - length + 1):
                yield _row(letters[start : start + length]), weight / len(letters) ** 0.5


def _row(trait: str) -> int:
    return crc32(trait.encode()) % ROWS


class LanguageCheck:
    """Tells English from the rest.

    model: The `weights` of the traits, the `threshold` above which a post is in another language,
        and the `common` words that are seldom met outside English.
    """

    def __init__(self, model: dict[str, Any], vocabulary: Vocabulary) -> None:
        self.model = model
        self._vocabulary = vocabulary
        self._weights = array("f", model["weights"].tolist())
        self._threshold = model["threshold"]
        self._common: frozenset[str] = frozenset(map(intern, model["common"]))
        self._scores = WordCache(self._score)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.model, self._vocabulary)

    def may_be_english(self, words: Words, text: str) -> bool:
        """Whether the post may be English."""
        common, count = 0, words.kinds.count(WORD)
        for form in words.forms:
            if form in self._common:
                common += 1
                if common >= _SURE_SHARE * count:
                    return True
        # Headlines are mostly names, so the other words are what counts.
        titled = words.styles.count(TITLE)
        if common >= max(_SURE_SHARE_BESIDE_NAMES * (count - titled), _SURE_COUNT):
            return True
        if len(text.split()) + len(_UNSPACED.findall(text)) < _FEWEST_WORDS:
            return True
        found = spellings(words)
        if not self._has_more_than_names(found):
            return True
        return sum(map(self._scores.__getitem__, found)) / sqrt(len(found)) <= self._threshold

    def _score(self, spelling: Spelling) -> float:
        weights = self._weights
        return sum([weights[row] * share for row, share in traits(spelling, self._vocabulary)], 0.0)

    def _has_more_than_names(self, found: Sequence[Spelling]) -> bool:
        """Whether there are foreign words besides names and their particles: `de la Cruz`."""
        if len(found) < _FEWEST_FOREIGN_WORDS:
            return False
        is_name = self._vocabulary.is_name
        return any(
            not (style & (TITLE | CAPITALS) or form in self._common)
            and not (_PARTICLE.fullmatch(form) or is_name(form))
            and self._scores[form, style] > 0
            for form, style in found
        )


@cache
def packaged_check() -> LanguageCheck:
    """The check with the packaged weights."""
    return LanguageCheck(storage.read_state(WEIGHTS), packaged_vocabulary())

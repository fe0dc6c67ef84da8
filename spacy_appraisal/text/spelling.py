"""Rules that find the standard spelling of a lower-case word which no list holds."""

import re
from collections.abc import Container, Sequence
from itertools import product
from typing import Final

from spacy_appraisal.text.slurs import is_slur
from spacy_appraisal.text.vocabulary import Vocabulary
from spacy_appraisal.text.words import CAPITALS, ELONGATED, SLANG, TITLE

_RUN: Final = re.compile(r"([a-z])\1+")
_LONG_RUN: Final = re.compile(r"([a-z])\1\1")
_LAUGHTER: Final = re.compile(
    r"(?P<haha>(?:bw?|mw|mu|w)?a*(?=.*h.*a.*h)(?=.*a.*a)[ha]{4,})"
    r"|(?P<hehe>e*(?:h+[ei]+){2,}h*)|(?P<lol>l+o+l[lo]*z*)"
)
_MASK: Final = re.compile(r"[*!$]")
_ROMAN_NUMBER: Final = re.compile(r"x{0,3}(?:ix|iv|v?i{0,3})")
_MAX_RUNS: Final = 5
# `tooo` is `too` although `to` is 15 times as frequent, but `sooo` is not `soo`.
_DOUBLE_BIAS: Final = 40
_COMMON: Final = 30
_LONGEST_WORD: Final = 30


class Speller:
    """Applies the rules in order. `slang` holds the listed terms, and `censored` swear words."""

    def __init__(
        self, vocabulary: Vocabulary, slang: Container[str], censored: Sequence[str]
    ) -> None:
        self._vocabulary = vocabulary
        self._slang = slang
        self._censored = censored

    def __call__(self, word: str, style: int) -> tuple[str, int]:
        """The spelling that was meant, and the style bits that the word earns by differing."""
        if word in self._vocabulary.standard:
            return word, 0
        found, marks = self._respelt(word, style)
        if found != word and any(map(is_slur, found.split())):
            return word, marks & ELONGATED
        return found, marks

    def _respelt(self, word: str, style: int) -> tuple[str, int]:
        vocabulary = self._vocabulary
        if is_stretched(word):
            return self._unstretched(word, style)
        if len(word) > _LONGEST_WORD:
            return word, 0
        if not word.isalpha():
            found = uncensor(word, self._censored, vocabulary)
        elif found := laughter(word):
            return found, ELONGATED
        elif vocabulary.is_name(word):
            found = None
        elif (style != TITLE or word in vocabulary.counts) and (
            found := drop_last_letter(word, vocabulary, self._slang)
        ):
            return found, ELONGATED
        else:
            found = restore_g(word, vocabulary)
            # An unknown word with a capital is more likely a name than a slip.
            if not found and not style:
                found = (
                    restore_s(word, vocabulary)
                    or split_pair(word, vocabulary)
                    or correct_typo(word, vocabulary)
                )
        return (found, SLANG) if found else (word, 0)

    def _unstretched(self, word: str, style: int) -> tuple[str, int]:
        vocabulary = self._vocabulary
        short = _RUN.sub(r"\1\1", word)
        acronym = style == CAPITALS and len(word) <= 4 and vocabulary.is_name(word)
        if acronym or len(short) > _LONGEST_WORD:
            return word, 0
        found = laughter(short) or unstretch(short, vocabulary, self._slang)
        if not found:
            return word, ELONGATED
        if found not in vocabulary.standard and found not in self._slang:
            found = restore_g(found, vocabulary) or found
        return found, ELONGATED


def laughter(word: str) -> str | None:
    """`bahahaaha` gives haha, and `lololol` lol."""
    match = _LAUGHTER.fullmatch(word)
    return match.lastgroup if match else None


def is_stretched(word: str) -> bool:
    """Whether a letter stands three times in a row, which English has only in numerals."""
    return bool(_LONG_RUN.search(word)) and not _ROMAN_NUMBER.fullmatch(word)


def unstretch(word: str, vocabulary: Vocabulary, slang: Container[str]) -> str | None:
    """The known word that some doubled letters hide: `goodd` gives good, and `soo` so."""
    parts = _RUN.split(word)
    if len(parts) > 2 * _MAX_RUNS + 1:
        return None
    choices = [(part, part * 2) if index % 2 else (part,) for index, part in enumerate(parts)]
    best, best_weight = None, 0.0
    for candidate in map("".join, product(*choices)):
        weight = float(vocabulary.counts.get(candidate, 0))
        if len(candidate) == 1 and candidate not in ("i", "u"):
            continue
        if candidate in vocabulary.standard or candidate in slang:
            weight = (weight + 1) * _DOUBLE_BIAS ** len(_RUN.findall(candidate))
        elif weight < _COMMON or len(candidate) < 4:
            continue
        if weight > best_weight:
            best, best_weight = candidate, weight
    return best


def drop_last_letter(word: str, vocabulary: Vocabulary, slang: Container[str]) -> str | None:
    """`pleasee` gives please. The shorter the word, the commoner the result must be."""
    if len(word) < 3 or word[-1] != word[-2]:
        return None
    found = unstretch(word, vocabulary, slang) or word
    if found in slang and len(found) > 2:
        return found if found != word else None
    least = max(_COMMON * vocabulary.counts.get(word, 0), 10 ** (6 - len(found)))
    common = found in vocabulary.standard and vocabulary.counts[found] >= least
    return found if common else None


def uncensor(word: str, censored: Sequence[str], vocabulary: Vocabulary) -> str | None:
    """`f**k` gives fuck, `sh!t` shit, and `h*te` hate."""
    if not _MASK.search(word):
        return None
    exact = _MASK.sub(".", word)
    vowels = [word.replace("*", vowel) for vowel in "aeiou"]
    return (
        next((taboo for taboo in censored if re.fullmatch(exact, taboo)), None)
        or next(filter(is_slur, vowels), None)  # It stays masked, and is not taken for `fog`.
        or _most_frequent(vowels, vocabulary, _COMMON)
        or next((taboo for taboo in censored if _fits_loosely(word, taboo)), None)
    )


def _fits_loosely(word: str, taboo: str) -> bool:
    """Writers seldom count their stars: `f*king`, `f*****g`."""
    return bool(re.fullmatch(re.sub(r"[*!$]+", ".{1,6}", word), taboo))


def restore_g(word: str, vocabulary: Vocabulary) -> str | None:
    """`goin` and `talkn` give going and talking."""
    if len(word) < 4 or word[-1] != "n":
        return None
    if word[-2] in "aeoun":
        return None
    full = word + "g" if word[-2] == "i" else word[:-1] + "ing"
    common = vocabulary.counts.get(full, 0) >= max(5, vocabulary.counts.get(word, 0) // 4)
    return full if common and full in vocabulary.standard else None


def restore_s(word: str, vocabulary: Vocabulary) -> str | None:
    """`songz` gives songs."""
    if len(word) < 5 or word[-1] != "z" or word[:-1] not in vocabulary.standard:
        return None
    return word[:-1] + "s" if word[:-1] + "s" in vocabulary.standard else None


def split_pair(word: str, vocabulary: Vocabulary) -> str | None:
    """Two words whose space was left out: `rightnow`."""
    pair = vocabulary.pairs.get(word) if len(word) > 5 else None
    if not pair or vocabulary.weights[word] < max(_COMMON, 10 * vocabulary.counts.get(word, 0)):
        return None
    for part in pair.split():
        if len(part) < 3 or part not in vocabulary.standard or vocabulary.is_name(part):
            return None
    return pair


def correct_typo(word: str, vocabulary: Vocabulary) -> str | None:
    """A frequent word that differs by one slip: `freinds`, `adress`, `apperently`."""
    if len(word) < 6:
        return None
    least = max(_COMMON, 50 * vocabulary.counts.get(word, 0))
    found = _most_frequent(_slips(word), vocabulary, least)
    return found if found in vocabulary.standard else None


def _slips(word: str) -> list[str]:
    """The words with two letters swapped, a letter doubled or undoubled, or a vowel put in."""
    slips: list[str] = []
    for index in range(1, len(word)):
        head, letter, rest = word[:index], word[index], word[index:]
        slips += f"{head}{rest[1:2]}{letter}{rest[2:]}", f"{head}{letter}{rest}"
        if letter == head[-1]:
            slips.append(head + rest[1:])
        for vowel in "aeiou":
            slips.append(f"{head}{vowel}{rest}")
    return slips


def _most_frequent(words: Sequence[str], vocabulary: Vocabulary, least: int) -> str | None:
    counts = vocabulary.counts
    best = max(filter(counts.__contains__, words), key=counts.__getitem__, default=None)
    return best if best and counts[best] >= least else None

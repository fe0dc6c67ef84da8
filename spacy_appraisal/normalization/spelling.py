"""Rules that find the standard spelling of a lower-case word which no list holds."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import product

from spacy_appraisal.normalization.vocabulary import Vocabulary

_RUN = re.compile(r"([a-z])\1+")
_LONG_RUN = re.compile(r"([a-z])\1\1")
_LAUGHTER = {
    "haha": re.compile(r"(?:bw?|mw|mu|w)?a*(?=.*h.*a.*h)(?=.*a.*a)[ha]{4,}"),
    "hehe": re.compile(r"e*(?:h+[ei]+){2,}h*"),
    "lol": re.compile(r"l+o+l[lo]*z*"),
}
_MASK = re.compile(r"[*!$]")
_ROMAN_NUMBER = re.compile(r"x{0,3}v?i{0,3}")
_MAX_RUNS = 5
# `tooo` is `too` although `to` is 15 times as frequent, but `sooo` is not `soo`.
_DOUBLE_BIAS = 40
_COMMON = 30


def laughter(word: str) -> str | None:
    """`bahahaaha` gives haha, and `lololol` lol."""
    return next((form for form, pattern in _LAUGHTER.items() if pattern.fullmatch(word)), None)


def is_stretched(word: str) -> bool:
    """Whether a letter stands three times in a row, which English has only in numerals."""
    return bool(_LONG_RUN.search(word)) and not _ROMAN_NUMBER.fullmatch(word)


def shorten(word: str) -> str:
    """The word with no letter more than twice in a row."""
    return _RUN.sub(r"\1\1", word)


def unstretch(word: str, vocabulary: Vocabulary, slang: Container[str]) -> str | None:
    """The known word that was drawn out: `goooood` gives good, and `pleasee` please."""
    parts = _RUN.split(word)
    if not 1 < len(parts) <= 2 * _MAX_RUNS + 1:
        return None
    choices = [(part, part * 2) if index % 2 else (part,) for index, part in enumerate(parts)]
    best, best_weight = None, 0.0
    for candidate in map("".join, product(*choices)):
        weight = float(vocabulary.counts.get(candidate, 0))
        if candidate in vocabulary.standard or candidate in slang:
            weight = (weight + 1) * _DOUBLE_BIAS ** len(_RUN.findall(candidate))
        elif weight < _COMMON:
            continue
        if weight > best_weight:
            best, best_weight = candidate, weight
    return best if best != word else None


def uncensor(word: str, censored: Sequence[str], vocabulary: Vocabulary) -> str | None:
    """`f**k` gives fuck, `sh!t` shit, and `h*te` hate."""
    if not _MASK.search(word):
        return None
    exact = _MASK.sub(".", word)
    vowels = [word.replace("*", vowel) for vowel in "aeiou"]
    return (
        next((taboo for taboo in censored if re.fullmatch(exact, taboo)), None)
        or _most_frequent(iter(vowels), vocabulary, _COMMON)
        or next((taboo for taboo in censored if _fits_loosely(word, taboo)), None)
    )


def _fits_loosely(word: str, taboo: str) -> bool:
    """Writers seldom count their stars: `f*king`, `f*****g`."""
    return bool(re.fullmatch(re.sub(r"[*!$]+", ".{1,6}", word), taboo))


def restore_g(word: str, vocabulary: Vocabulary) -> str | None:
    """`goin` and `talkn` give going and talking."""
    if len(word) < 4 or word[-1] != "n":
        return None
    full = word + "g" if word[-2] == "i" else word[:-1] + "ing"
    if word[-2] in "aeou" or vocabulary.counts.get(full, 0) < vocabulary.counts.get(word, 0):
        return None
    return full if full in vocabulary.standard else None


def restore_s(word: str, vocabulary: Vocabulary) -> str | None:
    """`songz` gives songs."""
    if len(word) < 5 or word[-1] != "z" or word[:-1] not in vocabulary.standard:
        return None
    return word[:-1] + "s" if word[:-1] + "s" in vocabulary.standard else None


def correct_typo(word: str, vocabulary: Vocabulary) -> str | None:
    """A frequent word that differs by one slip: `freinds`, `adress`, `apperently`."""
    if len(word) < 6:
        return None
    least = max(_COMMON, 50 * vocabulary.counts.get(word, 0))
    found = _most_frequent(_slips(word), vocabulary, least)
    return found if found in vocabulary.standard else None


def _slips(word: str) -> Iterator[str]:
    """The words with two letters swapped, a letter doubled or undoubled, or a vowel put in."""
    for index in range(1, len(word)):
        head, letter, tail = word[:index], word[index], word[index + 1 :]
        yield head + tail[:1] + letter + tail[1:]
        yield head + letter + letter + tail
        if letter == head[-1]:
            yield head + tail
        for vowel in "aeiou":
            yield head + vowel + letter + tail


def _most_frequent(words: Iterator[str], vocabulary: Vocabulary, least: int) -> str | None:
    counts = vocabulary.counts
    best = max(filter(counts.__contains__, words), key=counts.__getitem__, default=None)
    return best if best and counts[best] >= least else None

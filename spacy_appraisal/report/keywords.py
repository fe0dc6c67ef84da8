"""The words of a post that say what it is about, for finding causes and typical posts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from spacy.lang.en.stop_words import STOP_WORDS

from spacy_appraisal.core.subject_vectors import packaged_vectors
from spacy_appraisal.core.word_lists import word_list

_NOT_WORDS = r"https?://\S+|www\.\S+|@\w+"
_WORD = re.compile(rf"{_NOT_WORDS}|\b([a-z]{{3,30}}\d{{0,2}})\b", re.IGNORECASE)
_PROSE_WORD = re.compile(rf"#\w+|{_WORD.pattern}", re.IGNORECASE)
_PHRASE_SHARE = 0.5

_STOP_WORDS = STOP_WORDS - {"down", "call", "empty", "full", "name", "show", "top"}
# A rise in these has the calendar, the mood or the manners of the day as its cause.
_EMPTY_LISTS = "themes.time", "themes.empty", "themes.verdict", "report.chatter"
_EMPTY = frozenset().union(*map(word_list, _EMPTY_LISTS))


@lru_cache(maxsize=50_000)
def key_of(word: str) -> str:
    """The root that a word's forms share, as `cancel` for "Cancelled"; empty for a stop word."""
    word = word.lower()
    if word in _STOP_WORDS or word in _EMPTY or not word.isascii() or not word:
        return ""
    root = packaged_vectors().roots[word]
    return "" if root in _EMPTY else root


def keys_in(text: str, *, hashtags: bool = True) -> set[str]:
    """The keys of a text's words, without links and handles."""
    keys = set(map(key_of, (_WORD if hashtags else _PROSE_WORD).findall(text)))
    keys.discard("")
    return keys


def places_of(key: str, text: str) -> Iterator[tuple[int, int]]:
    """Where a key's words stand in a text."""
    return (word.span() for word in _WORD.finditer(text) if word[1] and key_of(word[1]) == key)


def usual_wording(key: str, texts: Sequence[str]) -> str:
    """How the texts mostly write a key, with the word next to it if half of them have that too."""
    forms: Counter[str] = Counter()
    phrases: Counter[str] = Counter()
    for text in texts:
        for start, end in islice(places_of(key, text), 1):
            forms[text[start:end]] += 1
            before = re.search(r"(?<![\w@#/'’])\w+ $", text[max(start - 32, 0) : start])
            after = re.match(r" \w+", text[end : end + 32])
            if before and key_of(before[0].strip()):
                phrases[before[0] + text[start:end]] += 1
            if after and key_of(after[0].strip()):
                phrases[text[start:end] + after[0]] += 1
    phrase, count = _commonest(phrases)
    return phrase if count >= _PHRASE_SHARE * len(texts) else _commonest(forms)[0] or key


def _commonest(spellings: Counter[str]) -> tuple[str, int]:
    """The commonest wording in any letter case, as it is most often written."""
    folded: Counter[str] = Counter()
    for spelling, count in spellings.items():
        folded[spelling.lower()] += count
    if not folded:
        return "", 0
    ((wording, count),) = folded.most_common(1)
    return next(each for each, _ in spellings.most_common() if each.lower() == wording), count

"""Quicker ways to the lexical attributes that spaCy computes for each new word.

Posts hold three new words each (names, handles, URLs), and spaCy calls some twenty Python
functions on every one, which takes longer than splitting the post.
"""

from collections.abc import Callable
from operator import itemgetter
from types import FunctionType
from typing import Any

from spacy.lang import lex_attrs
from spacy.lang.en import lex_attrs as english
from spacy.vocab import Vocab

_Getter = Callable[[str], Any]

_NUMBER_WORDS = frozenset(english._num_words + english._ordinal_words)
_BRACKETS_AND_QUOTES = [*"()[]{}<>\"'`«»‘’‚‛“”„‟‹›❮❯", "''", "``"]


def _like_num(text: str) -> bool:
    """Asks spaCy, which searches its lists word by word, only if the answer can be yes."""
    bare = text.lstrip("+-±~").replace(",", "").replace(".", "")
    return (bare[:1].isdigit() or bare.lower() in _NUMBER_WORDS) and english.like_num(text)


def _like_url(text: str) -> bool:
    return ("." in text or "/" in text) and lex_attrs.like_url(text)


def _as_set(getter: _Getter) -> _Getter:
    """A look-up in place of a getter that is true only of some brackets and quotes."""
    return frozenset(filter(getter, _BRACKETS_AND_QUOTES)).__contains__


_EQUIVALENTS: dict[_Getter, _Getter] = {
    lex_attrs.lower: str.lower,
    lex_attrs.prefix: itemgetter(0),
    lex_attrs.suffix: itemgetter(slice(-3, None)),
    lex_attrs.is_alpha: str.isalpha,
    lex_attrs.is_ascii: str.isascii,
    lex_attrs.is_digit: str.isdigit,
    lex_attrs.is_lower: str.islower,
    lex_attrs.is_space: str.isspace,
    lex_attrs.is_title: str.istitle,
    lex_attrs.is_upper: str.isupper,
    lex_attrs.is_bracket: _as_set(lex_attrs.is_bracket),
    lex_attrs.is_quote: _as_set(lex_attrs.is_quote),
    lex_attrs.is_left_punct: _as_set(lex_attrs.is_left_punct),
    lex_attrs.is_right_punct: _as_set(lex_attrs.is_right_punct),
    lex_attrs.like_url: _like_url,
    english.like_num: _like_num,
}


def use_quick_getters(vocab: Vocab) -> None:
    """Swap spaCy's own getters in this vocabulary for equivalents. Any others stay."""
    getters = vocab.lex_attr_getters  # type: ignore[attr-defined]
    for attribute, getter in getters.items():
        if isinstance(getter, FunctionType):
            getters[attribute] = _EQUIVALENTS.get(getter, getter)

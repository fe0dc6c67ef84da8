"""Quicker ways to the lexical attributes that spaCy computes for each new word.

Posts hold three new words each (names, handles, URLs), and spaCy calls some twenty Python
functions on every one, which takes longer than splitting the post.
"""

import re
import string
from collections.abc import Callable
from operator import itemgetter
from types import FunctionType
from typing import Any, Final

from spacy.attrs import LANG
from spacy.lang import lex_attrs
from spacy.lang.en import lex_attrs as english
from spacy.vocab import Vocab

_Getter = Callable[[str], Any]

_BRACKETS_AND_QUOTES: Final = [*"()[]{}<>\"'`«»‘’‚‛“”„‟‹›❮❯", "''", "``"]
_SHAPES: Final = bytes.maketrans(
    (string.ascii_lowercase + string.ascii_uppercase + string.digits).encode(),
    b"x" * 26 + b"X" * 26 + b"d" * 10,
)
_REPEATED_MARK: Final = re.compile(r"([^A-Za-z0-9])\1{4}")
_LONGEST_SHAPE: Final = 99
_NUMBERS: Final = (
    "zero one two three four five six ten eight twenty hundred thousand million 1st 3rd 4th"
)
_NUMBER_ENDINGS: Final = frozenset(word[-2:] for word in _NUMBERS.split())


def _shape(text: str) -> str:
    """spaCy goes letter by letter, and keeps at most four of a kind in a row."""
    if len(text) > _LONGEST_SHAPE or not text.isascii() or _REPEATED_MARK.search(text):
        return lex_attrs.word_shape(text)
    shape = text.encode().translate(_SHAPES).decode()
    for run in ("xxxxx", "XXXXX", "ddddd"):
        while run in shape:
            shape = shape.replace(run, run[1:])
    return shape


def _like_num(text: str) -> bool:
    """Asks spaCy, which searches its lists word by word, only if the answer can be yes."""
    bare = text.replace(",", "").replace(".", "")
    may_be = bare[-1:].isdigit() or bare[-2:].lower() in _NUMBER_ENDINGS
    return may_be and text[0] not in "@#" and english.like_num(text)


def _like_email(text: str) -> bool:
    return "@" in text and lex_attrs.like_email(text)


def _is_punct(text: str) -> bool:
    return not text[-1].isalnum() and lex_attrs.is_punct(text)


def _is_currency(text: str) -> bool:
    return not text[-1].isalnum() and lex_attrs.is_currency(text)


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
    lex_attrs.like_email: _like_email,
    lex_attrs.is_punct: _is_punct,
    lex_attrs.is_currency: _is_currency,
    lex_attrs.word_shape: _shape,
    english.like_num: _like_num,
}


def use_quick_getters(vocab: Vocab) -> None:
    """Swap spaCy's own getters in this vocabulary for equivalents. Any others stay."""
    getters = vocab.lex_attr_getters  # type: ignore[attr-defined]
    for attribute, getter in getters.items():
        if isinstance(getter, FunctionType):
            getters[attribute] = _EQUIVALENTS.get(getter, getter)
    # A string without fields formats as itself, whatever it is given.
    getters[LANG] = vocab.lang.format

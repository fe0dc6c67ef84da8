"""Splits text into tokens, and tells their kinds."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Final

from spacy_appraisal.core.caching import ColumnCache
from spacy_appraisal.text.characters import plain

# Kinds of token.
WORD: Final = "word"
NUMBER: Final = "number"
PUNCT: Final = "punct"
HASHTAG: Final = "hashtag"
MENTION: Final = "mention"
URL: Final = "url"
EMAIL: Final = "email"
EMOJI: Final = "emoji"
EMOTICON: Final = "emoticon"
BREAK: Final = "break"
SPACE: Final = "space"
MARKUP: Final = "markup"

Piece = tuple[str, str, str, bool]
"""A token as written, the same in plain characters, its kind, and whether it ends its chunk."""

_LONE_SPACE = re.compile(r"(?<=\S) ")
_STRETCH = re.compile(r"\S+|\s+")

# `\w` leaves out combining marks, which many scripts need, and takes in one emoji.
_MARKS = r"\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0eff\u3099\u309a"
_LETTER = rf"(?:[^\W_ℹ]|[{_MARKS}])"
_PICTURE = (
    r"[©®‼⁉™ℹ↔-↙↩↪⌚⌛⌨⏏⏩-⏺Ⓜ▪▫▶◀◻-◾☀-➿⤴⤵⬅-⬇⬛⬜⭐⭕〰〽㊗㊙\U0001f000-\U0001faff]"
    r"[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
)
# A URL ends before the punctuation after it, but keeps a bracket that it opened.
_URL_TAIL = r"""(?:(?:[^\s<>()"“”…\u2190-\u2bff\U0001f000-\U0001faff]|\(\w{1,40}\))*
    (?:[\w/=\#&%+~-]|\(\w{1,40}\)))?"""
_CLITIC = r"(?:n't|'(?:s|m|d|ll|re|ve))(?![^\W_])"

# The first that matches wins. A repeat that can fail later is bounded, to keep time linear.
_PATTERNS = {
    URL: rf"""
        (?:https?://|www\.(?=\w)){_URL_TAIL}
        | (?:[a-z\d][a-z\d-]{{0,40}}\.){{1,3}}
          (?-i:(?:com|org|net|edu|gov|io|co\.uk|ly)\b(?!')|[a-z]{{2}}(?=/\w))(?:/{_URL_TAIL})?""",
    EMAIL: r"\w[\w.+-]{0,63}@(?:[a-z\d-]{1,63}\.){1,4}[a-z]{2,24}\b",
    MENTION: r"@(?a:\w+)",
    HASHTAG: rf"\#(?=[\d_]{{0,20}}[^\W\d_])(?:{_LETTER}|_|'(?=t\b))+",
    EMOJI: rf"""
        [\U0001f1e6-\U0001f1ff]{{2}} | [\d\#*]\ufe0f?\u20e3
        | {_PICTURE}(?:\u200d{_PICTURE})*\u200d?""",
    EMOTICON: r"""
        >?[:;=]['"]?[-^]?(?:\)+|\(+(?!\w)) | ^:-?\(+
        | [:;=]'?-?(?:d+|p+|o+|/+|\\+|\|+|\]+|\[+|\*+)(?![\w/\\])
        | </?3+(?![\d%]|[.,]\d|[a-z]{2})
        | \^[_.-]{0,20}\^+ | -(?:_{1,20}|\.)- | >[_.]{1,20}[<>] | <[_.]{1,20}< | ¯\\_\(ツ\)_/¯
        | (?:t_{1,20}t|;_{1,20};|o[_.]o|0_0|\*[_-]\*|\._\.|u_u|x_x|@_@|\\o/|xd+)(?!\w)
        | ^(?:\({1,9}-?[:;=]|\){1,9}-?'?:|(?-i:D:)|:[3sc$@x]|[8b]-\))(?=[.,!?]?$)""",
    BREAK: r"[^\S\n\r\u2028\u2029]*[\n\r\u2028\u2029]\s*",
    SPACE: r"\s+",
    NUMBER: r"\d+(?:[.,:/]\d+)+ | \d+(?![^\W_])",
    WORD: rf"""
        (?:(?<={_LETTER})|^){_CLITIC}
        | (?:[a-z]\.){{2,8}}(?![^\W_]) | (?:[a-z]\.){{1,7}}[a-z](?![^\W_]|')
        | (?:mrs?|dr|prof|vs|jr|sr|(?-i:St|Ms|Mt))\.(?!\.)
        | (?:w/o|b/c|s/o|j/k|^/s)\b | w/ | [a-z]{{1,2}}&[a-z]\b
        | (?<!\*)[a-z]{{1,12}}(?:\*{{1,8}}[a-z]{{1,12}}){{1,3}}
        | (?<!\*)[a-z]{{1,3}}\*{{2,8}}(?!\*)
        | (?:[b-df-hj-np-tv-z]{{1,2}}![a-z]{{1,6}} | [a-z]{{0,5}}a\$\$[a-z]{{0,6}})(?![\w$])
        | {_LETTER}(?:(?!{_CLITIC})(?:{_LETTER}|['_](?={_LETTER})))*""",
    PUNCT: r"[!?]+ | [.…]+ | (?P<mark>[-*_~=+,$])(?P=mark)* | .\ufe0f?",
}
# A shortcut past the patterns above, for the chunks that are most often new to the cache.
_COMMON = re.compile(
    r"""(?P<opening>["(](?=[A-Za-z]{2}))?
        (?: (?P<word>(?![xX][dD]|(?i:mrs?|dr|prof|vs|jr|sr|st|ms|mt)\.)[A-Za-z]{2,})
          | (?P<mention>@\w+) | (?P<hashtag>\#[A-Za-z]\w*) | (?P<url>https?://[\w./]*\w)
          | (?P<number>\d+) )
        (?:[,:")]|\.+|[!?]+)?""",
    re.ASCII | re.VERBOSE,
)


@cache
def _scanner() -> re.Pattern[str]:
    groups = (f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items())
    return re.compile("|".join(groups), re.VERBOSE | re.IGNORECASE | re.DOTALL)


def split_chunks(text: str) -> list[str]:
    """The text, cut at each space that spaCy counts as the end of the token before it.

    A chunk is read without its neighbours, so the work on it can be kept for the next post.
    """
    if text.isprintable() and "  " not in text and text[:1] != " ":
        return text.split(" ")
    return _LONE_SPACE.split(text)


def _scan(chunk: str) -> Sequence[Piece]:
    if common := _COMMON.fullmatch(chunk):
        kind = common.lastgroup or ""
        text = common[kind]
        if text == chunk:
            return ((text, text, kind, True),)
        opening, marks = common["opening"], chunk[common.end(kind) :]
        pieces = (opening, opening, PUNCT, False), (text, text, kind, not marks)
        return (*pieces, (marks, marks, PUNCT, True))[not opening : 2 + bool(marks)]
    stretches = _STRETCH.findall(chunk)
    if len(stretches) == 1:
        return match_patterns(chunk)
    found = [piece for stretch in stretches for piece in scan(stretch)]
    return [(*piece[:3], False) for piece in found[:-1]] + found[-1:]


def match_patterns(stretch: str) -> list[Piece]:
    """The tokens of a stretch that is all white space, or has none."""
    pieces: list[Piece] = []
    if stretch.isascii() and "&" not in stretch and "`" not in stretch:
        for match in _scanner().finditer(stretch):
            pieces.append((match[0], match[0], match.lastgroup or "", match.end() == len(stretch)))
        return pieces
    text, offsets = plain(stretch)
    offsets[0] = 0
    for match in _scanner().finditer(text):
        start, end = match.span()
        written = stretch[offsets[start] : offsets[end]]
        pieces.append((written, match[0], match.lastgroup or "", end == len(text)))
    return pieces or [(stretch, "", SPACE, True)]


_PIECES = ColumnCache(_scan, width=4)

scan: Callable[[str], Iterable[Piece]] = _PIECES.rows
"""The tokens of a chunk, which cover it exactly: `isn’t😡` gives is, n’t and 😡."""


def tokens_and_spaces(chunks: Sequence[str]) -> tuple[Sequence[str], Sequence[bool]]:
    """The tokens of a result of `split_chunks`, and whether a space follows each."""
    written, _, _, spaces = _PIECES.columns(chunks)
    return written, (*spaces[:-1], False) if chunks[-1] else spaces

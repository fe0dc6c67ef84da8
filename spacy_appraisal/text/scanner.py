"""Splits text into tokens, and tells their kinds."""

import re
from functools import cache
from sys import intern
from typing import Final

from spacy_appraisal.core.caching import WordCache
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

_LONE_SPACE: Final = re.compile(r"(?<=\S) ")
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
KINDS: Final = tuple(_PATTERNS)
# A shortcut past the patterns above, for chunks that would seldom be found in a cache.
_COMMON: Final = re.compile(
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


class Tokens:
    """A text's tokens, which cover it exactly, as parallel lists.

    written: Each token as it stands in the text.
    plain: The same in plain characters.
    spaces: Whether a space follows it.
    """

    def __init__(self) -> None:
        self.written: list[str] = []
        self.plain: list[str] = []
        self.kinds: list[str] = []
        self.spaces: list[bool] = []

    def add(self, written: str, plain: str, kind: str, spaced: bool) -> None:
        """Append one token."""
        self.written.append(written)
        self.plain.append(plain)
        self.kinds.append(kind)
        self.spaces.append(spaced)

    def add_text(self, text: str) -> None:
        """Append the tokens of a text: `isn’t😡` gives is, n’t and 😡."""
        # Cut at each space that spaCy counts as the end of the token before it.
        simple = text.isprintable() and "  " not in text and not text.startswith(" ")
        chunks: list[str] = text.split(" ") if simple else _LONE_SPACE.split(text)
        for chunk in chunks:
            if chunk.isalpha() and chunk.isascii() and chunk[0] not in "xX":
                self.add(chunk, chunk, WORD, True)
            elif chunk:
                self.add_chunk(chunk)
        if chunks[-1]:
            self.spaces[-1] = False

    def add_chunk(self, chunk: str) -> None:
        """Append the tokens of what stands before a space."""
        common = _COMMON.fullmatch(chunk)
        if common is None:
            for written, letters, kind, spaced in _PIECES[chunk]:
                self.add(written, letters, kind, spaced)
            return
        kind = _kind(common)
        start, end = common.span(kind)
        text, marks = chunk[start:end], chunk[end:]
        if start:
            self.add(chunk[0], chunk[0], PUNCT, False)
        self.add(text, text, kind, not marks)
        if marks:
            self.add(marks, marks, PUNCT, True)


def _kind(match: re.Match[str]) -> str:
    return intern(match.lastgroup or "")


def scan(text: str) -> Tokens:
    """The tokens of a text."""
    tokens = Tokens()
    tokens.add_text(text)
    return tokens


def _pieces(chunk: str) -> tuple[Piece, ...]:
    """A chunk is read without its neighbours, so the work on it can be kept for the next post."""
    stretches: list[str] = _STRETCH.findall(chunk)
    if len(stretches) == 1:
        return tuple(match_patterns(chunk))
    tokens = Tokens()
    for stretch in stretches:
        tokens.add_chunk(stretch)
    spaces = [False] * (len(tokens.kinds) - 1) + [True]
    return tuple(zip(tokens.written, tokens.plain, tokens.kinds, spaces, strict=True))


def match_patterns(stretch: str) -> list[Piece]:
    """The tokens of a stretch that is all white space, or has none."""
    pieces: list[Piece] = []
    if stretch.isascii() and "&" not in stretch and "`" not in stretch:
        for match in _scanner().finditer(stretch):
            pieces.append((match[0], match[0], _kind(match), match.end() == len(stretch)))
        return pieces
    text, offsets = plain(stretch)
    offsets[0] = 0
    for match in _scanner().finditer(text):
        start, end = match.span()
        written = stretch[offsets[start] : offsets[end]]
        pieces.append((written, match[0], _kind(match), end == len(text)))
    return pieces or [(stretch, "", SPACE, True)]


_PIECES: Final[WordCache[str, tuple[Piece, ...]]] = WordCache(_pieces)

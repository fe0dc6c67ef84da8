"""Plain characters for HTML entities, styled letters, curly apostrophes and invisible marks."""

import html
import re
import unicodedata
from functools import lru_cache

_UNUSUAL = re.compile(r"&(?:amp;)?(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]{2,8});|[^\0-_a-\x7f]")
_STYLED_NAME = re.compile(r"(?:LETTER SMALL CAPITAL|(?:CIRCLED|SQUARED) LATIN \w+ LETTER) (\w)$")
_APOSTROPHES = "’‘´`ʼ′＇"
_LETTER_EMOJI = "ℹⓂ🅰🅱🅾🅿"
_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"
_JOINER = "\u200d"


def plain(text: str) -> tuple[str, list[int]]:
    """The text in plain characters, and for each of them, and the end, its offset in `text`.

    `don&#39;t`, `don’t` and `𝐝𝐨𝐧'𝐭` all give `don't`.
    """
    characters: list[str] = []
    offsets: list[int] = []
    position = 0
    for match in _UNUSUAL.finditer(text):
        start, end = match.span()
        found = match[0] if end - start == 1 else _entity(match[0])
        if len(found) > 1:
            continue
        characters += text[position:start]
        offsets += range(position, start)
        position = end
        if found == _JOINER and characters and unicodedata.category(characters[-1])[0] in "SMC":
            replacement = found  # It joins emoji.
        else:
            replacement = _plain_character(found) if found else ""
        if replacement:
            characters += replacement
            offsets += [start] * len(replacement)
    offsets += range(position, len(text) + 1)
    return "".join(characters) + text[position:], offsets


def _entity(text: str) -> str:
    """The character that an entity names, also if it was escaped twice (`&amp;lt;`)."""
    return html.unescape(html.unescape(text))


@lru_cache(maxsize=8_192)
def _plain_character(character: str) -> str:
    if character in _APOSTROPHES:
        return "'"
    # Tag characters are invisible too, but they spell the flags of regions.
    if unicodedata.category(character) == "Cf" and character < "\U000e0000":
        return ""
    if character in _LETTER_EMOJI or character.isspace():
        return character
    folded = unicodedata.normalize("NFKC", character)
    if character in _LIGATURES:
        return folded
    if len(folded) == 1 and folded.isascii() and unicodedata.category(character) != "No":
        return folded
    styled = _STYLED_NAME.search(unicodedata.name(character, ""))
    return styled[1].lower() if styled else character

"""The standard forms of emoji, emoticons and punctuation, and the style of a word's letters."""

import re
from typing import Final

from spacy_appraisal.text.words import CAPITALS, ELONGATED, TITLE

_EMOJI_VARIANT: Final = re.compile(
    "\u200d[♀♂]|(?<=.)[\U0001f3fb-\U0001f3ff]|[\ufe0e\ufe0f]|\u200d$"
)
_NOSE: Final = re.compile(r"(?<=[:;='])[-^](?=.)|(?<=[()])-(?=[:;='])")
_REPEAT: Final = re.compile(r"([^^])\1+")
_MARKS: Final = {"“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "–": "—", "--": "—", "。": "."}


def letter_style(text: str) -> int:
    """`CAPITALS` for `BAD`, and `TITLE` for `Bad` and `I`."""
    if len(text) > 1 and text.isupper():
        return CAPITALS
    return TITLE if text[:1].isupper() else 0


def emoji_form(text: str) -> tuple[str, int]:
    """The emoji without skin tone, gender sign or variation selector."""
    return _EMOJI_VARIANT.sub("", text), 0


def emoticon_form(text: str) -> tuple[str, int]:
    """`:-DDD` gives `:d`, elongated."""
    noseless = _NOSE.sub("", text.lower())
    form = _REPEAT.sub(r"\1", noseless)
    return form, ELONGATED if form != noseless else 0


def punctuation_form(text: str) -> tuple[str, int]:
    """`!!!` gives `!` and `!?!` gives `?!`, both elongated; `..` and `…` give `...`."""
    text = text.replace("…", "...")
    if text[0] == "." and len(text) > 1:
        form = "..."
    elif "!" in text and "?" in text:
        form = "?!"
    else:
        form = _MARKS.get(text[:2], text[0])
    return form, ELONGATED if len(text.rstrip("\ufe0f")) > len(form) + (form == "—") else 0

"""Which cells can be analysed, and why the others cannot."""

import re
from enum import Enum
from typing import Any

from spacy_appraisal.errors import MAX_LENGTH
from spacy_appraisal.tables.cells import as_text

MAX_DOCUMENT_LENGTH = 10_000_000

_SURROGATE = re.compile("[\ud800-\udfff]")


class Skipped(Enum):
    """Why a row has no labels."""

    EMPTY = "empty text"
    TOO_LONG = f"text over {MAX_LENGTH:,} characters"
    TOO_LONG_A_DOCUMENT = f"text over {MAX_DOCUMENT_LENGTH:,} characters"
    NOT_ENGLISH = "not English"
    NOT_TEXT = "a list or record, not text"


def without_surrogates(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which spaCy cannot store. Offsets stay."""
    return _SURROGATE.sub("\ufffd", text)


def post_text(value: Any, *, in_parts: bool = False) -> str | Skipped:
    """The text to give a pipeline for a cell, or the reason that there is none.

    in_parts: Whether a text over a post's limit can be read part by part.
    """
    if isinstance(value, list | tuple | dict):
        return Skipped.NOT_TEXT
    text = as_text(value)
    if not text or text.isspace():
        return Skipped.EMPTY
    if len(text) > (MAX_DOCUMENT_LENGTH if in_parts else MAX_LENGTH):
        return Skipped.TOO_LONG_A_DOCUMENT if in_parts else Skipped.TOO_LONG
    return without_surrogates(text)

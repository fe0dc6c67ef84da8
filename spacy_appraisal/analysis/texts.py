"""Which cells can be analysed, and why the others cannot."""

import re
from enum import Enum
from typing import Any

from spacy_appraisal.analysis.shapes import is_deleted
from spacy_appraisal.errors import MAX_LENGTH
from spacy_appraisal.tables.cells import as_text
from spacy_appraisal.tables.documents import Unreadable
from spacy_appraisal.tables.table import MAX_CELL_LENGTH

ANALYSED_TEXT = "analysed_text"
"""The column for a text that is made of several fields, in which targets have their offsets."""

_SURROGATE = re.compile("[\ud800-\udfff]")


class Skipped(Enum):
    """Why a row has no labels."""

    EMPTY = "empty text"
    DELETED = "deleted or removed"
    HEADER = "a survey's header row"
    UNREADABLE = "unreadable file"
    TOO_LONG = f"text over {MAX_LENGTH:,} characters"
    TOO_LONG_A_DOCUMENT = f"text over {MAX_CELL_LENGTH:,} characters"
    NOT_ENGLISH = "not English"
    NOT_TEXT = "a list or record, not text"


def without_surrogates(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which spaCy cannot store. Offsets stay."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def post_text(value: Any, *, in_parts: bool = False) -> str | Skipped:
    """The text to give a pipeline for a cell, or the reason that there is none.

    in_parts: Whether a text over a post's limit can be read part by part.
    """
    if isinstance(value, Skipped):
        return value
    if isinstance(value, (list, tuple, dict)):
        return Skipped.NOT_TEXT
    text = as_text(value)
    if not text or text.isspace():
        return Skipped.UNREADABLE if isinstance(text, Unreadable) else Skipped.EMPTY
    if is_deleted(text):
        return Skipped.DELETED
    if len(text) > (MAX_CELL_LENGTH if in_parts else MAX_LENGTH):
        return Skipped.TOO_LONG_A_DOCUMENT if in_parts else Skipped.TOO_LONG
    return without_surrogates(text)

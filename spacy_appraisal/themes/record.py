"""The theme matcher's record: each theme of a post, with the words that show it."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.core import storage
from spacy_appraisal.themes.wording import WordRange

COMPONENT = "theme_matcher"


class ThemeHit(NamedTuple):
    """A theme that a post has. The record lists these, the main one first.

    score: How well it fits the whole post; higher is better.
    side: How the writer feels about it, as a value of `SIDES`; None if nothing has judged that.
    evidence: The words that show it, in text order.
    """

    name: str
    score: float
    side: int | None
    evidence: Sequence[WordRange]


def hits_of(doc: Doc) -> list[ThemeHit] | None:
    """A Doc's record; None if no codebook has been applied."""
    record = storage.stored(doc, COMPONENT)
    return None if record is None else [tuple.__new__(ThemeHit, hit) for hit in record]

"""A text that is too long for one Doc: its parts, and their results put together."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from spacy_appraisal.errors import MAX_LENGTH
from spacy_appraisal.tables.table import Row

# About a long review, which is the most that the classifier has learnt a verdict from.
_PART_LENGTH = 4_000
# Where a part may end, best first: after a paragraph, a line's last sentence, a sentence, a word.
_BREAKS = [
    re.compile(pattern)
    for pattern in (
        r"\n[^\S\n]{0,80}\n|\r\r|\u2029",
        r"[.!?][\"'”’)]?[^\S\n]{0,80}\n",
        r"[.!?][\"'”’)]?\s(?=[\"“]?[A-Z])",
        r"\s",
    )
]


class Part(NamedTuple):
    """Whole paragraphs of a long text.

    start, end: Character offsets in the whole.
    record: What was read from the part's Doc, with offsets in the part.
    """

    start: int
    end: int
    record: Any


Join = Callable[[str, Sequence[Part]], Any]
"""Makes one record of a long text and its parts' records."""


def part_ends(text: str) -> list[int] | None:
    """Where each part ends; None if more than a post's length passes without white space."""
    ends = []
    start = 0
    while len(text) - start > _PART_LENGTH:
        # A near break of a worse kind beats a far one, and keeps the search linear.
        found = (
            pattern.search(text, start + _PART_LENGTH, start + reach)
            for reach in (4 * _PART_LENGTH, MAX_LENGTH)
            for pattern in _BREAKS
            if pattern is not _BREAKS[-1] or len(text) - start > reach
        )
        if (match := next(filter(None, found), None)) is None:
            break
        start = match.end()
        ends.append(start)
    if len(text) - start > MAX_LENGTH:
        return None
    return ends if start == len(text) else [*ends, len(text)]


def mean(parts: Sequence[Part], value_of: Callable[[Any], float]) -> float:
    """The mean of a value of the parts' records, in which each part counts by its length."""
    total = sum(value_of(part.record) * (part.end - part.start) for part in parts)
    return total / sum(part.end - part.start for part in parts)


def commonest(parts: Sequence[Part], label_of: Callable[[Any], str | None]) -> str | None:
    """The label that covers most of the text; None if no part has one."""
    lengths: Counter[str] = Counter()
    for part in parts:
        if (label := label_of(part.record)) is not None:
            lengths[label] += part.end - part.start
    return max(lengths, key=lengths.__getitem__, default=None)


def moved(row: Row, offset: int) -> Row:
    """A span's row with its `start` and `end`, if it has them, counted in the whole text."""
    return row | {name: row[name] + offset for name in ("start", "end") if name in row}

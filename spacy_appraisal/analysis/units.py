"""Cutting a text into the paragraphs, lines or sentences that become rows."""

import re
from collections.abc import Iterator
from itertools import pairwise

from spacy_appraisal.analysis.parts import part_ends
from spacy_appraisal.errors import MAX_LENGTH
from spacy_appraisal.tables.table import Unit
from spacy_appraisal.tagging.sentences import sentence_starts
from spacy_appraisal.text.normalizer import packaged_normalizer
from spacy_appraisal.text.words import BREAK, Words

_LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
_SEPARATORS = {
    Unit.paragraph: re.compile(rf"{_LINE_END}[^\S\r\n]*{_LINE_END}|\u2029|</p>"),
    Unit.line: re.compile(_LINE_END),
}
_SPACE = re.compile(r"\s")


def unit_spans(text: str, unit: Unit) -> Iterator[tuple[int, int]]:
    """The start and end of each unit. Together they hold all of the text but its white space."""
    if unit is Unit.sentence:
        cuts = _sentence_cuts(text)
    else:
        cuts = (match.end() for match in _SEPARATORS[unit].finditer(text))
    for start, end in pairwise([0, *cuts, len(text)]):
        if piece := text[start:end].lstrip():
            yield end - len(piece), end - len(piece) + len(piece.rstrip())


def _sentence_cuts(text: str) -> Iterator[int]:
    """The pipeline's own sentences, found without running it."""
    ends = [len(text)] if len(text) <= MAX_LENGTH else part_ends(text) or []
    for offset, end in pairwise([0, *ends]):
        part = text[offset:end]
        words = Words(*packaged_normalizer()(part)[:5])
        for index in sentence_starts(words)[1:]:
            # Markup between two sentences closes the first or, after a space, opens the second.
            after, start = words.ends[index - 1], words.starts[index]
            if words.kinds[index - 1] == BREAK:
                yield offset + min(after, start)
            else:
                yield offset + (
                    space.end() if (space := _SPACE.search(part, after, start)) else start
                )
        yield end

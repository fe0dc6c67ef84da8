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
        words = packaged_normalizer().words(part)
        for index in sentence_starts(words)[1:]:
            yield offset + _cut_before(part, words, index)
        yield end


def _cut_before(text: str, words: Words, index: int) -> int:
    """Markup between sentences opens the second if it follows a space or starts the line: `> `."""
    start = words.starts[index]
    if words.kinds[index - 1] != BREAK:
        space = _SPACE.search(text, words.ends[index - 1], start)
        return space.end() if space else start
    last = index - 1
    while last and words.kinds[last] == BREAK:
        last -= 1
    return text.rfind("\n", words.ends[last], start) + 1 or min(words.ends[index - 1], start)

"""Users' text made fit to show: cleaned, shortened, and cut into highlighted pieces."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_appraisal.report.records import Opinion, Record

LABEL_LENGTH = 60
QUOTE_LENGTH = 200

# Control codes, marks that reorder the text around them, and lone surrogates.
_UNSHOWABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def showable(text: str) -> str:
    """The text with U+FFFD for each character that a page cannot hold. Offsets stay."""
    return _UNSHOWABLE.sub("\ufffd", text)


def short(text: str, length: int = LABEL_LENGTH) -> str:
    """The text on one line. A long one loses its middle, since ids and paths differ at the end."""
    text = showable(" ".join(text.split()))
    tail = length // 3
    return text if len(text) <= length else f"{text[: length - tail - 1]}…{text[-tail:]}"


class Highlight(NamedTuple):
    """Characters to mark.

    kind: `target`, `attitude`, `modifier` or `cue`.
    score: An attitude's score, or that of a cue's target.
    title: What the span is, in words.
    """

    start: int
    end: int
    kind: str
    score: float
    title: str = ""


class Piece(NamedTuple):
    """A run of text that is marked in one way. `closes` says that its highlight ends with it."""

    text: str
    is_target: bool = False
    highlight: Highlight | None = None
    closes: bool = False


class Passage(NamedTuple):
    """A post or a part of one, with highlights whose offsets are in this text."""

    text: str
    highlights: Sequence[Highlight]

    def pieces(self) -> list[Piece]:
        """The whole text in order, cut wherever a highlight starts or ends."""
        cuts = sorted({0, len(self.text)}.union(*(mark[:2] for mark in self.highlights)))
        indices = {cut: index for index, cut in enumerate(cuts)}
        targets: set[int] = set()
        marks: dict[int, Highlight] = {}
        for mark in self.highlights:
            for start in cuts[indices[mark.start] : indices[mark.end]]:
                if mark.kind == "target":
                    targets.add(start)
                else:
                    marks.setdefault(start, mark)
        return [
            Piece(
                self.text[start:end],
                start in targets,
                marks.get(start),
                start in marks and marks[start] is not marks.get(end),
            )
            for start, end in pairwise(cuts)
        ]


def passage_of(record: Record, length: int | None = None) -> Passage:
    """A post with all its spans; of a long one, `length` characters round its strongest span."""
    highlights = _highlights(record, record.opinions or (), range(len(record.evidence)))
    strongest = max(highlights, key=lambda mark: abs(mark.score), default=None)
    focus = (strongest.start + strongest.end) // 2 if strongest else 0
    return _excerpt(record.text, highlights, focus, length or len(record.text))


def quote_of(record: Record, opinion: Opinion) -> Passage:
    """The words round a target, with only the evidence for that opinion marked."""
    modifiers = {other for index in opinion.evidence for other in record.evidence[index].modifiers}
    highlights = _highlights(record, [opinion], sorted({*opinion.evidence, *modifiers}))
    start, end = min(mark.start for mark in highlights), max(mark.end for mark in highlights)
    focus = (start + end) // 2 if end - start < QUOTE_LENGTH else opinion.start
    return _excerpt(record.text, highlights, focus, QUOTE_LENGTH)


def _highlights(
    record: Record, opinions: Sequence[Opinion], indices: Iterable[int]
) -> list[Highlight]:
    """Where two overlap, the earlier in this list shows."""
    spans = [record.evidence[index] for index in indices]
    return [
        *(
            Highlight(
                span.start,
                span.end,
                "attitude" if span.is_attitude else "modifier",
                span.score,
                f"{span.label.lower()}: {span.category}",
            )
            for span in spans
        ),
        *(
            Highlight(cue.start, cue.end, "cue", opinion.score, "implied opinion")
            for opinion in opinions
            for cue in opinion.cues
        ),
        *(Highlight(opinion.start, opinion.end, "target", opinion.score) for opinion in opinions),
    ]


def _excerpt(text: str, highlights: list[Highlight], focus: int, length: int) -> Passage:
    start = max(0, min(focus - length // 2, len(text) - length))
    end = min(len(text), start + length)
    # A cut falls between words where there is a space nearby.
    slack = length // 10
    if start and (space := text.find(" ", start, start + slack)) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", end - slack, end)) >= 0:
        end = space
    before, after = "…" if start else "", "…" if end < len(text) else ""
    shift = len(before) - start
    return Passage(
        before + showable(text[start:end]) + after,
        [
            Highlight(max(mark.start, start) + shift, min(mark.end, end) + shift, *mark[2:])
            for mark in highlights
            if mark.start < end and mark.end > start
        ],
    )

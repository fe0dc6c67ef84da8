"""Users' text made fit to show: cleaned, shortened, and cut into highlighted pieces."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_appraisal.report.records import SENTENCE_END, Extent, PostResults, Remark

LABEL_LENGTH = 60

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

    kind: `subject`, `attitude`, `modifier` or `cue`.
    score: An attitude's score, or the side that a cue shows.
    """

    start: int
    end: int
    kind: str
    score: float = 0


class Run(NamedTuple):
    """Text that is marked in one way. `closes` says that its highlight ends with it."""

    text: str
    is_subject: bool = False
    highlight: Highlight | None = None
    closes: bool = False


class MarkedText(NamedTuple):
    """A post or a part of one, with highlights whose offsets are in this text.

    The first highlight is the one that matters most, and stays when the passage is cut.
    """

    text: str
    highlights: Sequence[Highlight]

    def runs(self) -> list[Run]:
        """The whole text in order, cut wherever a highlight starts or ends."""
        cuts = sorted({0, len(self.text)}.union(*(mark[:2] for mark in self.highlights)))
        indices = {cut: index for index, cut in enumerate(cuts)}
        subjects: set[int] = set()
        marks: dict[int, Highlight] = {}
        for mark in self.highlights:
            for start in cuts[indices[mark.start] : indices[mark.end]]:
                if mark.kind == "subject":
                    subjects.add(start)
                else:
                    marks.setdefault(start, mark)
        return [
            Run(
                self.text[start:end],
                start in subjects,
                marks.get(start),
                start in marks and marks[start] is not marks.get(end),
            )
            for start, end in pairwise(cuts)
        ]

    def window(self, length: int) -> Extent:
        """At most `length` characters round the first highlight: whole sentences, if they fit."""
        text = self.text
        if len(text) <= length:
            return 0, len(text)
        first, last = self.highlights[0][:2] if self.highlights else (0, 0)
        last = min(last, first + length // 3)
        reach = max(first - 2 * length // 3, 0)
        starts = [match.end() for match in SENTENCE_END.finditer(text, reach, first)]
        start = starts[-1] if starts else reach and _after_space(text, first - length // 2, first)
        limit = start + length
        if limit >= len(text):
            return start, len(text)
        shortest = max(last, start + length // 4)
        ends = [match.end() for match in SENTENCE_END.finditer(text, shortest, limit)]
        end = ends[-1] if ends else max(text.rfind(" ", limit - length // 10, limit), 0) or limit
        return start, start + len(text[start:end].rstrip())

    def cut(self, length: int) -> "MarkedText":
        """The passage within its window, with an ellipsis where it goes on."""
        start, end = self.window(length)
        before, after = "…" if start else "", "…" if self.text[end : end + 80].strip() else ""
        after = " …" if after and self.text[end - 1 : end] in (".", "!", "?") else after
        shift = len(before) - start
        return MarkedText(
            before + showable(self.text[start:end]) + after,
            [
                Highlight(max(mark.start, start) + shift, min(mark.end, end) + shift, *mark[2:])
                for mark in self.highlights
                if mark.start < end and mark.end > start
            ],
        )


def _after_space(text: str, start: int, end: int) -> int:
    return max(text.find(" ", start, end) + 1, start)


def highlights_of(
    record: PostResults, remarks: Sequence[Remark], indices: Iterable[int]
) -> list[Highlight]:
    """The marks for some remarks and appraisal spans. Where two overlap, the earlier shows."""
    spans = [record.appraisals[index] for index in indices]
    return [
        *(Highlight(remark.start, remark.end, "subject") for remark in remarks),
        *(
            Highlight(
                span.start, span.end, "attitude" if span.is_attitude else "modifier", span.score
            )
            for span in spans
        ),
        *(Highlight(*cue[:2], "cue", remark.side) for remark in remarks for cue in remark.cues),
    ]

"""What the report keeps of a post's results: plain values, which a worker can send back."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from spacy_appraisal.analysis.parts import Part, mean
from spacy_appraisal.themes.wording import SIDES, sign

SENTENCE_END = re.compile(r"[.!?…]+[\"'”’)]?\s+|\n\s*\n\s*")


Extent = tuple[int, int]
"""The offset of a first character, and that after the last."""


class Appraised(NamedTuple):
    """An appraisal span, with the fields of `span._.appraisal`.

    start, end: Character offsets.
    modifiers: The indices of the post's other spans that changed the score.
    wording: What it counts as among typical words, such as `not good`.
    holder: The words for whoever holds the attitude; empty for the writer.
    """

    start: int
    end: int
    label: str
    category: str
    type: str
    value: float
    score: float
    negated: bool
    modifiers: tuple[int, ...]
    wording: str
    holder: str = ""
    invoked: bool = False

    @property
    def is_attitude(self) -> bool:
        """Whether it is affect, judgement or appreciation."""
        return self.label not in ("ENGAGEMENT", "GRADUATION")


class Implication(NamedTuple):
    """Words that imply an opinion without being an attitude: one of a target's `cues`."""

    start: int
    end: int
    wording: str


class Remark(NamedTuple):
    """What a post says of a target or a theme, at the words that name it.

    side: 1 for praise, -1 for a complaint, or 0.
    strength: How sure or strong that is, from 0 up.
    appraisals: The indices of the post's attitudes that show it. There may be none.
    statement: What the post says of a theme in standard words, such as `refund not received`.
    """

    start: int
    end: int
    name: str
    side: int
    strength: float = 1.0
    appraisals: tuple[int, ...] = ()
    cues: tuple[Implication, ...] = ()
    is_pronoun: bool = False
    statement: str = ""


class PostResults(NamedTuple):
    """One post's results. `score` and `targets` are None where their stage has not run.

    labels: The label of each task that the pipeline has.
    probabilities: Each task's probability for every one of its labels.
    themes: A remark for each place that shows a theme.
    blocks: The block quotations, once `visible.as_seen` has taken the markup away.
    """

    text: str
    labels: dict[str, str]
    probabilities: dict[str, dict[str, float]]
    score: float | None
    appraisals: Sequence[Appraised]
    targets: Sequence[Remark] | None
    themes: Sequence[Remark] = ()
    blocks: Sequence[Extent] = ()

    @property
    def is_empty(self) -> bool:
        """Whether the pipeline has neither a classifier nor the appraisal tagger."""
        return not self.labels and self.score is None

    @property
    def polarity(self) -> str | None:
        """The sign of the appraisal score, in words."""
        return None if self.score is None else side_name(sign(self.score))

    def confidence(self, task: str) -> float:
        """The probability of the task's label."""
        return self.probabilities[task].get(self.labels[task], 0.0)

    def moved(self, move: Callable[[int, int], Extent], indices: int = 0) -> "PostResults":
        """The results with new offsets, and with `indices` added to those of the spans."""

        def placed(span: Any, **changes: Any) -> Any:
            start, end = move(span.start, span.end)
            return span._replace(start=start, end=end, **changes)

        def remarks(old: Sequence[Remark]) -> list[Remark]:
            return [
                placed(each, appraisals=later(each.appraisals), cues=tuple(map(placed, each.cues)))
                for each in old
            ]

        def later(old: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(index + indices for index in old)

        return self._replace(
            appraisals=[placed(span, modifiers=later(span.modifiers)) for span in self.appraisals],
            targets=self.targets and remarks(self.targets),
            themes=remarks(self.themes),
        )


def side_name(side: int) -> str:
    """`positive`, `neutral` or `negative`."""
    return list(SIDES)[1 - side]


def best_labels(probabilities: dict[str, dict[str, float]]) -> dict[str, str]:
    """Each task's most probable label."""
    return {task: max(scores, key=scores.__getitem__) for task, scores in probabilities.items()}


def join_records(text: str, parts: Sequence[Part]) -> PostResults:
    """The results of a long text, with offsets in the whole and its parts' mean probabilities."""
    first = parts[0].record
    probabilities = {
        task: {label: _mean_probability(parts, task, label) for label in scores}
        for task, scores in first.probabilities.items()
    }
    labels = best_labels(probabilities)
    appraisals: list[Appraised] = []
    targets: list[Remark] = []
    themes: list[Remark] = []
    for part in parts:
        moved = part.record.moved(partial(_shifted, part.start), len(appraisals))
        appraisals += moved.appraisals
        targets += moved.targets or ()
        themes += moved.themes
    score = None if first.score is None else sum(part.record.score for part in parts)
    found = None if first.targets is None and not targets else targets
    return PostResults(text, labels, probabilities, score, appraisals, found, themes)


def _mean_probability(parts: Sequence[Part], task: str, label: str) -> float:
    return mean(parts, lambda record: record.probabilities[task][label])


def _shifted(offset: int, start: int, end: int) -> Extent:
    return start + offset, end + offset

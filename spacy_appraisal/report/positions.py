"""The side that a post's writer takes on each of its themes and targets."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy_appraisal.report.keywords import keys_in
from spacy_appraisal.report.passages import Highlight, highlights_of
from spacy_appraisal.report.quoting import Quotations
from spacy_appraisal.report.records import PostResults, Remark, side_name
from spacy_appraisal.themes.wording import sign

_LEAST_AGREEMENT = 0.1
_HIGHLIGHTS = 8
_NEAR = 60
_COURTESY = re.compile(
    r"\b(?:thank|thx|ty\b|cheers|appreciat|hop(?:e|ing)|please|kindly)|^[:;=]|[🙂😊☺🙏]"
)
_THANKED_FOR = re.compile(r"\s(?:for|to|4)\s", re.IGNORECASE)


class Position(NamedTuple):
    """A post's one position on a subject.

    remark: The place that shows it best.
    side: 1 for praise, -1 for a complaint; 0 for neither, or if the opinion is not the writer's.
    clarity: How well the post would serve as a quote; higher is better.
    wording: The attitude or cue that shows the side, if any does.
    """

    remark: Remark
    side: int
    clarity: float
    highlights: list[Highlight]
    wording: str


def positions(
    record: PostResults,
    remarks: Iterable[Remark],
    is_own: Callable[[Remark], bool],
    subject_of: Callable[[Remark], int],
) -> Iterator[tuple[int, Position]]:
    """Each subject with the post's position, on the side where its own remarks add up."""
    by_subject: dict[int, list[Remark]] = defaultdict(list)
    for remark in remarks:
        counts = is_own(remark) and not _is_idle_praise(record, remark)
        by_subject[subject_of(remark)].append(remark if counts else remark._replace(side=0))
    for subject, said in by_subject.items():
        side = sign(round(sum(remark.side * remark.strength for remark in said), 6))
        if side and not _is_overruled(record, side):
            yield subject, _position(record, [each for each in said if each.side == side], side)
        else:
            yield subject, Position(said[0], 0, 0, [Highlight(*said[0][:2], "subject")], "")


def own_remarks(record: PostResults, quotations: Quotations) -> Callable[[Remark], bool]:
    """The test of whether the writer both names a remark's subject and holds its attitudes.

    A remark without such evidence may still have its side from the post's other attitudes.
    """
    spans = record.appraisals
    if not quotations.places and not any(span.holder for span in spans):
        return lambda remark: True
    is_held = [not (span.holder or quotations.around(span.start)) for span in spans]
    only_borrowed = {sign(span.score) for span in spans}
    only_borrowed -= {sign(span.score) for span, held in zip(spans, is_held, strict=True) if held}

    def is_own(remark: Remark) -> bool:
        grounds = [is_held[index] for index in remark.appraisals]
        grounds += [not quotations.around(cue.start) for cue in remark.cues]
        holds = any(grounds) if grounds else remark.side not in only_borrowed
        return holds and quotations.is_own_subject(remark.start)

    return is_own


def _is_idle_praise(record: PostResults, remark: Remark) -> bool:
    """Whether praise rests on manners alone, or on the mood of the rest of the post.

    "It's version 8, thanks :)" does not praise the version, but "thanks for the refund" is praise.
    """
    if remark.side <= 0 or remark.statement:
        return False
    spans = [record.appraisals[index] for index in remark.appraisals]
    if not spans and remark.cues:
        spans = [span for span in record.appraisals[:_HIGHLIGHTS] if span.score > 0]
        if not spans:
            return record.labels.get("sentiment", "positive") != "positive"
    return all(
        _COURTESY.search(span.wording)
        and not _THANKED_FOR.search(
            record.text, span.start, min(remark.start, span.end + _NEAR // 2)
        )
        for span in spans
    )


def _is_overruled(record: PostResults, side: int) -> bool:
    """Whether the post as a whole shows that sarcasm or plain news was taken for an opinion.

    "Thanks for losing my bag" is no praise, and "Court delays merger" does not fault the court.
    """
    sentiment = record.labels.get("sentiment")
    if side > 0 and record.labels.get("emotion") == "sarcasm" and sentiment != "positive":
        return True
    return sentiment == "neutral" and _agreement(record, side) < _LEAST_AGREEMENT


def _agreement(record: PostResults, side: int) -> float:
    return record.probabilities.get("sentiment", {}).get(side_name(side), 1.0)


def _position(record: PostResults, remarks: Sequence[Remark], side: int) -> Position:
    spans = record.appraisals

    def grounds(remark: Remark) -> list[int]:
        return [index for index in remark.appraisals if sign(spans[index].score) == side]

    def is_spelt_out(remark: Remark) -> bool:
        """Whether plain words nearby show the side, and neither they nor the name are hashtags."""
        starts = [spans[index].start for index in grounds(remark)]
        starts += [cue.start for cue in remark.cues]
        return record.text[remark.start : remark.start + 1] != "#" and any(
            abs(start - remark.start) <= _NEAR and record.text[start : start + 1].isalpha()
            for start in starts
        )

    best = max(remarks, key=lambda remark: is_spelt_out(remark) + 4 * min(remark.strength, 1))
    near = [best, *(each for each in remarks if 0 < abs(each.start - best.start) <= 3 * _NEAR)]
    attitudes = {index for remark in near for index in grounds(remark)}
    denials = {
        other
        for index in attitudes
        for other in spans[index].modifiers
        if spans[other].category == "deny" or spans[other].type == "excess"
    }
    wordings = [spans[index].wording for index in grounds(best) if spans[index].start != best.start]
    wordings += [cue.wording for cue in best.cues if keys_in(cue.wording)]
    # Rounding keeps the last digits of a probability, which vary with the batch, from deciding.
    sureness = round(_agreement(record, side), 1) + 2 * round(min(best.strength, 1), 1)
    clarity = round(0.6 * sureness + 0.3 * is_spelt_out(best), 2)
    highlights = highlights_of(record, near[: _HIGHLIGHTS // 2], sorted(attitudes | denials))
    return Position(best, side, clarity, highlights[:_HIGHLIGHTS], next(iter(wordings), ""))

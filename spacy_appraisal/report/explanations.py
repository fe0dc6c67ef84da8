"""A post with every highlighted word accounted for, and a score whose terms add up as shown."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from spacy_appraisal.report.ledger import Origin
from spacy_appraisal.report.passages import MarkedText, highlights_of, short
from spacy_appraisal.report.positions import own_remarks
from spacy_appraisal.report.quoting import Quotations, find_quotations
from spacy_appraisal.report.records import Appraised, Implication, PostResults, Remark, side_name

_LENGTH = 600
_MOST_HIGHLIGHTS = 24
_MOST_MODIFIERS = 8


class Addend(NamedTuple):
    """One attitude, and the words and category of each span that changed its score.

    left_out: Why it is not in the post's score: `reported` or `quoted`. Else empty.
    """

    words: str
    span: Appraised
    modifiers: list[tuple[str, str]]
    left_out: str


class Assessment(NamedTuple):
    """A target or theme with its sentiment, the words that name it and those that show it.

    is_borrowed: Whether the post only quotes or reports that sentiment.
    """

    name: str
    sentiment: str
    places: list[str]
    grounds: list[str]
    is_borrowed: bool


class Explanation(NamedTuple):
    """A post with its labels and what its score is made of. Scores are rounded as shown.

    labels: Each task's label and its probability.
    addends: The passage's attitudes.
    others: Its other spans, which changed none of those, with their categories.
    rest: What the text outside the passage adds to the score.
    """

    passage: MarkedText
    labels: list[tuple[str, str, float]]
    score: float | None
    addends: list[Addend]
    others: list[tuple[str, str]]
    rest: float
    targets: list[Assessment]
    themes: list[Assessment]
    origin: Origin | None = None


def explain(record: PostResults, origin: Origin | None = None) -> Explanation:
    """The explanation of a post as seen. One with an origin is for a report, and is kept short."""
    quotations = find_quotations(record.text, record.blocks)
    is_own = own_remarks(record, quotations)
    left_out = _left_out(record, quotations)
    spans, score = _rounded(record, left_out)
    record = record._replace(appraisals=spans)
    targets = list(record.targets or ())
    marks = highlights_of(record, [*targets, *record.themes], range(len(spans)))
    marks.sort(key=lambda mark: (mark.kind == "cue", -abs(mark.score)))
    passage = MarkedText(record.text, marks)
    length = _LENGTH if origin else len(record.text)
    while origin and length > 1 and len(passage.cut(length).highlights) > _MOST_HIGHLIGHTS:
        length = 3 * length // 4
    start, end = passage.window(length)

    def is_shown(span: Appraised | Remark | Implication) -> bool:
        return span.start < end and span.end > start

    def words(span: Appraised | Remark | Implication) -> str:
        return short(record.text[span.start : span.end])

    def verdicts(remarks: Sequence[Remark]) -> list[Assessment]:
        found: dict[tuple[str, int, bool], Assessment] = {}
        for remark in remarks:
            if is_shown(remark) or any(map(is_shown, remark.cues)):
                is_borrowed = bool(remark.side) and not is_own(remark)
                new = Assessment(short(remark.name), side_name(remark.side), [], [], is_borrowed)
                verdict = found.setdefault((remark.name, remark.side, is_borrowed), new)
                grounds: list[Appraised | Implication] = [spans[at] for at in remark.appraisals]
                grounds += remark.cues
                _extend(verdict.places, [words(remark)])
                _extend(verdict.grounds, [words(each) for each in grounds if is_shown(each)])
        return list(found.values())

    shown = [index for index, span in enumerate(spans) if is_shown(span)]
    attitudes = [index for index in shown if spans[index].is_attitude]
    causes = {index: spans[index].modifiers[:_MOST_MODIFIERS] for index in attitudes}
    explained = {*attitudes}.union(*causes.values())
    addends = [
        Addend(
            words(spans[index]),
            spans[index],
            [(words(spans[cause]), spans[cause].category) for cause in causes[index]],
            left_out.get(index, ""),
        )
        for index in attitudes
    ]
    return Explanation(
        passage.cut(length),
        [(task, label, record.confidence(task)) for task, label in record.labels.items()],
        score,
        addends,
        [(words(spans[at]), spans[at].category) for at in shown if at not in explained],
        round((score or 0) - sum(each.span.score for each in addends if not each.left_out), 2),
        verdicts(targets),
        verdicts(record.themes),
        origin,
    )


def _extend(listed: list[str], words: list[str]) -> None:
    listed += [each for each in dict.fromkeys(words) if each not in listed]


def _left_out(record: PostResults, quotations: Quotations) -> dict[int, str]:
    """The attitudes that the score leaves out: other people's, and some that are quoted."""
    scored = {index: span for index, span in enumerate(record.appraisals) if span.score}
    reported = {index: "reported" for index, span in scored.items() if span.holder}
    quoted = {index: "quoted" for index, span in scored.items() if quotations.around(span.start)}

    def gap(left_out: dict[int, str]) -> float:
        kept = sum(span.score for index, span in scored.items() if index not in left_out)
        return round(abs(kept - (record.score or 0)), 2)

    return min([reported, quoted | reported, {}], key=gap)


def _rounded(record: PostResults, left_out: dict[int, str]) -> tuple[list[Appraised], float | None]:
    """The spans and the score in hundredths. The terms nearest a half take up any difference."""
    spans = record.appraisals
    if record.score is None:
        return list(spans), None
    total = round(100 * record.score)
    cents = [round(100 * span.score) for span in spans]
    counted = [index for index, span in enumerate(spans) if span.score and index not in left_out]
    missing = total - sum(cents[index] for index in counted)
    if abs(missing) <= len(counted):
        step = int(math.copysign(1, missing))
        counted.sort(key=lambda index: step * (cents[index] - 100 * spans[index].score))
        for index in counted[: abs(missing)]:
            cents[index] += step
    rounded = [span._replace(score=each / 100) for span, each in zip(spans, cents, strict=True)]
    return rounded, total / 100

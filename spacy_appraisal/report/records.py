"""What the report keeps of a Doc's public results: plain values, which a worker can send back."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from spacy_appraisal.analysis.parts import Part, mean
from spacy_appraisal.analysis.results import TASKS, extension, has_targets

SIDES = {"positive": 1, "neutral": 0, "negative": -1}
SENTENCE_END = re.compile(r"[.!?…]+[\"'”’)]?\s+|\n\s*\n\s*")

_CLITICS = ("n't", "n’t", "nt")
_THEME_PLACES = 6
_THEME_REACH = 120
_STEM = 5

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
    """

    start: int
    end: int
    name: str
    side: int
    strength: float = 1.0
    appraisals: tuple[int, ...] = ()
    cues: tuple[Implication, ...] = ()
    is_pronoun: bool = False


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


def sign(score: float) -> int:
    """1, 0 or -1."""
    return (score > 0) - (score < 0)


def side_name(side: int) -> str:
    """`positive`, `neutral` or `negative`."""
    return list(SIDES)[1 - side]


def record_of(doc: Doc) -> PostResults:
    """A Doc's results."""
    probabilities = {task: scores for task in TASKS if (scores := extension(doc, f"{task}_scores"))}
    labels = {task: extension(doc, task) for task in probabilities}
    for task, scores in _own_tasks(doc).items():
        probabilities[task], labels[task] = scores, max(scores, key=scores.__getitem__)
    score = extension(doc, "appraisal_score")
    spans = [] if score is None else _with_results(doc, "appraisal", "appraisal")
    indices = {_place(span): index for index, (span, _) in enumerate(spans)}
    targets = None
    if has_targets(doc):
        targets = [_target(*each, indices) for each in _with_results(doc, "targets", "target")]
    appraisals = [_appraised(*each, indices) for each in spans]
    text = doc.text
    themes = list(_themes(extension(doc, "themes") or (), text, appraisals))
    return PostResults(text, labels, probabilities, score, appraisals, targets, themes)


def _own_tasks(doc: Doc) -> dict[str, dict[str, float]]:
    """The probabilities of a user's own labels, which `doc.cats` has as `task:label`."""
    tasks: dict[str, dict[str, float]] = {}
    for key, probability in doc.cats.items():
        task, _, label = key.partition(":")
        if label and task not in TASKS:
            tasks.setdefault(task, {})[label] = probability
    return tasks


def join_records(text: str, parts: Sequence[Part]) -> PostResults:
    """The results of a long text, with offsets in the whole and its parts' mean probabilities."""
    first = parts[0].record
    probabilities = {
        task: {label: _mean_probability(parts, task, label) for label in scores}
        for task, scores in first.probabilities.items()
    }
    labels = {task: max(scores, key=scores.__getitem__) for task, scores in probabilities.items()}
    appraisals: list[Appraised] = []
    targets: list[Remark] = []
    themes: list[Remark] = []
    for part in parts:
        moved = part.record.moved(partial(_shifted, part.start), len(appraisals))
        appraisals += moved.appraisals
        targets += moved.targets or ()
        themes += moved.themes
    score = None if first.score is None else sum(part.record.score for part in parts)
    found = None if first.targets is None else targets
    return PostResults(text, labels, probabilities, score, appraisals, found, themes)


def _mean_probability(parts: Sequence[Part], task: str, label: str) -> float:
    return mean(parts, lambda record: record.probabilities[task][label])


def _shifted(offset: int, start: int, end: int) -> Extent:
    return start + offset, end + offset


_Indices = dict[tuple[int, int, str], int]


def _with_results(doc: Doc, key: str, attribute: str) -> list[tuple[Span, Any]]:
    """A group's spans and their results, without those that a user or another component added."""
    spans = ((span, span._.get(attribute)) for span in doc.spans.get(key, ()))
    return [(span, result) for span, result in spans if result is not None]


def _place(span: Span) -> tuple[int, int, str]:
    return span.start_char, span.end_char, span.label_


def _found(spans: Sequence[Span], indices: _Indices) -> tuple[int, ...]:
    return tuple(indices[place] for place in map(_place, spans) if place in indices)


def _appraised(span: Span, appraisal: Any, indices: _Indices) -> Appraised:
    source = appraisal.source
    # Marking "n't working" would cut "aren't" in two.
    is_clitic = (
        span.start and span[0].lower_ in _CLITICS and not span.doc[span.start - 1].whitespace_
    )
    return Appraised(
        span.doc[span.start - 1].idx if is_clitic else span.start_char,
        *_place(span)[1:],
        appraisal.category,
        appraisal.type,
        appraisal.value,
        appraisal.score,
        appraisal.negated,
        _found(appraisal.modifiers, indices),
        _wording(span, appraisal),
        "" if source is None else source.text,
        appraisal.invoked,
    )


def _target(span: Span, target: Any, indices: _Indices) -> Remark:
    return Remark(
        span.start_char,
        span.end_char,
        target.name,
        SIDES[target.sentiment],
        abs(target.score),
        _found(target.appraisals, indices),
        tuple(Implication(cue.start_char, cue.end_char, _standard(cue)) for cue in target.cues),
        target.is_pronoun,
    )


def _themes(themes: Sequence[Any], text: str, appraisals: Sequence[Appraised]) -> Iterator[Remark]:
    """A theme is shown by the attitudes of its side that are near, and in the same sentence.

    A remark is the stronger for being on the post's main theme, and in the words of its name.
    """
    for theme in themes:
        side = SIDES.get(theme.sentiment, 0)
        held = [(at, span) for at, span in enumerate(appraisals) if span.score * side > 0]
        places = [(span.start_char, span.end_char) for span in theme.evidence[:_THEME_PLACES]]
        for start, end in places or [(0, 0)]:
            is_named = text[start:end].lower()[:_STEM] in theme.name.lower()
            near = tuple(
                index
                for index, span in held
                if abs(span.start - start) <= _THEME_REACH
                and not SENTENCE_END.search(text, min(span.end, end), max(span.start, start))
            )
            yield Remark(
                start, end, theme.name, side, (1 + is_named + (theme is themes[0])) / 3, near
            )


def _wording(span: Span, appraisal: Any) -> str:
    """An attitude with whatever turned it round: "isn't very good" gives `not good`."""
    words = _standard(span)
    if appraisal.negated:
        denials = [cue for cue in appraisal.modifiers if cue._.appraisal.category == "deny"]
        denial = _standard(denials[-1]) if denials else "not"
        # Both can be in one hashtag.
        return words if denial == words else f"{denial} {words}"
    if appraisal.score * appraisal.value < 0:
        excess = [cue for cue in appraisal.modifiers if cue._.appraisal.type == "excess"]
        return " ".join([*map(_standard, excess[-1:]), words])
    return words


def _standard(span: Span) -> str:
    """The words in standard spelling. Hashtags, emoticons and `lol` are not spelt out."""
    # Alone, the "ca" of "can't" is no word.
    if span.end < len(span.doc) and span.doc[span.end].lower_ in _CLITICS:
        span = span.doc[span.start : span.end + 1]
    written = span.text
    if not written[:1].isalpha():
        return written.lower() if written.startswith("#") else written
    has_forms = Token.has_extension("normalized")
    words = "".join(
        ((has_forms and token._.normalized) or token.lower_) + token.whitespace_ for token in span
    ).split()
    wording = " ".join(words) if len(words) == len(written.split()) else written.lower()
    return "not" + wording[3:] if wording.startswith("n't") else wording

"""What the report keeps of a Doc: plain values, which a worker process can send back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from spacy_appraisal.analysis.parts import Part, mean
from spacy_appraisal.analysis.results import TASKS, extension
from spacy_appraisal.appraisal.analysis import ATTITUDES


class Evidence(NamedTuple):
    """An appraisal span, with the fields of `span._.appraisal`.

    start, end: Character offsets.
    modifiers: The indices of the post's other spans that changed the score.
    wording: What it counts as among typical words, such as `not good`.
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

    @property
    def is_attitude(self) -> bool:
        """Whether it is affect, judgement or appreciation."""
        return self.label in ATTITUDES


class Cue(NamedTuple):
    """Words that imply an opinion without being an attitude."""

    start: int
    end: int
    wording: str


class Opinion(NamedTuple):
    """A target, with the fields of `span._.target`. `evidence` indexes the post's spans."""

    start: int
    end: int
    name: str
    score: float
    is_pronoun: bool
    evidence: tuple[int, ...]
    cues: tuple[Cue, ...]


class Record(NamedTuple):
    """One post's results. `score` and `opinions` are None where their stage has not run.

    labels: The label of each task that the pipeline has.
    probabilities: Each task's probability for every one of its labels.
    """

    text: str
    labels: dict[str, str]
    probabilities: dict[str, dict[str, float]]
    score: float | None
    evidence: Sequence[Evidence]
    opinions: Sequence[Opinion] | None

    @property
    def is_empty(self) -> bool:
        """Whether the pipeline has neither a classifier nor the appraisal tagger."""
        return not self.labels and self.score is None

    def confidence(self, task: str) -> float:
        """The probability of the task's label."""
        return self.probabilities[task][self.labels[task]]


def sign(score: float) -> int:
    """1, 0 or -1."""
    return (score > 0) - (score < 0)


def record_of(doc: Doc) -> Record:
    """A Doc's results."""
    probabilities = {task: scores for task in TASKS if (scores := extension(doc, f"{task}_scores"))}
    labels = {task: extension(doc, task) for task in probabilities}
    score = extension(doc, "appraisal_score")
    spans = [] if score is None else _with_results(doc, "appraisal", "appraisal")
    indices = {_place(span): index for index, span in enumerate(spans)}
    opinions = None
    if "targets" in doc.spans and Span.has_extension("target"):
        opinions = [_opinion(span, indices) for span in _with_results(doc, "targets", "target")]
    evidence = [_evidence(span, indices) for span in spans]
    return Record(doc.text, labels, probabilities, score, evidence, opinions)


def join_records(text: str, parts: Sequence[Part]) -> Record:
    """The record of a long text, with offsets in the whole and its parts' mean probabilities."""
    first = parts[0].record
    probabilities = {
        task: {label: _mean_probability(parts, task, label) for label in scores}
        for task, scores in first.probabilities.items()
    }
    labels = {task: max(scores, key=scores.__getitem__) for task, scores in probabilities.items()}
    evidence: list[Evidence] = []
    opinions: list[Opinion] = []
    for start, _, record in parts:
        before = len(evidence)
        evidence += [
            _moved(span, start, modifiers=tuple(before + index for index in span.modifiers))
            for span in record.evidence
        ]
        for opinion in record.opinions or ():
            indices = tuple(before + index for index in opinion.evidence)
            cues = tuple(_moved(cue, start) for cue in opinion.cues)
            opinions.append(_moved(opinion, start, evidence=indices, cues=cues))
    score = None if first.score is None else sum(part.record.score for part in parts)
    found = None if first.opinions is None else opinions
    return Record(text, labels, probabilities, score, evidence, found)


def _mean_probability(parts: Sequence[Part], task: str, label: str) -> float:
    return mean(parts, lambda record: record.probabilities[task][label])


def _moved(span: Any, offset: int, **changes: Any) -> Any:
    return span._replace(start=span.start + offset, end=span.end + offset, **changes)


_Indices = dict[tuple[int, int, str], int]


def _with_results(doc: Doc, key: str, attribute: str) -> list[Span]:
    """A group's spans, without those that a user or another component has added."""
    return [span for span in doc.spans.get(key, ()) if span._.get(attribute) is not None]


def _place(span: Span) -> tuple[int, int, str]:
    return span.start_char, span.end_char, span.label_


def _found(spans: Sequence[Span], indices: _Indices) -> tuple[int, ...]:
    return tuple(indices[place] for place in map(_place, spans) if place in indices)


def _evidence(span: Span, indices: _Indices) -> Evidence:
    appraisal = span._.appraisal
    return Evidence(
        *_place(span),
        appraisal.category,
        appraisal.type,
        appraisal.value,
        appraisal.score,
        appraisal.negated,
        _found(appraisal.modifiers, indices),
        _wording(span),
    )


def _opinion(span: Span, indices: _Indices) -> Opinion:
    target = span._.target
    return Opinion(
        span.start_char,
        span.end_char,
        target.name,
        target.score,
        target.is_pronoun,
        _found(target.appraisals, indices),
        tuple(Cue(cue.start_char, cue.end_char, _standard(cue)) for cue in target.cues),
    )


def _wording(span: Span) -> str:
    """An attitude with whatever turned it round: "isn't very good" gives `not good`."""
    appraisal = span._.appraisal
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
    if span.end < len(span.doc) and span.doc[span.end].lower_ in ("n't", "n’t", "nt"):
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

"""Posts shown in full, with their scores explained."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from spacy_appraisal.report.ledger import Source, fingerprint, polarity_of
from spacy_appraisal.report.passages import Passage, passage_of, short
from spacy_appraisal.report.records import Evidence, Record, sign

_SHOWN = 14
_MOST_SHOWN = 40
_ALL_SHOWN_UP_TO = 30
_LENGTH = 600
_TERMS = 8
_READABLE = range(40, 300)


class Term(NamedTuple):
    """One attitude in a post's score, and the words and category of each span that changed it."""

    words: str
    span: Evidence
    modifiers: list[tuple[str, str]]


class Explanation(NamedTuple):
    """A post with its labels and what its score is made of.

    labels: Each task's label and its probability.
    terms: The attitudes, or the strongest of them; `more` counts the others.
    adds_up: Whether the score is the sum of the attitudes. A quoted post's may not count.
    targets: The words and the score of each target that is praised or faulted.
    """

    passage: Passage
    labels: list[tuple[str, str, float]]
    score: float | None
    terms: list[Term]
    more: int
    adds_up: bool
    targets: list[tuple[str, float]]
    source: Source | None = None


def explain(record: Record, source: Source | None = None) -> Explanation:
    """A post's explanation. One with a source is for a report, and is kept short."""
    limit = _TERMS if source else None

    def words(start: int, end: int) -> str:
        return short(record.text[start:end])

    def term(span: Evidence) -> Term:
        causes = [record.evidence[index] for index in span.modifiers[:limit]]
        modifiers = [(words(cause.start, cause.end), cause.category) for cause in causes]
        return Term(words(span.start, span.end), span, modifiers)

    attitudes = [span for span in record.evidence if span.is_attitude]
    shown = sorted(sorted(attitudes, key=lambda span: -abs(span.score))[:limit])
    opinions = [opinion for opinion in record.opinions or () if opinion.score]
    total = sum(span.score for span in attitudes)
    return Explanation(
        passage_of(record, _LENGTH if source else None),
        [(task, label, record.confidence(task)) for task, label in record.labels.items()],
        record.score,
        list(map(term, shown)),
        len(attitudes) - len(shown),
        math.isclose(total, record.score or 0, abs_tol=0.01, rel_tol=0.001),
        [(words(each.start, each.end), each.score) for each in opinions[:limit]],
        source,
    )


class _Candidate(NamedTuple):
    merit: tuple[float, int]
    number: int
    explanation: Explanation


class Examples:
    """Keeps a few clear posts of each label, or all the posts of a small file."""

    def __init__(self) -> None:
        self._posts = 0
        self._first: list[Explanation] = []
        self._best: dict[str | None, list[_Candidate]] = defaultdict(list)

    @property
    def has_all(self) -> bool:
        """Whether every post is shown."""
        return self._posts <= _ALL_SHOWN_UP_TO

    def add(self, source: Source, record: Record) -> None:
        """Consider one post."""
        self._posts += 1
        if self.has_all:
            self._first.append(explain(record, source))
        label = record.labels.get("emotion") or record.labels.get("sentiment")
        best = self._best[label or polarity_of(record)]
        # The fingerprint breaks ties without favouring the start of the file.
        merit = _merit(source, record), fingerprint(record.text)
        if len(best) == _SHOWN and merit <= best[-1].merit:
            return
        if all(other.merit[1] != merit[1] for other in best):
            best.append(_Candidate(merit, self._posts, explain(record, source)))
            best.sort(key=lambda candidate: candidate.merit, reverse=True)
            del best[_SHOWN:]

    def chosen(self) -> Sequence[Explanation]:
        """The examples, label by label."""
        if self.has_all:
            return self._first
        each = math.ceil(_SHOWN / len(self._best))
        labels = sorted(self._best, key=lambda label: (label == "neutral", label or ""))
        best = [candidate for label in labels for candidate in self._best[label][:each]]
        return [candidate.explanation for candidate in best[:_MOST_SHOWN]]


def _merit(source: Source, record: Record) -> float:
    """A good example has sure labels, a score that agrees with them, and something to explain."""
    confidence = math.prod(map(record.confidence, record.labels))
    agrees = record.labels.get("sentiment", polarity_of(record)) == polarity_of(record)
    has_modifier = any(span.modifiers for span in record.evidence)
    has_target = any(sign(each.score) and not each.is_pronoun for each in record.opinions or ())
    detail = 0.1 * (has_modifier + has_target) + 0.3 * (agrees + (len(record.text) in _READABLE))
    return round(round(confidence, 1) + detail - source.is_repeat, 1)

"""Choosing the posts to show in full."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from spacy_appraisal.report.explanations import Explanation, explain
from spacy_appraisal.report.ledger import Origin, fingerprint
from spacy_appraisal.report.records import PostResults

_SHOWN = 8
_MOST_SHOWN = 40
_ALL_SHOWN_UP_TO = 30
_READABLE = range(40, 300)


class _Example(NamedTuple):
    merit: tuple[float, int]
    explanation: Explanation


class Examples:
    """Keeps a few clear posts of each label, or all the posts of a small file."""

    def __init__(self) -> None:
        self._posts = 0
        self._first: list[Explanation] = []
        self._best: dict[str | None, list[_Example]] = defaultdict(list)

    @property
    def has_all(self) -> bool:
        """Whether every post is shown."""
        return self._posts <= _ALL_SHOWN_UP_TO

    def add(self, origin: Origin, record: PostResults) -> None:
        """Consider one post."""
        self._posts += 1
        if self.has_all:
            self._first.append(explain(record, origin))
        label = record.labels.get("emotion") or record.labels.get("sentiment")
        best = self._best[label or record.polarity]
        quality = _merit(origin, record)
        if len(best) == _SHOWN and quality < best[-1].merit[0]:
            return
        # The fingerprint breaks ties without favouring the start of the file.
        merit = quality, fingerprint(record.text)
        if len(best) == _SHOWN and merit <= best[-1].merit:
            return
        if all(other.merit[1] != merit[1] for other in best):
            best.append(_Example(merit, explain(record, origin)))
            best.sort(key=lambda candidate: candidate.merit, reverse=True)
            del best[_SHOWN:]

    def chosen(self) -> Sequence[Explanation]:
        """The examples, label by label."""
        if self.has_all:
            return self._first
        each = max(_SHOWN // len(self._best), 1)
        labels = sorted(self._best, key=lambda label: (label == "neutral", label or ""))
        best = [candidate for label in labels for candidate in self._best[label][:each]]
        return [candidate.explanation for candidate in best[:_MOST_SHOWN]]


def _merit(origin: Origin, record: PostResults) -> float:
    """A good example has sure labels, a score that agrees with them, and something to explain."""
    confidence = math.prod(map(record.confidence, record.labels))
    agrees = record.labels.get("sentiment", record.polarity) == record.polarity
    has_modifier = any(span.modifiers for span in record.appraisals)
    has_target = any(each.side and not each.is_pronoun for each in record.targets or ())
    detail = 0.1 * (has_modifier + has_target) + 0.3 * (agrees + (len(record.text) in _READABLE))
    return round(round(confidence, 1) + detail - origin.is_repeat, 1)

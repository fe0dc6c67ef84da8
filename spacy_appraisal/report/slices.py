"""The posts' labels, counted for the whole, by group or by period."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache

from spacy_appraisal.report.ledger import Ledger, PostFilter
from spacy_appraisal.report.shares import Share


@dataclass
class Slice:
    """Some of the posts: those of a group, of a period, or all.

    labels: The posts with each label, by task. Without a classifier there is one task,
        `polarity`: the sign of the appraisal score.
    """

    name: str = ""
    posts: int = 0
    labels: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def share(self, task: str, label: str) -> Share:
        """The share of these posts that have the label."""
        return Share(self.labels[task][label], self.posts)


def slices_by(
    ledger: Ledger,
    column: str,
    selection: PostFilter,
    part_of: Callable[[int], int | None] = lambda value: value,
) -> dict[int | None, Slice]:
    """A selection's posts, divided by a function of a column of `posts`."""
    slices: dict[int | None, Slice] = defaultdict(Slice)
    parsed = lru_cache(maxsize=1024)(json.loads)
    for value, labels, posts in ledger.select(
        f"{column}, labels, count(*)", selection, "GROUP BY 1, 2"
    ):
        part = slices[part_of(value)]
        part.posts += posts
        for task, label in parsed(labels).items():
            part.labels[task][label] += posts
    return slices

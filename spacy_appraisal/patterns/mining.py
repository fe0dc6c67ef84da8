"""Finds each class's writing patterns in labelled posts, and keeps them in a CSV file."""

import csv
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy_appraisal.core.storage import DATA
from spacy_appraisal.patterns.vectors import Vector

PACKAGED = DATA / "patterns.csv"


class Pattern(NamedTuple):
    """A run of symbols that posts of one class use.

    weight: How telling it is: the z-score of its log odds ratio, this class against the rest.
    """

    label: str
    symbols: Vector
    weight: float


def mine(
    vectors: Sequence[Vector], labels: Sequence[str], lengths: range, min_occurrences: int
) -> list[Pattern]:
    """The n-grams of the given lengths that occur at least `min_occurrences` times in a class."""
    classes: dict[str, list[Vector]] = defaultdict(list)
    for vector, label in zip(vectors, labels, strict=True):
        classes[label].append(vector)
    patterns = []
    for length in lengths:
        counts = {label: _count(posts, length) for label, posts in classes.items()}
        posts_by_class = [posts for _, posts in counts.values()]
        for label, (occurrences, posts) in counts.items():
            size = len(classes[label])
            for gram, count in occurrences.items():
                if count >= min_occurrences:
                    others = sum([other.get(gram, 0) for other in posts_by_class]) - posts[gram]
                    weight = _z_score(posts[gram], size, others, len(vectors) - size)
                    patterns.append(Pattern(label, gram, weight))
    return patterns


def most_telling(patterns: Iterable[Pattern], limit: int | None) -> list[Pattern]:
    """The `limit` patterns of highest weight for each class and length; None keeps all."""
    groups: dict[tuple[str, int], list[Pattern]] = defaultdict(list)
    for pattern in patterns:
        groups[pattern.label, len(pattern.symbols)].append(pattern)
    return [
        pattern
        for key in sorted(groups)
        for pattern in sorted(groups[key], key=lambda p: (-p.weight, p.symbols))[:limit]
    ]


def write_patterns(patterns: Iterable[Pattern], path: Path) -> None:
    """Write patterns in the format of the packaged file."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["label", "pattern", "weight"])
        writer.writerows((p.label, " ".join(p.symbols), f"{p.weight:.1f}") for p in patterns)


@cache
def packaged_patterns() -> tuple[Pattern, ...]:
    """The most telling patterns of the seven emotions."""
    with PACKAGED.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return tuple(Pattern(label, tuple(text.split()), float(weight)) for label, text, weight in rows)


def _count(vectors: Iterable[Vector], length: int) -> tuple[Counter[Vector], Counter[Vector]]:
    """How often each n-gram occurs, and in how many posts."""
    occurrences: list[Vector] = []
    posts: list[Vector] = []
    for vector in vectors:
        grams = [vector[start : start + length] for start in range(len(vector) - length + 1)]
        occurrences += grams
        posts += set(grams)
    return Counter(occurrences), Counter(posts)


def _z_score(inside: int, inside_total: int, outside: int, outside_total: int) -> float:
    # One pseudo-post, shared in proportion, so that a small class gains nothing from smoothing.
    share = (inside_total + 1) / (inside_total + outside_total + 2)
    a, b = inside + share, inside_total - inside + share
    c, d = outside + 1 - share, outside_total - outside + 1 - share
    return math.log(a * d / (b * c)) / math.sqrt(1 / a + 1 / b + 1 / c + 1 / d)

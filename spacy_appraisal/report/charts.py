"""Where the lines, bands and bars of a chart over time go."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from spacy_appraisal.report.shares import Share
from spacy_appraisal.report.summary import Slice

# Below this many posts a share says little: its point is hollow and no line runs through it.
FEW_POSTS = 10

_LEFT = 40
_TOP = 10
_LABEL_WIDTH = 110
_LABEL_HEIGHT = 14


class Point(NamedTuple):
    """One period's share, and the heights of its interval's ends."""

    x: float
    y: float
    low: float
    high: float
    period: str
    share: Share


class Line(NamedTuple):
    """A label's points. `runs` are the unbroken stretches of periods with enough posts."""

    label: str
    points: list[Point]
    runs: list[list[Point]]
    label_y: float


class Chart(NamedTuple):
    """Shares over time, drawn between `left`, `right`, `top` and `bottom`.

    step: The width of a period.
    levels, ticks: The place and text of each grid line and of each label on the time axis.
    volumes: Each period's place, posts, and height as a share of the tallest.
    """

    left: float
    right: float
    top: float
    bottom: float
    step: float
    lines: list[Line]
    levels: list[tuple[float, float]]
    ticks: list[tuple[float, str]]
    volumes: list[tuple[float, Slice, float]]


def chart_of(
    periods: Sequence[Slice],
    task: str,
    labels: Sequence[str],
    right: float,
    bottom: float,
    *,
    fit: bool,
) -> Chart:
    """The chart of some labels' shares. The scale runs from 0 to 100%, or as far as fits them."""
    shares = [period.share(task, label) for period in periods for label in labels]
    peak = max(each.interval[1] if each.total >= FEW_POSTS else each.value for each in shares)
    ceiling = next(top for top in (0.2, 0.4, 0.6, 0.8, 1) if top >= peak) if fit else 1
    step = (right - _LEFT) / len(periods)
    places = [round(_LEFT + step * (index + 0.5), 1) for index in range(len(periods))]

    def height(share: float) -> float:
        return round(bottom - share / ceiling * (bottom - _TOP), 1)

    def point(x: float, period: Slice, label: str) -> Point:
        share = period.share(task, label)
        low, high = map(height, share.interval)
        return Point(x, height(share.value), low, high, period.name, share)

    lines = []
    for label in labels:
        points = [point(x, period, label) for x, period in zip(places, periods, strict=True)]
        stretches = groupby(points, lambda point: point.share.total >= FEW_POSTS)
        runs = [list(run) for has_enough, run in stretches if has_enough]
        points = [point for point in points if point.share.total]
        last = runs[-1][-1].y if runs else points[-1].y if points else bottom
        lines.append(Line(label, points, runs, last))
    every = math.ceil(_LABEL_WIDTH / step)
    most = max(period.posts for period in periods) or 1
    return Chart(
        _LEFT,
        right,
        _TOP,
        bottom,
        step,
        _with_labels_apart(lines, bottom),
        [(height(ceiling * quarter / 4), ceiling * quarter / 4) for quarter in range(5)],
        [(x, period.name) for x, period in zip(places, periods, strict=True)][::every],
        [(x, period, period.posts / most) for x, period in zip(places, periods, strict=True)],
    )


def _with_labels_apart(lines: list[Line], bottom: float) -> list[Line]:
    moved = {}
    limit = bottom
    upwards = sorted(lines, key=lambda line: -line.label_y)
    for index, line in enumerate(upwards):
        room_above = _TOP + _LABEL_HEIGHT * (len(lines) - index - 1)
        moved[line.label] = limit = min(limit, max(line.label_y, room_above))
        limit -= _LABEL_HEIGHT
    return [line._replace(label_y=moved[line.label]) for line in lines]

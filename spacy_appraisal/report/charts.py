"""Where the lines, bands and bars of a chart over time go.

Places across are percentages of the width, so that a chart fits any screen and its text keeps
its size. Heights are pixels from the top.
"""

from collections.abc import Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from spacy_appraisal.report.shares import Share
from spacy_appraisal.report.slices import Slice
from spacy_appraisal.report.timeline import Timeline

# Below this many posts a share says little: its point is hollow and no line runs through it.
FEW_POSTS = 10

_TOP = 18
_TICKS = 5
_MOST_DOTS = 40
_NUMBER_WIDTH = 5


class ChartPoint(NamedTuple):
    """One period's share, and the heights of its interval's ends."""

    x: float
    y: float
    low: float
    high: float
    period: str
    share: Share


class ChartLine(NamedTuple):
    """A label's unbroken stretches of periods with enough posts, and the points that get a dot."""

    label: str
    runs: list[list[ChartPoint]]
    dots: list[ChartPoint]


class Chart(NamedTuple):
    """Shares over time.

    step: The width of a period.
    levels, ticks: The place and text of each grid line and of each label on the time axis.
    volumes: Each period's place, posts, and height as a share of the tallest.
    stretches, numbers: The place and width of each stretch of time to point out, and their labels.
    """

    step: float
    lines: list[ChartLine]
    levels: list[tuple[float, float]]
    ticks: list[tuple[float, str]]
    volumes: list[tuple[float, Slice, float]]
    stretches: list[tuple[float, float]]
    numbers: list[tuple[float, str]]


def chart_of(
    timeline: Timeline,
    task: str,
    labels: Sequence[str],
    bottom: float,
    stretches: Sequence[range] = (),
    *,
    fit: bool,
) -> Chart:
    """The chart of some labels' shares. The scale runs from 0 to 100%, or as far as fits them."""
    periods, calendar = timeline.periods, timeline.calendar
    shares = [period.share(task, label) for period in periods for label in labels]
    peak = max((each.interval[1] for each in shares if each.total >= FEW_POSTS), default=1)
    ceiling = next(top for top in (0.2, 0.4, 0.6, 0.8, 1) if top >= peak) if fit else 1
    step = 100 / len(periods)
    places = [round(step * (index + 0.5), 2) for index in range(len(periods))]

    def height(share: float) -> float:
        return round(bottom - share / ceiling * (bottom - _TOP), 1)

    def point(x: float, period: Slice, label: str) -> ChartPoint:
        share = period.share(task, label)
        low, high = map(height, share.interval)
        return ChartPoint(x, height(share.value), low, high, period.name, share)

    def place(hour: int) -> float:
        number = calendar.period.number(hour)
        start, stop = map(calendar.period.start, (number, number + 1))
        return step * (number - calendar.numbers.start + (hour - start) / (stop - start))

    lines = []
    for label in labels:
        points = [point(x, period, label) for x, period in zip(places, periods, strict=True)]
        parts = groupby(points, lambda point: point.share.total >= FEW_POSTS)
        runs = [list(run) for has_enough, run in parts if has_enough]
        joined = {each.x for run in runs if run[1:] and periods[_MOST_DOTS:] for each in run}
        dots = [
            p for p in points if p.share.total and p.x not in joined and p.share.value <= ceiling
        ]
        lines.append(ChartLine(label, runs, dots))
    last = len(periods) - 1
    ticked = sorted({round(last * tick / (_TICKS - 1)) for tick in range(_TICKS)})
    most = max(period.posts for period in periods) or 1
    edges = [(place(hours.start), place(hours.stop)) for hours in stretches]
    shaded = [(round(start, 2), round(stop - start, 2)) for start, stop in edges]
    return Chart(
        step,
        lines,
        [(height(ceiling * quarter / 4), ceiling * quarter / 4) for quarter in range(5)],
        [(places[index], periods[index].name) for index in ticked],
        [(x, period, period.posts / most) for x, period in zip(places, periods, strict=True)],
        shaded,
        _numbers([x + width / 2 for x, width in shaded]),
    )


def _numbers(places: Sequence[float]) -> list[tuple[float, str]]:
    """The places' numbers. Those that would touch on a phone make one list."""
    lists: list[list[int]] = []
    for index in sorted(range(len(places)), key=places.__getitem__):
        if lists and places[index] - places[lists[-1][-1]] < _NUMBER_WIDTH * len(lists[-1]):
            lists[-1].append(index)
        else:
            lists.append([index])
    return [
        (round(fmean(places[at] for at in each), 2), ", ".join(str(at + 1) for at in each))
        for each in lists
    ]

"""Finding the short stretches of time in which a count is far above its usual level."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_appraisal.report.shares import Share, beyond_chance, surprise

Counts = NDArray[np.int64]

_LENGTHS = (1, 2, 3, 4, 5, 7, 10, 14)
# Four weeks on either side hold each weekday equally often.
SURROUNDINGS = 28
_FEWEST_PERIODS = 3
_FEWEST_POSTS = 10
_LEAST_SHARE = 0.01
_LEAST_ODDS = 1.7
_LEAST_GROWTH = 1.5
_LEAST_VOLUME_GROWTH = 2
_QUIET_ENDS = 0.005


class Burst(NamedTuple):
    """A rise of one series, in the periods from `start` to before `stop`.

    inside, around: The series' share of the posts then, and in the periods around.
    usual: Its posts in a stretch of that length around.
    strength: How sure the rise is, on the scale of `shares.surprise`.
    """

    series: int
    start: int
    stop: int
    inside: Share
    around: Share
    usual: float
    strength: float


def share_bursts(counts: Counts, totals: Counts, searches: int = 1) -> list[Burst]:
    """Where a column of `counts` rises both in number and as a share of `totals`.

    A row is a period. A series' bursts do not overlap.

    searches: How many such searches the report makes, since each is a chance of a false alarm.
    """
    first, last = _active(totals)
    (series,) = np.nonzero(counts[first:last].sum(axis=0) >= _FEWEST_POSTS)
    parts, wholes = _running(counts[first:last, series]), _running(totals[first:last])
    periods = last - first
    found = []
    comparisons = 0

    def between(start: Counts, stop: Counts, column: Counts) -> tuple[Counts, Counts, Counts]:
        """The columns' posts, all the posts and the periods, as far as there are any."""
        start, stop = np.maximum(start, 0), np.minimum(stop, periods)
        return (
            parts[stop, column] - parts[start, column],
            wholes[stop] - wholes[start],
            stop - start,
        )

    for length in _lengths(periods):
        start, column = np.nonzero(parts[length:] - parts[:-length] >= _FEWEST_POSTS // 2)
        comparisons += len(start) // length
        stop = start + length
        part, total, _ = between(start, stop, column)
        wide = between(start - SURROUNDINGS, stop + SURROUNDINGS, column)
        other_part, other_total, others = wide[0] - part, wide[1] - total, wide[2] - length
        usual = other_part * length / others
        is_rise = (
            (part >= np.maximum(_FEWEST_POSTS, _LEAST_SHARE * total))
            & (part >= _LEAST_GROWTH * usual)
            & (2 * other_total >= np.minimum(total, 200))
            & _has_higher_odds(part, total, other_part, other_total)
        )
        # What rises and stays is a change, not a spike.
        near = max(length, _FEWEST_PERIODS)
        for side in ((start - near, start), (stop, stop + near)):
            side_part, side_total, side_periods = between(*side, column)
            is_short = side_periods < _FEWEST_PERIODS
            is_rise &= is_short | _has_higher_odds(part, total, side_part, side_total)
        strength = surprise(part, total, other_part, other_total)
        found += [
            Burst(
                int(series[column[at]]),
                first + int(start[at]),
                first + int(stop[at]),
                Share(int(part[at]), int(total[at])),
                Share(int(other_part[at]), int(other_total[at])),
                float(usual[at]),
                float(strength[at]),
            )
            for at in np.flatnonzero(is_rise & (strength >= beyond_chance(comparisons)))
        ]
    least = beyond_chance(comparisons * searches)
    return list(_apart([burst for burst in found if burst.strength >= least]))


def volume_bursts(totals: Counts, searches: int = 1) -> list[Burst]:
    """Where every period of a stretch has at least twice the median posts of those around."""
    first, last = _active(totals)
    found = []
    for length in _lengths(last - first):
        for start in range(first, last - length + 1):
            stop = start + length
            least, posts = totals[start:stop].min(), int(totals[start:stop].sum())
            if not least or posts < _FEWEST_POSTS:
                continue
            before = totals[max(first, start - SURROUNDINGS) : start]
            after = totals[stop : min(last, stop + SURROUNDINGS)]
            around = np.sort(np.concatenate([before, after]))
            median, high = around[len(around) // 2], around[3 * len(around) // 4]
            if least < max(_LEAST_VOLUME_GROWTH * median, _LEAST_GROWTH * high):
                continue
            usual = max(float(median), float(around.mean()) if not median else 0) * length
            # Days differ by more than chance gives, so the measure is a busy one.
            busy = max(high, around.mean(), 1 / len(around)) * length
            strength = 2 * (posts * np.log(posts / busy) - posts + busy) if posts > busy else 0
            if strength >= beyond_chance((last - first) * len(_LENGTHS) * searches):
                inside, outside = Share(posts, posts), Share(int(around.sum()), int(around.sum()))
                found.append(Burst(0, start, stop, inside, outside, usual, float(strength)))
    return list(_apart(found))


def _active(totals: Counts) -> tuple[int, int]:
    """The periods in which posts were being collected. A trickle before or after is not usual."""
    running = np.cumsum(totals)
    ends = np.array([_QUIET_ENDS, 1 - _QUIET_ENDS]) * running[-1]
    first, last = np.searchsorted(running, ends)
    return int(first), int(last) + 1


def _lengths(periods: int) -> list[int]:
    return [length for length in _LENGTHS if periods >= max(_FEWEST_PERIODS, 2 * length + 1)]


def _running(counts: Counts) -> Counts:
    return np.insert(np.cumsum(counts, axis=0), 0, 0, axis=0)


def _has_higher_odds(
    part: Counts, total: Counts, other: Counts, others: Counts
) -> NDArray[np.bool_]:
    return part * (others - other) >= _LEAST_ODDS * other * (total - part)


def _apart(bursts: list[Burst]) -> Iterator[Burst]:
    """The strongest bursts that do not touch a stronger one of their series."""
    taken: dict[int, list[Burst]] = {}
    for burst in sorted(bursts, key=lambda burst: -burst.strength):
        others = taken.setdefault(burst.series, [])
        if all(burst.stop < other.start or burst.start > other.stop for other in others):
            others.append(burst)
            yield burst

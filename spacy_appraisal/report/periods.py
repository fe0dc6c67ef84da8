"""Cutting a stretch of time into periods that suit its posts."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime, timedelta
from enum import Enum
from typing import NamedTuple

import numpy as np

_MOST_PERIODS = 60
_MOST_REQUESTED_PERIODS = 400
_FEWEST_PERIODS = 3
# With fewer posts than this, a period's interval is some 40 points wide.
_TYPICAL_POSTS = 20
_STRAY_SHARE = 0.01


def hour_of(moment: datetime) -> int:
    """The number of whole hours since the start of the calendar, a Monday."""
    return (moment - datetime.min) // timedelta(hours=1)


def moment_of(hour: int) -> datetime:
    """The start of an hour that `hour_of` has numbered."""
    return datetime.min + timedelta(hours=hour)


class Period(str, Enum):
    """The lengths of period, shortest first. A week starts on Monday."""

    hour = "hour"
    day = "day"
    week = "week"
    month = "month"
    quarter = "quarter"
    year = "year"

    def number(self, hour: int) -> int:
        """The number of the period that holds the hour."""
        if self in _HOURS:
            return hour // _HOURS[self]
        moment = moment_of(hour)
        return (moment.year * 12 + moment.month - 1) // _MONTHS[self]

    def label(self, number: int) -> str:
        """A period in words, such as `18 Oct 2011` or `Q4 2011`."""
        if self in _HOURS:
            start = moment_of(number * _HOURS[self])
            return day_label(start) + (f", {start:%H}:00" if self is Period.hour else "")
        year, month = divmod(number * _MONTHS[self], 12)
        if self is Period.month:
            return f"{datetime(year, month + 1, 1):%b %Y}"
        return f"Q{month // 3 + 1} {year}" if self is Period.quarter else str(year)


_HOURS = {Period.hour: 1, Period.day: 24, Period.week: 24 * 7}
_MONTHS = {Period.month: 1, Period.quarter: 3, Period.year: 12}


def day_label(moment: datetime) -> str:
    """A day in words that every country reads alike."""
    return f"{moment.day} {moment:%b %Y}"


class Calendar(NamedTuple):
    """The periods of a report, from the hour `first` to the hour `last`."""

    period: Period
    first: int
    last: int

    @property
    def numbers(self) -> range:
        """The periods' numbers, those without posts too."""
        return range(self.period.number(self.first), self.period.number(self.last) + 1)

    def number(self, hour: int | None) -> int | None:
        """The hour's period; None if it is unknown or outside the calendar."""
        if hour is None or not self.first <= hour <= self.last:
            return None
        return self.period.number(hour)


def choose_calendar(
    hours: Mapping[int, int], wanted: Period | None = None, share: float = 1
) -> Calendar:
    """The shortest periods that fit a chart and hold enough posts.

    hours: The number of posts in each hour that has any.
    wanted: The user's choice, which holds unless it gives too many periods.
    share: The share of the posts that a chart will show.
    """
    first, last = _without_strays(hours)
    calendars = [Calendar(period, first, last) for period in Period]
    if wanted:
        longer = calendars[list(Period).index(wanted) :]
        return next(each for each in longer if len(each.numbers) <= _MOST_REQUESTED_PERIODS)
    calendars = calendars[list(Period).index(_precision(hours)) :]
    fitting = [each for each in calendars if len(each.numbers) <= _MOST_PERIODS] or calendars[-1:]
    varied = [each for each in fitting if len(each.numbers) >= _FEWEST_PERIODS] or fitting[:1]
    filled = (each for each in varied if share * _median_posts(each, hours) >= _TYPICAL_POSTS)
    return next(filled, varied[-1])


def _without_strays(hours: Mapping[int, int]) -> tuple[int, int]:
    """The first and last hour, but for a few so far from the rest that they would squash it."""
    low, high = np.quantile(
        list(hours),
        [_STRAY_SHARE, 1 - _STRAY_SHARE],
        weights=list(hours.values()),
        method="inverted_cdf",
    )
    reach = max(high - low, _HOURS[Period.week])
    kept = [hour for hour in hours if low - reach <= hour <= high + reach]
    return min(kept), max(kept)


def _precision(hours: Mapping[int, int]) -> Period:
    """The shortest period that the dates can tell apart: `2026-09` says nothing of days."""
    if any(hour % 24 for hour in hours):
        return Period.hour
    days = list(map(moment_of, hours))
    if len(days) == 1 or any(day.day > 1 for day in days):
        is_weekly = len(days) > 2 and len({day.weekday() for day in days}) == 1
        return Period.week if is_weekly else Period.day
    return Period.month if any(day.month > 1 for day in days) else Period.year


def _median_posts(calendar: Calendar, hours: Mapping[int, int]) -> float:
    posts: Counter[int | None] = Counter()
    for hour, count in hours.items():
        posts[calendar.number(hour)] += count
    return float(np.median([posts[number] for number in calendar.numbers]))

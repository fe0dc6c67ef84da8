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
_MOST_FINE_PERIODS = 800
_MOST_DAYS_BY_HOUR = 4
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

    def start(self, number: int) -> int:
        """A period's first hour."""
        if self in _HOURS:
            return number * _HOURS[self]
        year, month = divmod(number * _MONTHS[self], 12)
        return hour_of(datetime(year, month + 1, 1))

    def label(self, number: int) -> str:
        """A period in words, such as `18 Oct 2011` or `Q4 2011`."""
        start = moment_of(self.start(number))
        if self in _HOURS:
            return day_label(start) + (f", {start:%H}:00" if self is Period.hour else "")
        if self is Period.month:
            return f"{start:%b %Y}"
        return (
            f"Q{(start.month + 2) // 3} {start.year}" if self is Period.quarter else f"{start:%Y}"
        )

    def range_label(self, hours: range) -> str:
        """Whole periods in words, such as `22–23 Feb 2015`."""
        if self is Period.hour:
            start, stop = moment_of(hours.start), moment_of(hours.stop)
            is_one_day = start.date() == moment_of(hours[-1]).date()
            end = f"–{stop:%H}:00" if is_one_day else f" to {self.label(hours.stop)}"
            return self.label(hours.start) + end
        unit = Period.day if self is Period.week else self
        first, last = (unit.label(unit.number(hour)).split() for hour in (hours[0], hours[-1]))
        while first and first[-1] == last[len(first) - 1]:
            first.pop()
        joint = " to " if len(first) > 1 else "–" if first else ""
        return " ".join(first) + joint + " ".join(last)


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


def fine_calendar(hours: Mapping[int, int]) -> Calendar:
    """The periods to look for spikes in: days if possible, however long those of the chart are."""
    first, last = _without_strays(hours)
    periods = list(Period)[list(Period).index(_precision(hours)) :]
    if last - first > _MOST_DAYS_BY_HOUR * _HOURS[Period.day]:
        periods = [period for period in periods if period is not Period.hour]
    calendars = (Calendar(period, first, last) for period in periods)
    return next(each for each in calendars if len(each.numbers) <= _MOST_FINE_PERIODS)


def _without_strays(hours: Mapping[int, int]) -> tuple[int, int]:
    """The first and last hour, but for a few so far from the rest that they would squash it."""
    low, high = np.quantile(
        list(hours),
        [_STRAY_SHARE, 1 - _STRAY_SHARE],
        weights=list(hours.values()),
        method="inverted_cdf",
    )
    reach = max((high - low) / 4, _HOURS[Period.week])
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

"""The dated posts by period, and how their labels change."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from spacy_appraisal.report.periods import Calendar, Period, choose_calendar
from spacy_appraisal.report.shares import Share
from spacy_appraisal.report.summary import Slice, Summary

_CHARTED_GROUPS = 6


class Change(NamedTuple):
    """A label's share in the earlier and the later half of the posts.

    turn: The first period of the later half.
    group: The name of the posts' group; empty for all the posts.
    """

    label: str
    before: Share
    after: Share
    turn: str
    group: str

    @property
    def size(self) -> float:
        """How far the share moved, up or down."""
        return abs(self.after.value - self.before.value)


@dataclass
class Timeline:
    """The posts of each period: all of them, or those of the named group."""

    calendar: Calendar
    periods: list[Slice]
    group: str = ""

    def change(self, task: str, labels: Sequence[str]) -> Change | None:
        """The largest clear change, between halves that divide the posts most evenly."""
        filled = [period for period in self.periods if period.posts]
        if len(filled) < 2:
            return None
        half = _posts(filled) / 2
        turn = min(range(1, len(filled)), key=lambda at: abs(_posts(filled[:at]) - half))
        changes = []
        for label in labels:
            before, after = (
                Share(sum(period.labels[task][label] for period in periods), _posts(periods))
                for periods in (filled[:turn], filled[turn:])
            )
            if before.differs_from(after):
                changes.append(Change(label, before, after, filled[turn].name, self.group))
        return max(changes, key=lambda change: change.size, default=None)

    @property
    def posts(self) -> int:
        """The number of posts in all the periods."""
        return _posts(self.periods)


def _posts(periods: Sequence[Slice]) -> int:
    return sum(period.posts for period in periods)


def timelines(
    summary: Summary, hours: dict[int, int], groups: dict[int, Slice], period: Period | None
) -> list[Timeline]:
    """The timeline of all the posts, then those of the largest groups, on a shared calendar."""
    calendar = choose_calendar(hours, period)
    found = [Timeline(calendar, summary.periods(calendar))]
    charted = dict(list(groups.items())[:_CHARTED_GROUPS])
    if len(charted) > 1 and len(calendar.numbers) > 1:
        share = median(group.posts for group in charted.values()) / _posts(list(groups.values()))
        calendar = choose_calendar(hours, period, share)
        for key, group in charted.items():
            periods = summary.periods(calendar, key)
            if sum(bool(each.posts) for each in periods) > 1:
                found.append(Timeline(calendar, periods, group.name))
    return found

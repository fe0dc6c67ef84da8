"""The dated posts by period, and how their labels change."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from spacy_appraisal.report.groups import Group, rise_within_groups
from spacy_appraisal.report.ledger import Ledger, PostFilter
from spacy_appraisal.report.periods import Calendar, Period, choose_calendar
from spacy_appraisal.report.quotes import Backing, Quoter
from spacy_appraisal.report.shares import Share, Shift, beyond_chance
from spacy_appraisal.report.slices import Slice, slices_by
from spacy_appraisal.report.subjects import FEWEST_FOR_HEADLINE, FEWEST_LISTED, Subject
from spacy_appraisal.themes.wording import SIDES

_CHARTED_GROUPS = 6
_CHANGES = 3
_LEAST_CHANGE = 0.05
_LEAST_PART_OF_CHANGE = 0.2
_LEADERS = 2


@dataclass
class Timeline:
    """The posts of each period: all of them, or those of a group."""

    calendar: Calendar
    periods: list[Slice]
    group: Group | None = None

    @property
    def posts(self) -> int:
        """The number of posts in all the periods."""
        return _posts(self.periods)


class Change(NamedTuple):
    """A lasting change in the share of a label.

    turn: The first period of the later half.
    is_mix: Whether most of it comes from a new mix of groups, and not from within them.
    cause: The subject that most clearly moved with it, and how its own share moved.
    backing: The posts of the half in which the share is higher: those of the cause, if it has one.
    """

    group: Group | None
    label: str
    shift: Shift
    turn: str
    is_mix: bool
    cause: tuple[Subject, Shift] | None
    backing: Backing


def _posts(periods: Sequence[Slice]) -> int:
    return sum(period.posts for period in periods)


def timelines(
    ledger: Ledger, hours: dict[int, int], groups: Sequence[Group], period: Period | None
) -> list[Timeline]:
    """The timeline of all the posts, then those of the largest groups, on a shared calendar."""
    found = [_timeline(ledger, choose_calendar(hours, period), None)]
    named = [group for group in groups if not group.is_pooled]
    largest = sorted(named, key=lambda group: -group.slice.posts)[:_CHARTED_GROUPS]
    if len(largest) > 1 and len(found[0].periods) > 1:
        sizes = [group.slice.posts for group in largest]
        share = median(sizes) / sum(group.slice.posts for group in groups)
        calendar = choose_calendar(hours, period, share)
        keys = {group.key for group in largest}
        lines = (_timeline(ledger, calendar, group) for group in named if group.key in keys)
        found += [line for line in lines if sum(bool(each.posts) for each in line.periods) > 1]
    return found


def _timeline(ledger: Ledger, calendar: Calendar, group: Group | None) -> Timeline:
    selection = PostFilter(group=group.key if group else None)
    slices = slices_by(ledger, "hour", selection, lru_cache(maxsize=16)(calendar.number))
    for number in calendar.numbers:
        slices[number].name = calendar.period.label(number)
    return Timeline(calendar, [slices[number] for number in calendar.numbers], group)


def period_leaders(
    ledger: Ledger, calendar: Calendar, subjects: Sequence[Subject], side: int
) -> list[list[tuple[str, int]]]:
    """For each period, the subjects with most posts on a side, and their numbers of posts."""
    counts: dict[int | None, Counter[str]] = defaultdict(Counter)
    for subject in (each for each in subjects if side < 0 or not each.is_fault):
        for hour, posts in ledger.select(
            "hour, count(*)", PostFilter(subject.key, side), "GROUP BY 1"
        ):
            counts[calendar.number(hour)][subject.name] += posts
    leaders = (counts[number].most_common(_LEADERS) for number in calendar.numbers)
    return [[each for each in period if each[1] >= FEWEST_LISTED] for period in leaders]


def find_changes(
    ledger: Ledger,
    quoter: Quoter,
    lines: Sequence[Timeline],
    task: str,
    labels: Sequence[str],
    subjects: Sequence[Subject],
    groups: Sequence[Group],
) -> list[Change]:
    """The clear change in all the posts, if there is one, and the largest in the groups."""
    found = []
    for line in lines:
        filled = [index for index, period in enumerate(line.periods) if period.posts]
        if len(filled) < 2:
            continue
        # The halves divide the posts as evenly as whole periods can.
        turn = min(filled[1:], key=lambda at: abs(2 * _posts(line.periods[:at]) - line.posts))
        halves = line.periods[:turn], line.periods[turn:]
        shifts = {
            label: Shift(*(Share(sum(p.labels[task][label] for p in h), _posts(h)) for h in halves))
            for label in labels
        }
        least = beyond_chance(len(lines) * len(labels))
        clear = [label for label, shift in shifts.items() if _is_clear(shift, least)]
        if clear:
            # A rise can be followed to its posts and its cause better than a fall.
            label = max(clear, key=lambda label: (shifts[label].size > 0, abs(shifts[label].size)))
            found.append((line, turn, label, shifts[label]))
    found.sort(key=lambda each: (each[0].group is not None, -abs(each[-1].size)))
    return [_explained(ledger, quoter, subjects, groups, *each) for each in found[:_CHANGES]]


def _is_clear(shift: Shift, least: float, size: float = _LEAST_CHANGE) -> bool:
    is_voiced = max(shift.before.part, shift.after.part) >= FEWEST_FOR_HEADLINE
    return is_voiced and abs(shift.size) >= size and shift.strength >= least


def _explained(
    ledger: Ledger,
    quoter: Quoter,
    subjects: Sequence[Subject],
    groups: Sequence[Group],
    line: Timeline,
    turn: int,
    label: str,
    shift: Shift,
) -> Change:
    calendar, group = line.calendar, line.group.key if line.group else None
    middle = calendar.period.start(calendar.numbers[turn])
    halves = range(calendar.first, middle), range(middle, calendar.last + 1)
    side = SIDES.get(label)
    whole = range(calendar.first, calendar.last + 1)
    mixed = () if line.group else groups
    within = rise_within_groups(ledger, mixed, PostFilter(label=label), halves[1], whole)
    is_mix = within is not None and within.size / shift.size < 0.5

    def moved(subject: Subject) -> tuple[Subject, Shift]:
        posts = (ledger.count(PostFilter(subject.key, side, group=group, hours=h)) for h in halves)
        return subject, Shift(*map(Share, posts, (half.total for half in shift)))

    least = beyond_chance(len(subjects))
    causes = [
        (subject, own)
        for subject, own in map(moved, subjects if side and not is_mix else ())
        if not (side == 1 and subject.is_fault)
        and own.size / shift.size >= _LEAST_PART_OF_CHANGE
        and _is_clear(own, least, 0)
    ]
    cause = max(causes, key=lambda cause: abs(cause[1].size), default=None)
    behind = PostFilter(cause[0].key, side) if cause else PostFilter(label=label)
    behind = behind._replace(group=group, hours=halves[shift.size > 0])
    backing = quoter.backing(behind, 3, cause[0].name if cause else "")
    return Change(line.group, label, shift, line.periods[turn].name, is_mix, cause, backing)

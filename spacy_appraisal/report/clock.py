"""A file's date column: finding it, and putting its moments on one clock."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timezone, tzinfo
from itertools import islice
from typing import Any

from spacy_appraisal.analysis.posts import Posts
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.dates import DATE_NAMES, DateOrder, find_order, read_date, without_zone
from spacy_appraisal.report.passages import short
from spacy_appraisal.report.periods import hour_of
from spacy_appraisal.report.zones import offset_label, zone_named
from spacy_appraisal.tables.cells import as_text, is_blank
from spacy_appraisal.tables.columns import value_at

_TRIED_DATES = 200
_LISTED_ZONES = 8


@dataclass
class Clock:
    """Reads the cells of a date column, and remembers what they said of their zones.

    home: The zone that the user wants the days in. Without one, moments with a zone go to UTC.
    names: The zones that dates name, each with what it was taken to mean.
    """

    column: str
    order: DateOrder | None = None
    home: tzinfo | None = None
    has_zoned: bool = False
    has_plain: bool = False
    names: dict[str, str] = field(default_factory=dict)

    def hour(self, cell: Any) -> int | None:
        """When a cell says, as `periods.hour_of` counts; None if it is not a date."""
        moment = read_date(cell, self.order, self.home)
        if moment is None:
            return None
        if moment.tzinfo is None:
            self.has_plain = True
            return hour_of(moment)
        self.has_zoned = True
        return hour_of(moment.astimezone(self.home or timezone.utc).replace(tzinfo=None))

    @property
    def zone(self) -> str:
        """Which time zone the days are in, to follow "Days are"."""
        if self.home is not None:
            return f"in {self.home}"
        if not self.has_zoned:
            return "as written, in the file’s own time zone"
        return "in UTC, or as written where a date has no zone" if self.has_plain else "in UTC"


def find_clock(
    posts: Posts, wanted: str | None, order: DateOrder | None, home: tzinfo | None
) -> Clock | None:
    """The clock of the date column. A usual name counts only if the column holds dates."""
    names = [posts.finder.require(wanted)] if wanted else map(posts.finder.get, DATE_NAMES)
    for name in dict.fromkeys(filter(None, names)):
        values = [value for _, value in islice(_filled_cells(posts, name), _TRIED_DATES)]
        dates = [value for value in values if _is_date(value, order)]
        # Among durations or clock times, a number here and there reads as a date by chance.
        is_chance = 2 * len(dates) < len(values) and all(as_text(d).isdecimal() for d in dates)
        if dates and (wanted or not is_chance):
            clock = Clock(name, order, home)
            cells = _with_zones_checked(_filled_cells(posts, name), clock)
            if order is None:
                clock.order = find_order(cells, name)
            else:
                deque(cells, maxlen=0)
            return clock
        example = f'(it starts with "{short(as_text(values[0]))}")' if values else "(it is empty)"
        problem = f'The column "{name}" does not hold dates {example}.'
        if wanted:
            raise AppraisalError(f"{problem} Write dates as 2026-10-18, or name another column.")
        posts.notes.append(problem)
    return None


def _filled_cells(posts: Posts, column: str) -> Iterator[tuple[int, Any]]:
    cells = ((post.number, value_at(post.row, column)) for post in posts)
    return (cell for cell in cells if not is_blank(cell[1]))


def _is_date(value: Any, order: DateOrder | None) -> bool:
    """Whether it is a date, if perhaps in a zone that is unknown."""
    text, zone = without_zone(value)
    return any(
        read_date(text if zone else value, each) for each in ([order] if order else DateOrder)
    )


def _with_zones_checked(
    cells: Iterator[tuple[int, Any]], clock: Clock
) -> Iterator[tuple[int, Any]]:
    """Once the user has named a zone, a date in an unknown one counts as unreadable."""
    for number, value in cells:
        _, name = without_zone(value)
        zone = name and zone_named(name, clock.home)
        if name and zone:
            if len(clock.names) < _LISTED_ZONES and (meaning := offset_label(zone)) != name:
                clock.names[name] = meaning
        elif name and clock.home is None and _is_date(value, clock.order):
            raise AppraisalError(
                f'The date "{as_text(value)}" (row {number}) in the column "{clock.column}" is in '
                f'the zone "{name}", which is unknown or has several meanings. Say which is '
                "meant, as in --time-zone Asia/Kolkata."
            )
        yield number, value

"""The rows that go into a report: their ids, groups and dates, and which are repeats."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from spacy_appraisal.analysis.posts import Post, Posts
from spacy_appraisal.analysis.texts import post_text
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.dates import DATE_NAMES, DateOrder, find_order, read_date
from spacy_appraisal.report.ledger import Ledger, Source
from spacy_appraisal.report.passages import short
from spacy_appraisal.report.periods import hour_of
from spacy_appraisal.tables.cells import as_text, is_blank
from spacy_appraisal.tables.columns import value_at

_RETWEET = re.compile(r"\s*RT:?\s*@\w", re.IGNORECASE)
_TRIED_DATES = 200


class Columns(NamedTuple):
    """The columns that a report reads besides the text, and the order of the dates' numbers."""

    id: str | None = None
    group: str | None = None
    date: str | None = None
    date_order: DateOrder | None = None


def find_dates(
    posts: Posts, wanted: str | None, order: DateOrder | None
) -> tuple[str | None, DateOrder | None]:
    """The date column and its order. A usual name counts only if the column holds dates."""
    names = [posts.finder.require(wanted)] if wanted else map(posts.finder.get, DATE_NAMES)
    for name in dict.fromkeys(filter(None, names)):
        values = [value for _, value in islice(_filled_cells(posts, name), _TRIED_DATES)]
        orders = [order] if order else list(DateOrder)
        dates = [value for value in values if any(read_date(value, each) for each in orders)]
        # Among durations or clock times, a number here and there reads as a date by chance.
        is_chance = 2 * len(dates) < len(values) and all(as_text(d).isdecimal() for d in dates)
        if dates and (wanted or not is_chance):
            return name, order or find_order(_filled_cells(posts, name), name)
        example = f'(it starts with "{short(as_text(values[0]))}")' if values else "(it is empty)"
        problem = f'The column "{name}" does not hold dates {example}.'
        if wanted:
            raise AppraisalError(f"{problem} Write dates as 2026-10-18, or name another column.")
        posts.notes.append(problem)
    return None, None


def _filled_cells(posts: Posts, column: str) -> Iterator[tuple[int, Any]]:
    cells = ((post.number, value_at(post.row, column)) for post in posts)
    return (cell for cell in cells if not is_blank(cell[1]))


class Entry(NamedTuple):
    """A post on its way to the pipeline. `bad_date` is its date cell, if that is unreadable."""

    text: Any
    source: Source
    bad_date: str = ""


@dataclass
class Intake:
    """Sifts rows, and counts them. A retweet that stands twice is a duplicate too."""

    columns: Columns
    drop_retweets: bool = False
    drop_duplicates: bool = False
    rows: int = 0
    retweets: int = 0
    duplicates: int = 0
    both: int = 0
    dropped: int = 0

    def entries(self, posts: Iterable[Post], ledger: Ledger) -> Iterator[Entry]:
        """The posts to analyse."""
        for post in posts:
            self.rows += 1
            text = post_text(post.text)
            group = as_text(_cell(post, self.columns.group))
            is_retweet = isinstance(text, str) and bool(_RETWEET.match(text))
            is_duplicate = isinstance(text, str) and ledger.is_duplicate(text, group)
            self.retweets += is_retweet
            self.duplicates += is_duplicate
            self.both += is_retweet and is_duplicate
            if (is_retweet and self.drop_retweets) or (is_duplicate and self.drop_duplicates):
                self.dropped += 1
                continue
            cell = _cell(post, self.columns.date)
            moment = read_date(cell, self.columns.date_order)
            hour = hour_of(moment) if moment else None
            source = Source(self._citation(post), group, hour, is_retweet or is_duplicate)
            yield Entry(post.text, source, "" if moment else short(as_text(cell)))

    def _citation(self, post: Post) -> str:
        identifier = short(as_text(_cell(post, self.columns.id)))
        return f"id {identifier}" if identifier else f"row {post.number}"


def _cell(post: Post, column: str | None) -> Any:
    return None if column is None else value_at(post.row, column)

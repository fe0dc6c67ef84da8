"""The rows that go into a report: their ids, groups and dates, and which are repeats."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spacy_appraisal.analysis.posts import Post
from spacy_appraisal.analysis.texts import Skipped, post_text
from spacy_appraisal.report.clock import Clock
from spacy_appraisal.report.ledger import Ledger, Origin
from spacy_appraisal.report.passages import short
from spacy_appraisal.report.quoting import RETWEET
from spacy_appraisal.report.scales import titled
from spacy_appraisal.tables.cells import as_text
from spacy_appraisal.tables.columns import value_at


class Arrival(NamedTuple):
    """A post on its way to the pipeline. `bad_date` is its date cell, if that is unreadable."""

    text: str | Skipped
    origin: Origin
    bad_date: str = ""


@dataclass
class Repeats:
    """Numbers of posts that repeat others. A retweet that stands twice is a duplicate too."""

    retweets: int = 0
    duplicates: int = 0
    both: int = 0

    def add(self, origin: Origin) -> None:
        """Count one post."""
        self.retweets += origin.is_retweet
        self.duplicates += origin.is_duplicate
        self.both += origin.is_retweet and origin.is_duplicate


@dataclass
class Intake:
    """Reads the columns that a report needs besides the text, and sifts the rows.

    repeats: Those that are dropped here, and those that are later found to have results.
    """

    id_column: str | None = None
    group_column: str | None = None
    clock: Clock | None = None
    drop_retweets: bool = False
    drop_duplicates: bool = False
    rows: int = 0
    dropped: int = 0
    repeats: Repeats = field(default_factory=Repeats)

    def texts(self, posts: Iterable[Post]) -> Iterator[tuple[str, str]]:
        """Each text that is not dropped as a retweet, with the name of its group."""
        for post in posts:
            text = post_text(post.text, in_parts=True)
            if isinstance(text, str) and not (self.drop_retweets and RETWEET.match(text)):
                yield text, as_text(_cell(post, self.group_column))

    def arrivals(self, posts: Iterable[Post], ledger: Ledger) -> Iterator[Arrival]:
        """The posts to analyse."""
        for post in posts:
            self.rows += 1
            text = post_text(post.text, in_parts=True)
            group = as_text(_cell(post, self.group_column))
            cell = _cell(post, self.clock.column if self.clock else None)
            origin = Origin(
                self._citation(post),
                group,
                self.clock.hour(cell) if self.clock else None,
                isinstance(text, str) and bool(RETWEET.match(text)),
                isinstance(text, str) and ledger.is_duplicate(text, group),
                titled(short(group), self.group_column) if self.group_column else "",
            )
            is_unwanted = origin.is_retweet and self.drop_retweets
            if is_unwanted or (origin.is_duplicate and self.drop_duplicates):
                self.dropped += 1
                self.repeats.add(origin)
            else:
                yield Arrival(text, origin, "" if origin.hour else short(as_text(cell)))

    def _citation(self, post: Post) -> str:
        identifier = short(as_text(_cell(post, self.id_column)))
        return f"id {identifier}" if identifier else f"row {post.number}"


def _cell(post: Post, column: str | None) -> Any:
    return None if column is None else value_at(post.row, column)

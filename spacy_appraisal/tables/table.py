"""A table of posts, whatever kind of file it came from."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import Enum
from functools import cached_property
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

Row = dict[str, Any]
Key = TypeVar("Key")

SAMPLE_ROWS = 200
MAX_CELL_LENGTH = 10_000_000
"""The most characters in a CSV cell, a line or a document: three times War and Peace."""


class InputFormat(str, Enum):
    """The kinds of text file. Excel, Parquet and gzip are known by their first bytes."""

    csv = "csv"
    json = "json"
    text = "text"


class Unit(str, Enum):
    """How much of a text makes a row."""

    document = "document"
    paragraph = "paragraph"
    line = "line"
    sentence = "sentence"


@dataclass(frozen=True)
class ReadOptions:
    """What a user can say about a file. Whatever is None is worked out from the file.

    text_column: The name or dotted path of the column that holds the posts.
    format: The kind of text file.
    encoding: The encoding of a text file.
    sheet: The name of an Excel sheet.
    header: Whether a CSV file or sheet has a row of column names.
    unit: What makes a row. With one, a plain text file is a document and not a list of posts.
    """

    text_column: str | None = None
    format: InputFormat | None = None
    encoding: str | None = None
    sheet: str | None = None
    header: bool = True
    unit: Unit | None = None


class LongInteger(int):
    """The type of a column with integers that a float would round, such as tweets' ids."""


class Column(NamedTuple):
    """One column.

    name: Its key in a row; unique in the table.
    type: A Python type, `[type]` for a list, `{name: type}` for a record, or an Arrow field.
        A `str` column can hold other values, which formats with fixed types write as text.
    heading: What the file called it, where that was empty or stood twice.
    """

    name: str
    type: Any = str
    heading: str | None = None

    @property
    def title(self) -> str:
        """The name for a format that allows empty and repeated names."""
        return self.name if self.heading is None else self.heading


@dataclass
class Table:
    """A file that has been checked from end to end, and whose rows can be streamed.

    columns: Every column that any row has.
    size: The number of rows.
    numbered: Reads the rows again, each with the number of its line. A JSON row lacks the keys
        that it lacked in the file.
    notes: Sentences for the user about how the file was read.
    questions: The columns that a survey marks as open questions.
    """

    columns: Sequence[Column]
    size: int
    numbered: Callable[[], Iterator[tuple[int, Row]]]
    notes: list[str] = field(default_factory=list)
    questions: Sequence[str] = ()

    def rows(self) -> Iterator[Row]:
        """Read the rows again."""
        return (row for _, row in self.numbered())

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows."""
        return list(islice(self.rows(), SAMPLE_ROWS))


class Survey(Generic[Key]):
    """One pass over the rows, which finds their number and each column's type."""

    def __init__(self, rows: Iterable[Mapping[Key, Any]]) -> None:
        self.size = 0
        self.types: dict[Key, set[type]] = defaultdict(set)
        self._largest: dict[Key, int] = defaultdict(int)
        for row in rows:
            self.size += 1
            for key, value in row.items():
                types = self.types[key]
                if value is not None:
                    types.add(type(value))
                    if type(value) is int:
                        self._largest[key] = max(self._largest[key], abs(value))

    def type_of(self, key: Key) -> type:
        """The type that holds all the column's values exactly, or `str`."""
        types = self.types[key]
        if types == {int, float}:
            return float if self._largest[key] <= 2**53 else str
        if types == {date, datetime}:
            return datetime
        if len(types) != 1 or types & {list, dict} or self._largest[key] >= 2**63:
            return str
        return LongInteger if self._largest[key] > 2**53 else next(iter(types))

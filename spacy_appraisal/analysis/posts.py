"""Users' inputs as one stream of posts."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from spacy_appraisal.tables.columns import ColumnFinder, free_name, value_at
from spacy_appraisal.tables.reading import read_table
from spacy_appraisal.tables.source import open_source
from spacy_appraisal.tables.table import Column, ReadOptions, Row, Table


class Post(NamedTuple):
    """One input row.

    number: Its position among the rows of all the inputs, from 1.
    text: The value in its text column, which need not be a string.
    row: All its values. Read a column or dotted path with `columns.value_at`.
    """

    number: int
    text: Any
    row: Row


class Posts:
    """The rows of one or more files, in order. They can be iterated more than once.

    name: The files, as messages call them.
    columns: The columns of all the files. Several files also get a `file` column.
    text_columns: Each file's text column.
    finder: Looks up other columns by name.
    notes: Sentences for the user about how the files were read.
    """

    def __init__(self, tables: Sequence[tuple[str, Table]], text_column: str | None) -> None:
        self._tables = tables
        self.name = tables[0][0] if len(tables) == 1 else f"{len(tables)} files"
        self.text_columns = [_text_column(name, table, text_column) for name, table in tables]
        self.columns = _union([table for _, table in tables])
        self._file_column = free_name("file", _names(self.columns)) if len(tables) > 1 else None
        if self._file_column:
            self.columns.append(Column(self._file_column))
        sample = [row for _, table in tables for row in table.sample]
        self.finder = ColumnFinder(self.name, _names(self.columns), sample)
        self.notes = [f"{name}: {note}" for name, table in tables for note in table.notes]

    def __len__(self) -> int:
        return sum(table.size for _, table in self._tables)

    def __iter__(self) -> Iterator[Post]:
        number = 0
        for (name, table), text_column in zip(self._tables, self.text_columns, strict=True):
            for row in table.rows():
                number += 1
                if self._file_column:
                    row[self._file_column] = name
                yield Post(number, value_at(row, text_column), row)


@contextmanager
def open_posts(paths: Sequence[Path], options: ReadOptions) -> Iterator[Posts]:
    """Read files through once, so that a malformed row is found before any work is done."""
    with ExitStack() as stack:
        sources = [stack.enter_context(open_source(path)) for path in paths]
        tables = [(source.name, read_table(source, options)) for source in sources]
        yield Posts(tables, options.text_column)


def _text_column(source: str, table: Table, wanted: str | None) -> str:
    names = _names(table.columns)
    has_sentence = any(len(name.split()) > 4 for name in names)
    advice = " (and --no-header if the first row is a post)" if has_sentence else ""
    return ColumnFinder(source, names, table.sample).text(wanted, "--text-column" + advice)


def _names(columns: Sequence[Column]) -> list[str]:
    return [column.name for column in columns]


def _union(tables: Sequence[Table]) -> list[Column]:
    columns: dict[str, Column] = {}
    for table in tables:
        for column in table.columns:
            if columns.setdefault(column.name, column).type != column.type:
                columns[column.name] = column._replace(type=str)
    return list(columns.values())

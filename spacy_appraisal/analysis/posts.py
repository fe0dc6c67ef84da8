"""Users' inputs as one stream of posts."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from spacy_appraisal.analysis.finder import ColumnFinder
from spacy_appraisal.analysis.shapes import TextShape, find_shape
from spacy_appraisal.analysis.texts import ANALYSED_TEXT, post_text
from spacy_appraisal.analysis.units import unit_spans
from spacy_appraisal.tables.columns import free_name
from spacy_appraisal.tables.reading import open_tables
from spacy_appraisal.tables.table import Column, LongInteger, ReadOptions, Row, Table, Unit


class Post(NamedTuple):
    """One input row or, with a unit such as the sentence, one part of its text.

    number: Its position among the posts of all the inputs, from 1.
    text: Its text, which need not be a string.
    row: All its values. Read a column or dotted path with `columns.value_at`.
    """

    number: int
    text: Any
    row: Row


class Posts:
    """The posts of one or more inputs, in order. They can be iterated more than once.

    name: The inputs, as messages call them.
    columns: The columns of all the inputs. Several files also get a `file` column, a text that is
        not just one field gets `analysed_text`, and a part of a text gets its place.
    text_columns: The fields that hold the texts.
    place_columns: With a unit, the columns of a part's source row, number, start and end.
    finder: Looks up other columns by name.
    notes: Sentences for the user about how the files were read.
    """

    def __init__(self, tables: Sequence[tuple[str, Table]], options: ReadOptions) -> None:
        self._tables = [(name, table, _shape(name, table, options)) for name, table in tables]
        self.name = tables[0][0] if len(tables) == 1 else f"{len(tables)} files"
        self.notes = [f"{name}: {note}" for name, table in tables for note in table.notes]
        self.columns = _union([table for _, table in tables])
        self._file_column = self._add("file") if len(tables) > 1 else None
        is_plain = all(shape.is_column for *_, shape in self._tables)
        self._text_column = None if is_plain else self._add(ANALYSED_TEXT)
        self._size = sum(table.size for _, table in tables)
        self._spans = None
        self.place_columns: list[str] = []
        if options.unit and options.unit is not Unit.document:
            places = ("source_row", f"{options.unit.value}_number", "start", "end")
            self.place_columns = [self._add(name, int) for name in places]
            self._spans = self._find_spans(options.unit)
            self._size = len(self._spans) // 3
        sample = [row for _, table in tables for row in table.sample]
        self.finder = ColumnFinder(self.name, _names(self.columns), sample)
        fields = [path for *_, shape in self._tables for path in shape.fields]
        self.text_columns = list(dict.fromkeys(filter(self.finder.get, fields)))

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Post]:
        posts = self._whole() if self._spans is None else self._parts(self._spans)
        for number, (text, row, _) in enumerate(posts, 1):
            if self._text_column:
                row[self._text_column] = text
            yield Post(number, text, row)

    def _add(self, name: str, kind: type = str) -> str:
        self.columns.append(Column(free_name(name, _names(self.columns)), kind))
        return self.columns[-1].name

    def _whole(self) -> Iterator[tuple[Any, Row, TextShape]]:
        for name, table, shape in self._tables:
            for row in table.rows():
                if self._file_column:
                    row[self._file_column] = name
                yield shape.text_of(row), row, shape

    def _find_spans(self, unit: Unit) -> Sequence[int]:
        """Each part's number in its text, start and end. A text that is skipped stays whole."""
        spans = array("I")
        for value, *_ in self._whole():
            text = post_text(value, in_parts=True)
            found = unit_spans(text, unit) if isinstance(text, str) else [(0, 0)]
            for number, span in enumerate(found, 1):
                spans.extend((number, *span))
        return spans

    def _parts(self, spans: Sequence[int]) -> Iterator[tuple[Any, Row, TextShape]]:
        wholes = enumerate(self._whole(), 1)
        for number, start, end in zip(*[iter(spans)] * 3, strict=True):
            if number == 1:
                source_row, (text, whole, shape) = next(wholes)
            part = text[start:end] if end and isinstance(text, str) else text
            row = whole
            # The whole text in the row of each of its sentences would fill any disk.
            for path in shape.texts:
                row = _replaced(row, path, part if shape.is_column else None)
            places = (source_row, number, start, end) if end else (source_row, None, None, None)
            yield part, row | dict(zip(self.place_columns, places, strict=True)), shape


@contextmanager
def open_posts(paths: Sequence[Path], options: ReadOptions) -> Iterator[Posts]:
    """Read tables through once, so that a malformed row is found before any work is done."""
    with open_tables(paths, options) as tables:
        yield Posts(tables, options)


def _shape(source: str, table: Table, options: ReadOptions) -> TextShape:
    names = _names(table.columns)
    may_be_post = len(names) == 1 or any(len(name.split()) > 4 for name in names)
    advice = " (and --no-header if the first row is a post)" if may_be_post else ""
    finder = ColumnFinder(source, names, table.sample, table.questions)
    return find_shape(finder, options.text_column, "--text-column" + advice)


def _replaced(row: Any, path: str, value: Any) -> Any:
    """A record with another value at a path, if it has one there."""
    name, _, rest = path.partition(".")
    if not isinstance(row, dict) or not (path in row or name in row):
        return row
    return row | ({path: value} if path in row else {name: _replaced(row[name], rest, value)})


def _names(columns: Sequence[Column]) -> list[str]:
    return [column.name for column in columns]


def _union(tables: Sequence[Table]) -> list[Column]:
    columns: dict[str, Column] = {}
    for table in tables:
        for column in table.columns:
            kinds = columns.setdefault(column.name, column).type, column.type
            if kinds[0] != kinds[1]:
                is_long = all(kind is int or kind is LongInteger for kind in kinds)
                columns[column.name] = column._replace(type=LongInteger if is_long else str)
    return list(columns.values())

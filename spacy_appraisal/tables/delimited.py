"""Reading CSV, TSV and plain text."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.grid import HEAD_ROWS, Header, filled, find_header, grid_table
from spacy_appraisal.tables.source import TextSource
from spacy_appraisal.tables.table import ReadOptions, Table

# Decoded text never holds a lone surrogate, so these cannot be mistaken for part of a post.
_ONE_COLUMN = "\ud800"
_BARE_RETURN = "\ud801"
_SEPARATORS = ("\t", ",", ";", "|")
_SEPARATOR_HINT = re.compile(r"sep=.\s*")


class _Layout(NamedTuple):
    """One way to read a file, and the share of its first rows that then fit the header."""

    separator: str
    padded: bool
    header: Header
    fit: float


def read_lines(source: TextSource) -> Table:
    """A file with one post a line."""

    def body() -> Iterator[list[str]]:
        with source.open() as lines:
            yield from ([line.rstrip("\r\n")] for line in lines if not line.isspace())

    return grid_table(Header(0, ["text"], 0), body)


def looks_like_table(source: TextSource, options: ReadOptions) -> bool:
    """Whether a file of no stated kind has columns, and is not just one post a line."""
    if options.text_column not in (None, "text") or not options.header:
        return True
    layout = _find_layout(source, options)
    if layout is None:
        return False
    named = layout.header.text_index is not None
    if layout.separator == _ONE_COLUMN:
        return named and not layout.header.position
    if layout.padded:
        return named and layout.fit == 1
    return named or layout.fit == 1


def read_delimited(source: TextSource, options: ReadOptions) -> Table:
    """A file of comma-, semicolon-, tab- or bar-separated values."""
    layout = _find_layout(source, options)
    if layout is None:
        raise AppraisalError(f"{source.name} is empty.")
    header = layout.header
    width = len(header.headings)
    # Some programs leave out empty cells at the end of a row. But a row that ends at or before
    # its text is more likely to have been cut by a line break, or by the end of the file.
    least = width if header.text_index is None else min(width, header.text_index + 2)
    start = header.position + 1 if options.header else 0

    def body() -> Iterator[list[str]]:
        with source.open() as lines:
            for line, cells in islice(
                _records(lines, layout.separator, layout.padded), start, None
            ):
                if cells is None:
                    raise AppraisalError(
                        f"{source.name}, line {line}: a quoted field is not closed, or holds a "
                        "quotation mark that is not doubled."
                    )
                # `""` is how a file of one column shows an empty text.
                if not "".join(cells).strip() and (width > 1 or cells != [""]):
                    continue
                if len(cells) < least or any(cells[width:]):
                    raise AppraisalError(
                        f"{source.name}, line {line}: the row has {len(cells)} field(s) and the "
                        f"header has {width}. Put quotation marks round a text that holds the "
                        "separator or a line break."
                    )
                yield cells

    return grid_table(header if options.header else None, body)


def _find_layout(source: TextSource, options: ReadOptions) -> _Layout | None:
    """The separator that gives a header with a text column, or else rows of even width."""
    layouts = [_try_layout(source, separator, options) for separator in _SEPARATORS]
    wide = [layout for layout in layouts if layout and len(layout.header.headings) > 1]
    if named := [layout for layout in wide if layout.header.text_index is not None]:
        return max(named, key=lambda layout: layout.fit)
    single = _try_layout(source, _ONE_COLUMN, options)
    even = [layout for layout in wide if layout.fit >= 0.8]
    if single and single.header.text_index is not None:
        # "Reviews" is a column's name, unless an empty row and a table follow it.
        even = [layout for layout in even if single.header.set_apart and not layout.padded]
    return max(even, key=lambda layout: layout.fit, default=single)


def _try_layout(source: TextSource, separator: str, options: ReadOptions) -> _Layout | None:
    def head(padded: bool) -> list[list[str]]:
        with source.open() as lines:
            records = islice(_records(lines, separator, padded), HEAD_ROWS)
            return [cells or [] for _, cells in records]

    def header_in(rows: Sequence[list[str]]) -> Header | None:
        if options.header:
            return find_header(rows, options.text_column)
        return next((Header(0, cells, None) for cells in rows if filled(cells)), None)

    rows = head(padded=False)
    header = header_in(rows)
    later = [heading for heading in header.headings[1:] if heading] if header else []
    padded = bool(later) and all(heading.startswith(" ") for heading in later)
    if padded:
        rows = head(padded=True)
        header = header_in(rows)
    if header is None:
        return None
    widths = [len(cells) for cells in rows[header.position + 1 :] if filled(cells)]
    fit = widths.count(len(header.headings)) / len(widths) if widths else 0.9
    return _Layout(separator, padded, header, fit)


def _records(
    lines: Iterable[str], separator: str, padded: bool
) -> Iterator[tuple[int, list[str] | None]]:
    """Each record's first line number and its fields, or None where its quoting is broken."""
    csv.field_size_limit(2**31 - 1)
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=separator, skipinitialspace=padded, strict=True)
    number = 1
    while True:
        cells: list[str] | None
        try:
            cells = next(reader)
            if separator == "\t" and _are_whole_rows(feed.taken, len(cells)):
                cells = _unquoted(feed, separator)
        except StopIteration:
            return
        except csv.Error:
            cells = _unquoted(feed, separator)
        if cells and feed.masked:
            cells = [cell.replace(_BARE_RETURN, "\r") for cell in cells]
        is_hint = number == 1 and _SEPARATOR_HINT.fullmatch(feed.taken[0])
        yield number, [] if is_hint else cells
        number += feed.next_record()


def _are_whole_rows(lines: Sequence[str], width: int) -> bool:
    """Whether stray quotation marks in two rows have made one record of several."""
    return len(lines) > 1 and width > 1 and all(line.count("\t") == width - 1 for line in lines)


def _unquoted(feed: "_Feed", separator: str) -> list[str] | None:
    """The fields of a line whose quotation marks are the writer's, as in `"Great", he said`.

    Only files with tabs or one column are commonly written with no quoting.
    """
    line = feed.taken[0].rstrip("\r\n")
    is_closed = len(feed.taken) == 1 and line.count('"') > 1
    if separator == "\t" or (separator == _ONE_COLUMN and is_closed):
        feed.keep_first_line()
        return line.split(separator)
    return None


class _Feed:
    """Lines for `csv.reader`. It hides bare carriage returns, which that takes for line ends."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._put_back: deque[str] = deque()
        self.taken: list[str] = []
        self.masked = False

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        line = self._put_back.popleft() if self._put_back else next(self._lines)
        returns = line.rstrip("\r\n").count("\r")
        if returns:
            line = line.replace("\r", _BARE_RETURN, returns)
            self.masked = True
        self.taken.append(line)
        return line

    def keep_first_line(self) -> None:
        """Put back the record's other lines, to be read again."""
        self._put_back.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]

    def next_record(self) -> int:
        """Start a new record, and return the number of lines in the last one."""
        count = len(self.taken)
        self.taken.clear()
        return count

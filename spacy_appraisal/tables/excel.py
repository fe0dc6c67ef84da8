"""Reading and writing Excel workbooks."""

import math
import re
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import IO, Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

import openpyxl
import xlsxwriter
from openpyxl.styles.numbers import is_datetime

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.cells import as_text, encodable
from spacy_appraisal.tables.grid import HEAD_ROWS, Cells, filled, find_header, grid_table
from spacy_appraisal.tables.source import Source
from spacy_appraisal.tables.table import Column, ReadOptions, Row, Table

MAX_ROWS = 1_048_576
_MAX_COLUMNS = 16_384
_MAX_CELL_BYTES = 2 * 32_767
_MAX_EXACT_INTEGER = 10**15 - 1
_ESCAPES = re.compile("(?:_x[0-9A-Fa-f]{4}_)+")
_CALCULATION = re.compile(r"[A-Z]\$?\d|\w\(|^=[\d\s.+*/()-]*\d\)*$")
_TIME_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def read_excel(source: Source, options: ReadOptions) -> Table:
    """The named sheet, or else the one that has a text column."""
    with _workbook(source) as book:
        titles = [sheet.title for sheet in book.worksheets]
        heads = {title: list(islice(_rows(source, book, title), HEAD_ROWS)) for title in titles}
    headers = {title: find_header(head, options.text_column) for title, head in heads.items()}
    if options.sheet is not None:
        chosen = [title for title in titles if title.casefold() == options.sheet.casefold()]
    else:
        used = {title: header for title, header in headers.items() if header}
        if not used:
            raise AppraisalError(f"{source.name} is empty.")
        chosen = [title for title in used if used[title].text_index is not None] or list(used)
    if len(chosen) != 1:
        listing = ", ".join(f'"{title}"' for title in chosen or titles)
        raise AppraisalError(f"Choose a sheet of {source.name} with --sheet: {listing}.")
    header = headers[chosen[0]] if options.header else None

    def body() -> Iterator[Cells]:
        with _workbook(source) as book:
            start = header.position + 1 if header else 0
            yield from filter(filled, islice(_rows(source, book, chosen[0]), start, None))

    table = grid_table(header, body)
    if len(titles) > 1:
        table.notes.append(f'Read the sheet "{chosen[0]}".')
    return table


@contextmanager
def _workbook(source: Source, *, computed: bool = False) -> Iterator[Any]:
    # openpyxl warns of styles and extensions that it would drop if it saved the file.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    try:
        with (
            source.open() as file,
            closing(openpyxl.load_workbook(file, read_only=True, data_only=computed)) as book,
        ):
            yield book
    except (BadZipFile, KeyError, ParseError, OSError, ValueError) as error:
        raise AppraisalError(f"{source.name} is not a sound .xlsx workbook: {error}") from None


def _rows(source: Source, book: Any, title: str) -> Iterator[Cells]:
    # A second pass over the sheet, which starts only if there is a formula.
    computed = enumerate(_computed_cells(source, title))
    for number, cells in enumerate(_cells(book, title)):
        if any(cell.data_type == "f" for cell in cells):
            results = next(row for index, row in computed if index == number)
            yield list(map(_formula_value, cells, results))
        else:
            yield list(map(_value, cells))


def _cells(book: Any, title: str) -> Iterator[Sequence[Any]]:
    # Some programs state a wrong size, at which openpyxl would stop.
    book[title].reset_dimensions()
    return book[title].iter_rows()


def _computed_cells(source: Source, title: str) -> Iterator[Sequence[Any]]:
    with _workbook(source, computed=True) as book:
        yield from _cells(book, title)


def _formula_value(cell: Any, result: Any) -> Any:
    """The result, or the formula if there is none: a post such as `=) thanks` is saved as one."""
    if not isinstance(cell.value, str) or result.data_type == "str":
        return _value(result)
    # XlsxWriter, and so pandas, saves 0 as the result of every formula.
    is_placeholder = result.value == 0 and not _CALCULATION.search(cell.value)
    return _value(cell if is_placeholder or result.value in (None, "#NAME?") else result)


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPES.sub(_unescaped, value) or None
    if isinstance(value, datetime):
        is_day = value.time() == time() and is_datetime(cell.number_format.lower()) == "date"
        return value.date() if is_day else value
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return value


def _unescaped(match: re.Match[str]) -> str:
    """A workbook spells a carriage return `_x000D_`, and sometimes an emoji as two of these."""
    units = bytes.fromhex(match[0].replace("_x", "").replace("_", ""))
    return units.decode("utf-16-be", "surrogatepass")


def write_excel(file: IO[bytes], columns: Sequence[Column], rows: Iterable[Row]) -> list[str]:
    """Write a workbook. What exceeds Excel's limits goes on to other sheets, with a note."""
    if len(columns) > _MAX_COLUMNS:
        raise AppraisalError(f"Excel holds {_MAX_COLUMNS:,} columns, not {len(columns):,}.")
    with tempfile.TemporaryDirectory() as folder:
        settings = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        book = xlsxwriter.Workbook(file, settings)
        results = _Sheets(book, "Results", [column.title for column in columns])
        overflow = _Sheets(book, "Overflow", ["sheet", "row", "column", "continuation"])
        results.start_sheet()
        for row in rows:
            pieces = [_pieces(_for_excel(row.get(column.name))) for column in columns]
            results.append([piece[0] for piece in pieces])
            for column, (_, *rest) in zip(columns, pieces, strict=True):
                for piece in rest:
                    place = [results.sheet.name, results.row, encodable(column.name)]
                    overflow.append([*place, piece])
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
    notes = []
    if results.count > 1:
        notes.append(f"The rows exceed one Excel sheet and fill {results.count}.")
    if overflow.count:
        notes.append('Texts too long for an Excel cell continue on the sheet "Overflow".')
    return notes


def _for_excel(value: Any) -> Any:
    """The value if Excel can hold it exactly, and else its text."""
    if isinstance(value, int):
        exact = abs(value) <= _MAX_EXACT_INTEGER
    elif isinstance(value, float):
        exact = math.isfinite(value)
    elif isinstance(value, date | time):
        exact = getattr(value, "tzinfo", None) is None and getattr(value, "year", 1901) > 1900
    else:
        exact = isinstance(value, timedelta)
    return value if exact else encodable(as_text(value))


def _pieces(value: Any) -> list[Any]:
    """A text cut into lengths that fit a cell. Excel counts an emoji as two characters."""
    size = _MAX_CELL_BYTES // 4
    if isinstance(value, str) and len(value.encode("utf-16-le")) > _MAX_CELL_BYTES:
        return [value[start : start + size] for start in range(0, len(value), size)]
    return [value]


class _Sheets:
    """Rows under a header, on as many sheets as they need."""

    def __init__(self, book: Any, title: str, headings: Sequence[str]) -> None:
        self._book = book
        self._title = title
        self._headings = headings
        self._bold = book.add_format({"bold": True})
        self._times = {
            kind: book.add_format({"num_format": code}) for kind, code in _TIME_FORMATS.items()
        }
        self.count = 0
        self.row = MAX_ROWS

    def start_sheet(self) -> None:
        self.count += 1
        title = self._title if self.count == 1 else f"{self._title} {self.count}"
        self.sheet = self._book.add_worksheet(title)
        self.sheet.freeze_panes(1, 0)
        self.sheet.set_column(0, len(self._headings) - 1, 20)
        for index, heading in enumerate(self._headings):
            self.sheet.write_string(0, index, encodable(heading), self._bold)
        self.row = 1

    def append(self, values: Sequence[Any]) -> None:
        if self.row >= MAX_ROWS:
            self.start_sheet()
        for index, value in enumerate(values):
            if not isinstance(value, str):
                style = next((s for k, s in self._times.items() if isinstance(value, k)), None)
                self.sheet.write(self.row, index, value, style)
            elif value:
                # Unlike `write`, this never makes a formula or a link of the text.
                self.sheet.write_string(self.row, index, value)
        self.row += 1

"""Reading and writing Excel workbooks."""

import html
import math
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import IO, Any
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

import xlsxwriter
from python_calamine import CalamineError, CalamineWorkbook
from xlsxwriter.utility import xl_cell_to_rowcol

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.cells import as_text, encodable
from spacy_appraisal.tables.grid import HEAD_ROWS, Cells, filled, find_header, grid_table
from spacy_appraisal.tables.source import Source, naming_full_disk
from spacy_appraisal.tables.table import Column, ReadOptions, Row, Table

MAX_ROWS = 1_048_576
_MAX_COLUMNS = 16_384
_MAX_CELL_BYTES = 2 * 32_767
_MAX_EXACT_INTEGER = 10**15 - 1
# A formula with no result. XlsxWriter, and so pandas, saves 0 for each.
_UNCOMPUTED = re.compile(rb'<c r="(\w+)"[^>]*><f>([^<]+)</f>(?:<v ?/>|<v>(?:0|#NAME\?)?</v>)?</c>')
_CALCULATION = re.compile(r"[A-Z]\$?\d|\w\(|^=[\d\s.+*/()-]*\d\)*$")
_TIME_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def read_excel(source: Source, options: ReadOptions) -> Table:
    """The named sheet, or else the one that has a text column."""
    try:
        with source.open() as file:
            book = CalamineWorkbook.from_filelike(file)
        sheet = lru_cache(maxsize=1)(book.get_sheet_by_name)
        titles = book.sheet_names
        headers = {
            title: find_header(list(islice(_rows(sheet(title)), HEAD_ROWS)), options.text_column)
            for title in titles
            if options.sheet is None or title.casefold() == options.sheet.casefold()
        }
    except CalamineError as error:
        raise AppraisalError(
            f"{source.name} is not a sound workbook ({error}). If it is an archive, unpack it."
        ) from None
    used = {title: header for title, header in headers.items() if header}
    if headers and not used:
        raise AppraisalError(f"{source.name} is empty.")
    chosen = [title for title in used if used[title].text_index is not None] or list(used)
    if len(chosen) != 1:
        listing = ", ".join(f'"{title}"' for title in chosen or titles)
        raise AppraisalError(f"Choose a sheet of {source.name} with --sheet: {listing}.")
    header = used[chosen[0]] if options.header else None
    rows = partial(_rows, sheet(chosen[0]), _typed_formulas(source, chosen[0]))

    def body() -> Iterator[tuple[int, Cells]]:
        numbered = islice(enumerate(rows(), 1), header.end if header else 0, None)
        return ((number, cells) for number, cells in numbered if filled(cells))

    table = grid_table(header, body)
    if len(titles) > 1:
        table.notes.append(f'Read the sheet "{chosen[0]}".')
    return table


def _rows(sheet: Any, texts: dict[tuple[int, int], str] | None = None) -> Iterator[Cells]:
    for number, values in enumerate(sheet.iter_rows() if sheet.start else ()):
        cells = [None] * sheet.start[1] + list(map(_value, values))
        yield [texts.get((number, i), cell) for i, cell in enumerate(cells)] if texts else cells


def _value(value: Any) -> Any:
    """A workbook has one type for all numbers."""
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) <= 2**53
    return int(value) if is_whole else None if value == "" else value


def _typed_formulas(source: Source, title: str) -> dict[tuple[int, int], str]:
    """Posts such as `=) thanks`, which programs save as formulas and calamine gives as 0."""
    with source.open() as file:
        if not is_zipfile(file) or "xl/workbook.xml" not in (book := ZipFile(file)).namelist():
            return {}
        sheets, links = (
            [element.attrib for element in ElementTree.fromstring(book.read(name)).iter()]
            for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
        )
        ids = {value for sheet in sheets if sheet.get("name") == title for value in sheet.values()}
        parts = [
            "xl/" + link["Target"].removeprefix("/xl/") for link in links if link.get("Id") in ids
        ]
        found = [
            (cell.decode(), "=" + html.unescape(formula.decode()))
            for part in {*parts} & {*book.namelist()}
            for block in _row_blocks(book.open(part))
            for cell, formula in _UNCOMPUTED.findall(block)
        ]
    return {xl_cell_to_rowcol(cell): text for cell, text in found if not _CALCULATION.search(text)}


def _row_blocks(xml: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    while block := xml.read(1 << 20):
        rows, _, rest = (rest + block).rpartition(b"row>")
        yield rows


def write_excel(file: IO[bytes], columns: Sequence[Column], rows: Iterable[Row]) -> list[str]:
    """Write a workbook. What exceeds Excel's limits goes on to other sheets, with a note."""
    if len(columns) > _MAX_COLUMNS:
        raise AppraisalError(f"Excel holds {_MAX_COLUMNS:,} columns, not {len(columns):,}.")
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.xlsx")
        with naming_full_disk(f"the workbook's draft in {draft.parent.parent}"):
            results, overflow = _write_draft(draft, columns, rows)
        with draft.open("rb") as workbook:
            shutil.copyfileobj(workbook, file)
    notes = []
    if results > 1:
        notes.append(f"The rows exceed one Excel sheet and fill {results}.")
    if overflow:
        notes.append('Texts too long for an Excel cell continue on the sheet "Overflow".')
    return notes


def _write_draft(path: Path, columns: Sequence[Column], rows: Iterable[Row]) -> tuple[int, int]:
    """The number of sheets of results, and of overflow."""
    settings = {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True}
    book = xlsxwriter.Workbook(path, settings)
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
    return results.count, overflow.count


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

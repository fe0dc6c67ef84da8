"""Writing Excel workbooks."""

import math
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import IO, Any

import xlsxwriter

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.cells import as_text, encodable
from spacy_appraisal.tables.source import naming_full_disk
from spacy_appraisal.tables.table import Column, Row

MAX_ROWS = 1_048_576
_MAX_COLUMNS = 16_384
# Excel counts an emoji as two characters.
_MAX_CELL_BYTES = 2 * 32_767
_SAFE_LENGTH = _MAX_CELL_BYTES // 4
_MAX_EXACT_INTEGER = 10**15 - 1
_TIME_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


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
        values = [_for_excel(row.get(column.name)) for column in columns]
        rests = []
        for index, text in enumerate(values):
            if isinstance(text, str) and len(text.encode("utf-16-le")) > _MAX_CELL_BYTES:
                values[index] = text[:_SAFE_LENGTH]
                starts = range(_SAFE_LENGTH, len(text), _SAFE_LENGTH)
                rests += [(columns[index].name, text[at : at + _SAFE_LENGTH]) for at in starts]
        results.append(values)
        for name, rest in rests:
            overflow.append([results.sheet.name, results.row, encodable(name), rest])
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
            if type(value) is float or type(value) is int:
                self.sheet.write_number(self.row, index, value)
            elif not isinstance(value, str):
                style = next((s for k, s in self._times.items() if isinstance(value, k)), None)
                self.sheet.write(self.row, index, value, style)
            elif value:
                # Unlike `write`, this never makes a formula or a link of the text.
                self.sheet.write_string(self.row, index, value)
        self.row += 1

"""Finding the table in a workbook."""

import sys
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO
from zipfile import BadZipFile, ZipFile, is_zipfile

from python_calamine import CalamineError, CalamineWorkbook

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.grid import HEAD_ROWS, Cells, filled, find_header, grid_table
from spacy_appraisal.tables.source import Source
from spacy_appraisal.tables.table import ReadOptions, Table
from spacy_appraisal.tables.xlsx import MAIN_PART, Spool, Xlsx

_Rows = Callable[[str], Iterator[Cells]]
# calamine warns unless it is told, but its last release for Python 3.10 has no such option.
_SHEET_OPTIONS = {"load_merged_cells": False} if sys.version_info >= (3, 11) else {}


def read_workbook(source: Source, options: ReadOptions) -> Table:
    """The named sheet, or else the one that has a text column."""
    try:
        with source.open() as file:
            return _read_sheet(source.name, *_sheets(file), options)
    except AppraisalError:
        raise
    # lxml's error for damaged XML is a SyntaxError.
    except (CalamineError, BadZipFile, zlib.error, SyntaxError, LookupError, ValueError) as error:
        raise AppraisalError(
            f"{source.name} is not a sound workbook ({error}). If it is an archive, unpack it."
        ) from None


def _sheets(file: IO[bytes]) -> tuple[list[str], _Rows]:
    """The sheets' titles, and a reader of their rows."""
    if is_zipfile(file) and MAIN_PART in (archive := ZipFile(file)).namelist():
        xlsx = Xlsx(archive)
        return list(xlsx.sheets), xlsx.rows
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)

    def rows(title: str) -> Iterator[Cells]:
        sheet = book.get_sheet_by_name(title, **_SHEET_OPTIONS)
        for values in sheet.to_python(skip_empty_area=False):
            cells = (None if value == "" else value for value in values)
            # These formats have one type for all numbers.
            yield [int(v) if isinstance(v, float) and v.is_integer() else v for v in cells]

    return book.sheet_names, rows


def _read_sheet(name: str, titles: list[str], rows: _Rows, options: ReadOptions) -> Table:
    headers = {
        title: find_header(list(islice(rows(title), HEAD_ROWS)), options.text_column)
        for title in titles
        if options.sheet is None or title.casefold() == options.sheet.casefold()
    }
    used = {title: header for title, header in headers.items() if header}
    if headers and not used:
        raise AppraisalError(f"{name} is empty.")
    chosen = [title for title in used if used[title].text_index is not None] or list(used)
    if len(chosen) != 1:
        listing = ", ".join(f'"{title}"' for title in chosen or titles)
        raise AppraisalError(f"Choose a sheet of {name} with --sheet: {listing}.")
    header = used[chosen[0]] if options.header else None
    numbered = islice(enumerate(rows(chosen[0]), 1), header.end if header else 0, None)
    # A table is read at least twice, and parsing is the slow part.
    body = Spool((number, cells) for number, cells in numbered if filled(cells))
    table = grid_table(header, body.__iter__)
    if len(titles) > 1:
        table.notes.append(f'Read the sheet "{chosen[0]}".')
    return table

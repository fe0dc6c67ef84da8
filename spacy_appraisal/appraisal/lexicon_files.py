"""Reads lexicon files, in CSV or JSON Lines."""

import csv
import io
import json
from collections.abc import Iterator
from pathlib import Path

from spacy_appraisal.appraisal.entries import REQUIRED, Entry, parse_entry
from spacy_appraisal.errors import AppraisalError

_Rows = Iterator[tuple[int, dict[str, str]]]


def read_entries(path: Path) -> list[Entry]:
    """A file's entries. Any fault raises an error that names the file and the line."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise AppraisalError(f"Cannot read the lexicon {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise AppraisalError(f"The lexicon {path} is not UTF-8 text. Save it as UTF-8.") from None
    is_json = path.suffix.lower() in (".jsonl", ".ndjson", ".json")
    entries: dict[tuple[str, str, str], tuple[int, Entry]] = {}
    for line, row in _json_rows(text, path) if is_json else _csv_rows(text, path):
        try:
            entry = parse_entry(row)
        except ValueError as error:
            raise _bad_line(path, line, str(error)) from None
        first_line, first = entries.setdefault((entry.term, entry.pos, entry.when), (line, entry))
        if first != entry:
            raise _bad_line(path, line, f"{entry.term!r} has another meaning on line {first_line}")
    return [entry for _, entry in entries.values()]


def _csv_rows(text: str, path: Path) -> _Rows:
    lines = io.StringIO(text).readlines()
    header_line, delimiter, columns = _header(lines, path)
    reader = csv.reader(lines[header_line:], delimiter=delimiter, strict=True)
    line = header_line + 1
    try:
        for row in reader:
            cells = _clean(row)
            if any(cells[len(columns) :]):
                raise _bad_line(path, line, "the row has more cells than the header")
            if any(cells) and cells != columns:
                yield line, dict(zip(columns, cells, strict=False))
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise _bad_line(path, line, f"the row is not valid CSV ({error})") from None


def _header(lines: list[str], path: Path) -> tuple[int, str, list[str]]:
    """The header's line number, delimiter and columns. A title may stand above it."""
    for number, line in enumerate(lines, 1):
        for delimiter in ",;\t|":
            columns = [cell.strip('" ') for cell in _clean(line.split(delimiter))]
            if set(REQUIRED) <= set(columns):
                for column in Entry._fields:
                    if columns.count(column) > 1:
                        raise _bad_line(path, number, f"the column {column} stands twice")
                return number, delimiter, columns
    raise AppraisalError(f"The lexicon {path} has no header with {', '.join(REQUIRED)}.")


def _json_rows(text: str, path: Path) -> _Rows:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except ValueError:
            record = None
        if not isinstance(record, dict):
            raise _bad_line(path, number, "the line is not one JSON object")
        cells = ["" if cell is None else str(cell) for cell in record.values()]
        yield number, dict(zip(_clean(list(record)), _clean(cells), strict=True))


def _clean(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]


def _bad_line(path: Path, line: int, fault: str) -> AppraisalError:
    return AppraisalError(f"{path}, line {line}: {fault}.")

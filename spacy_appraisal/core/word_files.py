"""Reads the rows of a user's word list, in CSV or JSON Lines."""

import csv
import io
import json
from collections.abc import Collection, Iterator
from pathlib import Path

from spacy_appraisal.errors import AppraisalError

_Rows = Iterator[tuple[int, dict[str, str]]]


def read_rows(path: Path, what: str, required: Collection[str]) -> _Rows:
    """Each row's line number and lower-case cells. `what` names the file's kind in an error."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise AppraisalError(f"Cannot read the {what} {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise AppraisalError(f"The {what} {path} is not UTF-8 text. Save it as UTF-8.") from None
    lines = io.StringIO(text).readlines()
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        return _json_rows(lines, path)
    # A title may stand above the header.
    for number, line in enumerate(lines, 1):
        for delimiter in ",;\t|":
            columns = [cell.strip('" ') for cell in _clean(line.split(delimiter))]
            if set(required) <= set(columns):
                return _csv_rows(lines, number, delimiter, columns, path)
    raise AppraisalError(f"The {what} {path} has no header with {', '.join(required)}.")


def bad_line(path: Path, line: int, fault: str) -> AppraisalError:
    """The error for a fault in one line of a file."""
    return AppraisalError(f"{path}, line {line}: {fault}.")


def _csv_rows(
    lines: list[str], header: int, delimiter: str, columns: list[str], path: Path
) -> _Rows:
    for column in filter(None, columns):
        if columns.count(column) > 1:
            raise bad_line(path, header, f"the column {column} stands twice")
    reader = csv.reader(lines[header:], delimiter=delimiter, skipinitialspace=True, strict=True)
    line = header + 1
    try:
        for row in reader:
            cells = _clean(row)
            if any(cells[len(columns) :]):
                raise bad_line(path, line, "the row has more cells than the header")
            if any(cells) and cells != columns:
                yield line, dict(zip(columns, cells, strict=False))
            line = header + reader.line_num + 1
    except csv.Error as error:
        raise bad_line(path, line, f"the row is not valid CSV ({error})") from None


def _json_rows(lines: list[str], path: Path) -> _Rows:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except ValueError:
            record = None
        if not isinstance(record, dict):
            raise bad_line(path, number, "the line is not one JSON object")
        cells = ["" if cell is None else str(cell) for cell in record.values()]
        yield number, dict(zip(_clean(list(record)), _clean(cells), strict=True))


def _clean(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]

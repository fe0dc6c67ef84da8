"""Writing rows in the format that a file's name asks for."""

import csv
import gzip
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import IO, TextIO, cast

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.cells import as_json, as_text
from spacy_appraisal.tables.output import open_output
from spacy_appraisal.tables.source import STANDARD_STREAM
from spacy_appraisal.tables.table import Column, Row

# Leading apostrophes count too, so that taking one off always gives the text back.
_SIGN = re.compile(r"'*\s*([=+@-])")
_NUMBER = re.compile(r"[+-](\d[\d.,]*([eE][+-]?\d+)?%?|\.\d+)?")
_MENTION = re.compile(r"@\w")
_CALL_OR_LINK = re.compile(r"\w\(|[-@=+&*/^]\s*[\w.]+\s+\(|\|")
_PLAIN = {int, float, type(None)}


class OutputFormat(str, Enum):
    """The formats that can be written, by file extension."""

    csv = "csv"
    tsv = "tsv"
    jsonl = "jsonl"
    json = "json"
    parquet = "parquet"
    xlsx = "xlsx"
    spacy = "spacy"


class TableOutput:
    """An open output file and its format."""

    def __init__(self, file: IO[bytes], format: OutputFormat) -> None:
        self.file = file
        self.format = format

    def write(self, columns: Sequence[Column], rows: Iterable[Row]) -> list[str]:
        """Stream all the rows to the file, and return notes for the user."""
        if self.format is OutputFormat.spacy:
            raise AppraisalError("A .spacy file holds Docs, and this command writes a table.")
        if self.format is OutputFormat.parquet:
            from spacy_appraisal.tables.parquet import write_parquet

            return write_parquet(self.file, columns, rows)
        if self.format is OutputFormat.xlsx:
            from spacy_appraisal.tables.excel import write_excel

            return write_excel(self.file, columns, rows)
        # In JSON, this spelling of a lone surrogate reads back as the same character.
        text = io.TextIOWrapper(self.file, "utf-8", "backslashreplace", newline="")
        try:
            if self.format is OutputFormat.jsonl:
                text.writelines(as_json(row) + "\n" for row in rows)
            elif self.format is OutputFormat.json:
                _write_array(text, rows)
            else:
                separator = "\t" if self.format is OutputFormat.tsv else ","
                return _write_delimited(text, separator, columns, rows)
            return []
        finally:
            text.detach()


@contextmanager
def open_table_output(
    path: Path, format: OutputFormat | None, inputs: Iterable[Path]
) -> Iterator[TableOutput]:
    """Like `open_output`. The format defaults to the extension's, and `.gz` compresses."""
    format = format or _format_of(path)
    with open_output(path, inputs) as file:
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as archive:
                yield TableOutput(cast(IO[bytes], archive), format)
        else:
            yield TableOutput(file, format)


def _format_of(path: Path) -> OutputFormat:
    extension = Path(path.name.lower().removesuffix(".gz")).suffix[1:]
    if path == STANDARD_STREAM or extension == "ndjson":
        return OutputFormat.jsonl
    try:
        return OutputFormat(extension)
    except ValueError:
        known = ", ".join(f".{format.value}" for format in OutputFormat)
        raise AppraisalError(
            f"End the name {path} with one of {known}, or give --format."
        ) from None


def could_be_formula(text: str) -> bool:
    """Whether a spreadsheet that opens a CSV file might compute the cell.

    `=1+1`, `-so bad` and `@SUM(A1)` might be; the number `-5` and `@Apple thanks` are not.
    """
    sign = _SIGN.match(text)
    if sign is None:
        return False
    if _MENTION.match(text, sign.start(1)):
        return bool(_CALL_OR_LINK.search(text))
    return not _NUMBER.fullmatch(text, sign.start(1))


def _write_delimited(
    file: TextIO, separator: str, columns: Sequence[Column], rows: Iterable[Row]
) -> list[str]:
    guarded = 0

    def cell(value: object) -> str:
        nonlocal guarded
        text = as_text(value)
        if could_be_formula(text):
            guarded += 1
            return "'" + text
        return text

    writer = csv.writer(file, delimiter=separator)
    writer.writerow([cell(column.title) for column in columns])
    names = [column.name for column in columns]
    for row in rows:
        # NaN is the one number that differs from itself.
        values = map(row.get, names)
        writer.writerow([v if type(v) in _PLAIN and v == v else cell(v) for v in values])
    note = (
        f"Put an apostrophe before {guarded:,} cell(s) that a spreadsheet could run as a formula. "
        "The other formats need none."
    )
    return [note] if guarded else []


def _write_array(file: TextIO, rows: Iterable[Row]) -> None:
    file.write("[")
    for index, row in enumerate(rows):
        file.write((",\n" if index else "\n") + as_json(row))
    file.write("\n]\n")

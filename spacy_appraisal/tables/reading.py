"""Choosing the reader for a file."""

import gzip
import zlib

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.delimited import looks_like_table, read_delimited, read_lines
from spacy_appraisal.tables.json_rows import looks_like_json, read_json
from spacy_appraisal.tables.source import Source, TextSource
from spacy_appraisal.tables.table import InputFormat, ReadOptions, Table

_SUFFIXES = {
    ".csv": InputFormat.csv,
    ".tsv": InputFormat.csv,
    ".tab": InputFormat.csv,
    ".json": InputFormat.json,
    ".jsonl": InputFormat.json,
    ".ndjson": InputFormat.json,
}


def read_table(source: Source, options: ReadOptions) -> Table:
    """The table in a file of any kind."""
    try:
        head = source.head()
        # The two imports take longer than a small file does, so they wait until they are needed.
        if head.startswith(b"PAR1\x15") or source.suffix == ".parquet":
            from spacy_appraisal.tables.parquet import read_parquet

            return read_parquet(source)
        if head.startswith(b"\xd0\xcf\x11\xe0"):
            raise AppraisalError(
                f"{source.name} is an old or password-protected Excel file. Save it as plain .xlsx."
            )
        if head.startswith(b"PK\x03\x04") or source.suffix == ".xlsx":
            from spacy_appraisal.tables.excel import read_excel

            return read_excel(source, options)
        return _read_text(TextSource(source, options.encoding), source.suffix, options)
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise AppraisalError(f"{source.name} is a damaged archive: {error}") from None


def _read_text(source: TextSource, suffix: str, options: ReadOptions) -> Table:
    if not source.head:
        raise AppraisalError(f"{source.name} is empty.")
    kind = options.format or _SUFFIXES.get(suffix)
    if kind is InputFormat.json or (kind is None and looks_like_json(source)):
        table = read_json(source, options)
    elif kind is InputFormat.csv or (kind is None and looks_like_table(source, options)):
        table = read_delimited(source, options)
    else:
        table = read_lines(source)
        if kind is None:
            table.notes.append("Read as plain text, one post a line.")
    if source.encoding == "cp1252" and not options.encoding:
        table.notes.append("Read as Windows-1252, since it is not UTF-8.")
    return table

"""Choosing the reader for each file or folder."""

import gzip
import logging
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.delimited import looks_like_table, read_delimited, read_lines
from spacy_appraisal.tables.documents import read_documents
from spacy_appraisal.tables.folders import DOCUMENT_SUFFIXES, files_in
from spacy_appraisal.tables.json_rows import looks_like_json, read_json
from spacy_appraisal.tables.source import Source, TextSource, open_source
from spacy_appraisal.tables.table import InputFormat, ReadOptions, Table
from spacy_appraisal.tables.x_archive import TWEETS_FILE, without_long_posts

_LOGGER = logging.getLogger("spacy_appraisal")
_SUFFIXES = dict.fromkeys([".csv", ".tsv", ".tab"], InputFormat.csv) | dict.fromkeys(
    [".json", ".jsonl", ".ndjson", ".js"], InputFormat.json
)
# The first bytes of a zip archive, and of Excel's older format.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@contextmanager
def open_tables(paths: Sequence[Path], options: ReadOptions) -> Iterator[list[tuple[str, Table]]]:
    """Each input's name and table. All the documents among them make one table, the last."""
    tables: list[tuple[str, Table]] = []
    documents: list[Source] = []
    roots: list[Path] = []
    with ExitStack() as stack:
        for path in without_long_posts(paths):
            is_folder = path.is_dir()
            sources = _sources_in(path) if is_folder else [stack.enter_context(open_source(path))]
            suffix = sources[0].suffix
            if is_folder and suffix == ".parquet":
                tables.append((str(path), _read_parquet(sources, path)))
            elif is_folder and suffix not in DOCUMENT_SUFFIXES:
                opened = [stack.enter_context(open_source(each.path)) for each in sources]
                tables += _alike_tables(opened, options)
            elif (
                is_folder
                or (suffix in DOCUMENT_SUFFIXES[1:] and not options.format)
                or not (table := read_table(sources[0], options))
            ):
                documents += sources
                roots.append(path)
            else:
                tables.append((sources[0].name, table))
        if documents:
            root = os.path.commonpath(
                [os.path.abspath(each if each.is_dir() else each.parent) for each in roots]
            )
            name = str(roots[0]) if len(roots) == 1 else f"{len(documents)} documents"
            tables.append((name, read_documents(documents, Path(root), options.encoding)))
        yield tables


def _sources_in(folder: Path) -> list[Source]:
    read, others = files_in(folder)
    if not read:
        raise AppraisalError(f"The folder {folder} has no table, and no .txt, .md or .docx file.")
    for path in others:
        _LOGGER.warning("Left out %s, which is not of a kind that is read from this folder.", path)
    return [Source(str(path), path) for path in read]


def _alike_tables(sources: Sequence[Source], options: ReadOptions) -> list[tuple[str, Table]]:
    """A folder's tables. Unlike ones could be posts and their authors, or earlier results."""
    tables: list[tuple[str, Table]] = []
    for source in sources:
        table = read_table(source, replace(options, unit=None))
        assert table is not None
        tables.append((source.name, table))
        first, last = ({column.name for column in tables[i][1].columns} for i in (0, -1))
        if first != last and not TWEETS_FILE.fullmatch(source.path.name):
            raise AppraisalError(
                f"{sources[0].name} and {source.name} have different columns "
                f'("{min(first ^ last)}"). Name the files to read, and not their folder.'
            )
    return tables


def read_table(source: Source, options: ReadOptions) -> Table | None:
    """The table in a file; None for plain text that `options.unit` makes a document."""
    try:
        head = source.head()
        if head.startswith(b"PAR1\x15") or source.suffix == ".parquet":
            return _read_parquet([source])
        if head.startswith(_WORKBOOKS) or source.suffix == ".xlsx":
            # This import and Arrow's take longer than a small file does, so they wait.
            from spacy_appraisal.tables.workbooks import read_workbook

            return read_workbook(source, options)
        return _read_text(TextSource(source, options.encoding), source.suffix, options)
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise AppraisalError(f"{source.name} is a damaged archive: {error}") from None


def _read_parquet(sources: Sequence[Source], folder: Path | None = None) -> Table:
    from spacy_appraisal.tables.parquet import read_parquet

    return read_parquet(sources, folder)


def _read_text(source: TextSource, suffix: str, options: ReadOptions) -> Table | None:
    kind = options.format or _SUFFIXES.get(suffix)
    if not source.head and (kind or not options.unit):
        raise AppraisalError(f"{source.name} is empty.")
    if kind is InputFormat.json or (kind is None and looks_like_json(source)):
        table = read_json(source, options)
        if not table.size:
            raise AppraisalError(f"{source.name} has no rows.")
    elif kind is InputFormat.csv or (kind is None and looks_like_table(source, options)):
        table = read_delimited(source, options)
    elif options.unit:
        return None
    else:
        table = read_lines(source)
        if kind is None:
            table.notes.append("Read as plain text, one post a line; --unit changes that.")
    if not source.encoding.startswith("utf") and not options.encoding:
        table.notes.append(f"Read as {source.encoding}, since it is not UTF-8.")
    return table

"""Reading CSV, TSV and plain text."""

import importlib.util
import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.columns import is_heading
from spacy_appraisal.tables.grid import HEAD_ROWS, Header, filled, find_header, grid_table
from spacy_appraisal.tables.source import TextSource
from spacy_appraisal.tables.table import MAX_CELL_LENGTH, ReadOptions, Table

# `csv.field_size_limit` would hold for the whole process, so this is an instance of our own.
_SPEC: Any = importlib.util.find_spec("_csv")
_CSV = importlib.util.module_from_spec(_SPEC)
_SPEC.loader.exec_module(_CSV)
_CSV.field_size_limit(MAX_CELL_LENGTH)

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

    def body() -> Iterator[tuple[int, list[str]]]:
        lines = enumerate(_lines(source), 1)
        return ((number, [line.rstrip("\r\n")]) for number, line in lines if not line.isspace())

    return grid_table(Header(0, 0, ["text"]), body, is_text=True)


def looks_like_table(source: TextSource, options: ReadOptions) -> bool:
    """Whether a file of no stated kind has columns, and is not just plain text."""
    if options.text_column not in (None, "text") or not options.header:
        return True
    layout = _find_layout(source, options)
    if layout is None:
        return False
    named = layout.header.text_index is not None
    if options.unit:
        # An essay can have the title "Review", or a tab before each paragraph.
        return named and filled(layout.header.headings) > 1 and layout.fit >= 0.8
    if layout.separator == _ONE_COLUMN:
        return named and not layout.header.position
    return (named and layout.fit == 1) if layout.padded else (named or layout.fit == 1)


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
    # Files that were joined end to end repeat their header.
    repeated = [header.headings, *header.below] if options.header and width > 1 else []

    def body() -> Iterator[tuple[int, list[str]]]:
        records = _records(source, layout.separator, layout.padded)
        for line, cells in islice(records, header.end, None):
            if cells is None:
                raise AppraisalError(
                    f"{source.name}, line {line}: a quoted field is not closed within "
                    f"{MAX_CELL_LENGTH:,} characters, or holds an undoubled quotation mark."
                )
            # `""` is how a file of one column shows an empty text.
            if cells in repeated or (not "".join(cells).strip() and (width > 1 or cells != [""])):
                continue
            if len(cells) < least or any(cells[width:]):
                raise AppraisalError(
                    f"{source.name}, line {line}: the row has {len(cells)} field(s) and the header "
                    f"has {width}. Put quotation marks round a text that holds the separator or a "
                    "line break."
                )
            yield line, cells

    return grid_table(header if options.header else None, body, is_text=True)


def _find_layout(source: TextSource, options: ReadOptions) -> _Layout | None:
    """The separator that gives a header with a text column, or else rows of even width."""
    layouts = [_try_layout(source, each, options) for each in _SEPARATORS if each in source.head]
    wide = [layout for layout in layouts if layout and len(layout.header.headings) > 1]
    single = _try_layout(source, _ONE_COLUMN, options)
    header = single.header if single else Header(0, 0, [""])
    is_named = header.text_index is not None or is_heading(header.headings[0])
    # Below a lone column's name, "Email, text" is an answer unless a table follows it.
    tables = [
        each
        for each in wide
        if each.header.position <= header.position or each.fit == 1 or not (is_named or each.padded)
    ]
    if named := [layout for layout in tables if layout.header.text_index is not None]:
        return max(named, key=lambda layout: layout.fit)
    even = [layout for layout in wide if layout.fit >= 0.8]
    if is_named:
        # "Reviews" is a column's name, unless an empty row and a table follow it.
        even = [
            layout
            for layout in even
            if not layout.padded and (header.set_apart or layout.header.position <= header.position)
        ]
    return max(even, key=lambda layout: layout.fit, default=single)


def _try_layout(
    source: TextSource, separator: str, options: ReadOptions, padded: bool = False
) -> _Layout | None:
    rows = [cells or [] for _, cells in islice(_records(source, separator, padded), HEAD_ROWS)]
    if options.header:
        header = find_header(rows, options.text_column)
    else:
        header = next((Header(0, 0, cells) for cells in rows if filled(cells)), None)
    if header is None:
        return None
    later = [heading for heading in header.headings[1:] if heading]
    if later and not padded and all(heading.startswith(" ") for heading in later):
        return _try_layout(source, separator, options, padded=True)
    widths = [len(cells) for cells in rows[header.position + 1 :] if filled(cells)]
    # A last line such as "Review, please" is no header.
    bare = 0 if header.position else 0.9
    fit = widths.count(len(header.headings)) / len(widths) if widths else bare
    return _Layout(separator, padded, header, fit)


def _lines(source: TextSource) -> Iterator[str]:
    with source.open() as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_CELL_LENGTH + 1), ""), 1):
            if len(line) > MAX_CELL_LENGTH:
                raise AppraisalError(
                    f"{source.name}, line {number}: it is over {MAX_CELL_LENGTH:,} characters long."
                )
            # Each of several files that were joined can have a byte-order mark.
            yield line.removeprefix("\ufeff") or "\n"


def _records(
    source: TextSource, separator: str, padded: bool
) -> Iterator[tuple[int, list[str] | None]]:
    """Each record's first line number and its fields, or None where its quoting is broken."""
    lines, again, taken = _lines(source), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            taken.append(line)
            # The reader would take a bare carriage return for the end of the line.
            if "\r" in line.rstrip("\r\n"):
                line = line.replace("\r", _BARE_RETURN, line.rstrip("\r\n").count("\r"))
                masked.append(line)
            yield line

    new_reader = partial(_CSV.reader, delimiter=separator, skipinitialspace=padded, strict=True)
    reader, number, masked = new_reader(feed()), 1, list[str]()
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except _CSV.Error:
            cells = None
        if masked and cells:
            cells = [cell.replace(_BARE_RETURN, "\r") for cell in cells]
            masked.clear()
        if (cells is None or len(taken) > 1) and _is_unquoted(taken, separator, cells):
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            # The old one may have met the end of the file.
            reader = new_reader(feed())
            cells = taken[0].rstrip("\r\n").split(separator)
        yield number, [] if number == 1 and _SEPARATOR_HINT.fullmatch(taken[0]) else cells
        number += len(taken)
        taken.clear()


def _is_unquoted(lines: list[str], separator: str, cells: list[str] | None) -> bool:
    """Whether a record's quotation marks are the writer's own, as in `"Great", he said`.

    Only files with tabs or one column are commonly written with no quoting.
    """
    if separator == _ONE_COLUMN:
        return cells is None and len(lines) == 1 and lines[0].count('"') > 1
    if separator != "\t" or cells is None:
        return separator == "\t"
    # Stray quotation marks in two rows make one record of several.
    return min(len(lines), len(cells)) > 1 and {line.count("\t") for line in lines} == {
        len(cells) - 1
    }

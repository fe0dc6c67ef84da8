"""What CSV files and Excel sheets share: rows of cells under a header, perhaps below a title."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from statistics import median_high
from typing import Any, NamedTuple

from spacy_appraisal.tables.cells import as_text, is_blank
from spacy_appraisal.tables.columns import name_columns, names_text
from spacy_appraisal.tables.table import SAMPLE_ROWS, Row, Survey, Table

Cells = Sequence[Any]

HEAD_ROWS = 60


class Header(NamedTuple):
    """A header row.

    position: Its index among the rows, empty ones included.
    headings: Its cells.
    text_index: The index of the first heading that names a text column, if one does.
    set_apart: Whether it is a comment or has an empty row below it, as titles do.
    """

    position: int
    headings: Sequence[str]
    text_index: int | None
    set_apart: bool = False


def filled(cells: Cells) -> int:
    """The number of cells that are not blank."""
    return sum(not is_blank(cell) for cell in cells)


def find_header(head: Sequence[Cells], wanted: str | None) -> Header | None:
    """The header among a table's first rows; None if they are all empty.

    It is the widest row that names a text column. The search ends at the first row that is as
    full as the data, since below it "comment" or "post" can be a value.
    """
    rows = [_as_header(head, index, wanted) for index, cells in enumerate(head) if filled(cells)]
    if not rows:
        return None
    usual_width = max(2, median_high(filled(row.headings) for row in rows))
    for count, row in enumerate(rows, 1):
        may_be_title = row.set_apart and row.text_index is None
        if filled(row.headings) >= usual_width and not may_be_title:
            # Above this row, "Reviews" on its own is a title and not a column's name.
            rows = [row for row in rows[:count] if filled(row.headings) > 1 or not row.set_apart]
            break
    named = [row for row in rows if row.text_index is not None]
    return max(named or rows, key=lambda row: filled(row.headings))


def _as_header(head: Sequence[Cells], position: int, wanted: str | None) -> Header:
    headings = [as_text(cell) for cell in head[position]]
    naming = (index for index, heading in enumerate(headings) if names_text(heading, wanted))
    has_gap = position + 1 < len(head) and not filled(head[position + 1])
    return Header(position, headings, next(naming, None), has_gap or headings[0].startswith("# "))


def grid_table(header: Header | None, body: Callable[[], Iterator[Cells]]) -> Table:
    """The table of the rows that `body` reads. Unnamed columns without values are left out."""
    survey = Survey({i: cell for i, cell in enumerate(cells) if cell != ""} for cells in body())
    headings = list(header.headings) if header else []
    headings += [""] * (max(survey.types, default=-1) + 1 - len(headings))
    columns = {
        index: column._replace(type=survey.type_of(index), heading=header and column.heading)
        for index, column in enumerate(name_columns(headings))
        if headings[index].strip() or survey.types[index]
    }
    names = [(index, column.name) for index, column in columns.items()]

    def rows() -> Iterator[Row]:
        for cells in body():
            yield {name: cells[index] if index < len(cells) else None for index, name in names}

    notes = [f"The header is in row {header.position + 1}."] if header and header.position else []
    sample = list(islice(rows(), SAMPLE_ROWS))
    return Table(list(columns.values()), survey.size, sample, rows, notes)

"""What CSV files and Excel sheets share: rows of cells under a header, perhaps below a title."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, compress, pairwise, repeat
from statistics import median_high
from typing import Any, NamedTuple

from spacy_appraisal.tables.cells import as_text, is_blank
from spacy_appraisal.tables.columns import fold, is_heading, name_columns, names_text
from spacy_appraisal.tables.exports import survey_header
from spacy_appraisal.tables.table import Row, Survey, Table

Cells = Sequence[Any]

HEAD_ROWS = 60
# A title's further lines give a date, a count or a source, or are comments.
_SUBTITLE = re.compile(r"[\d:]|^#")


class Header(NamedTuple):
    """A header row.

    position: Its index among the rows, empty ones included.
    end: The index of the row after it, and after a survey's further header rows.
    headings: Its cells.
    text_index: The index of the first heading that names a text column, if one does.
    set_apart: Whether it is a comment or has an empty row below it, as titles do.
    below: A survey's further header rows.
    questions: The indices of a survey's open questions.
    """

    position: int
    end: int
    headings: Sequence[str]
    text_index: int | None = None
    set_apart: bool = False
    below: Sequence[Sequence[str]] = ()
    questions: Sequence[int] = ()


def filled(cells: Cells) -> int:
    """The number of cells that are not blank."""
    return sum(not is_blank(cell) for cell in cells)


def find_header(head: Sequence[Cells], wanted: str | None) -> Header | None:
    """The header among a table's first rows; None if they are all empty.

    It is the widest row that names a text column. The search ends at the first row that is as
    full as the data, since below it "comment" or "post" can be a value.
    """
    rows = [_as_header(head, index, wanted) for index, cells in enumerate(head) if filled(cells)]
    for index, row in enumerate(rows[:10]):
        extra, questions = survey_header([each.headings for each in rows[index : index + 3]])
        if extra and (filled(row.headings) > 1 or filled(rows[index + 1].headings) == 1):
            below = [each.headings for each in rows[index + 1 : index + extra + 1]]
            return row._replace(end=rows[index + extra].end, below=below, questions=questions)
    if all(filled(row.headings) == 1 for row in rows):
        return _lone_header(rows, wanted) if rows else None
    usual_width = max(2, median_high(filled(row.headings) for row in rows))
    for count, row in enumerate(rows, 1):
        may_be_title = row.set_apart and row.text_index is None
        if filled(row.headings) >= usual_width and not may_be_title:
            # Above this row, "Reviews" on its own is a title and not a column's name.
            rows = [row for row in rows[:count] if filled(row.headings) > 1 or not row.set_apart]
            break
    named = [row for row in rows if row.text_index is not None]
    return max(named or rows, key=lambda row: filled(row.headings))


def _lone_header(rows: Sequence[Header], wanted: str | None) -> Header:
    """In one column, an answer can be "Feedback". Only a title that stands apart is passed over."""
    names = ["".join(row.headings) for row in rows]
    if wanted and fold(wanted) in (folded := list(map(fold, names))):
        return rows[folded.index(fold(wanted))]
    is_above_text = names[1:2] == ["text"] and names[0] != "text"
    if is_above_text or not is_heading(names[0]):
        for index, (above, row) in enumerate(pairwise(rows[:5]), 1):
            if above.set_apart and is_heading(names[index]):
                is_title = names[index] == "text" or all(map(_SUBTITLE.search, names[1:index]))
                return row if is_title else rows[0]
    return rows[0]


def _as_header(head: Sequence[Cells], position: int, wanted: str | None) -> Header:
    headings = [as_text(cell) for cell in head[position]]
    naming = (index for index, heading in enumerate(headings) if names_text(heading, wanted))
    has_gap = position + 1 < len(head) and not filled(head[position + 1])
    set_apart = has_gap or headings[0].startswith("# ")
    return Header(position, position + 1, headings, next(naming, None), set_apart)


def grid_table(
    header: Header | None, body: Callable[[], Iterator[tuple[int, Cells]]], *, is_text: bool = False
) -> Table:
    """The table of the numbered rows in `body`. Unnamed columns without values are left out.

    is_text: Whether every cell is a string, so that named columns need no look.
    """
    headings = list(header.headings) if header else []
    start = [*map(str.strip, headings), ""].index("") if is_text else 0
    survey = Survey(
        {i: cell for i, cell in enumerate(cells[start:], start) if cell != ""}
        for _, cells in body()
    )
    headings += [""] * (max(survey.types, default=-1) + 1 - len(headings))
    columns = {
        index: column._replace(type=survey.type_of(index), heading=header and column.heading)
        for index, column in enumerate(name_columns(headings))
        if headings[index].strip() or survey.types[index]
    }
    names = [column.name for column in columns.values()]
    kept = [index in columns for index in range(len(headings))]

    def rows() -> Iterator[tuple[int, Row]]:
        for line, cells in body():
            yield line, dict(zip(names, compress(chain(cells, repeat(None)), kept), strict=False))

    table = Table(list(columns.values()), survey.size, rows)
    if header:
        table.questions = [columns[index].name for index in header.questions]
        if header.end > 1:
            table.notes.append(f"The header ends in row {header.end}.")
    return table

"""The rows of a word list, such as a lexicon or a codebook, in any kind of table."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.cells import as_text
from spacy_appraisal.tables.reading import read_table
from spacy_appraisal.tables.source import open_source
from spacy_appraisal.tables.table import ReadOptions


def read_rows(
    path: Path, what: str, required: Sequence[str], *, keep_case: bool = False
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's line number and trimmed lower-case cells, under lower-case headings.

    what: The kind of list, for errors.
    required: The columns that it must have. The first marks the header.
    keep_case: Whether to leave the cells' capitals as they are.
    """
    try:
        with open_source(path) as source:
            table = read_table(source, ReadOptions(text_column=required[0]))
            assert table is not None
            names = [column.title.strip().lower() for column in table.columns]
            if not set(required) <= set(names):
                raise AppraisalError(f"The {what} {path} has no header with {', '.join(required)}.")
            if twice := [name for name in names if name and names.count(name) > 1]:
                raise AppraisalError(f"The {what} {path} has the column {twice[0]} twice.")
            keys = {column.name: column.name.strip().lower() for column in table.columns}
            for line, row in table.numbered():
                texts = [cell if type(cell) is str else as_text(cell) for cell in row.values()]
                cells = map(str.strip, texts if keep_case else map(str.lower, texts))
                yield line, dict(zip(map(keys.__getitem__, row), cells, strict=True))
    except OSError as error:
        raise AppraisalError(f"Cannot read the {what} {path}: {error.strerror}.") from None


def bad_line(path: Path, line: int, fault: str) -> AppraisalError:
    """The error for a fault in one line of a file."""
    return AppraisalError(f"{path}, line {line}: {fault}.")

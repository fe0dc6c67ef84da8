"""A command's table: written to the file that `-o` names, or else printed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from spacy_appraisal.tables.source import STANDARD_STREAM
from spacy_appraisal.tables.table import Column, Row
from spacy_appraisal.tables.writing import OutputFormat, open_table_output

Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        help="A .csv, .tsv, .jsonl, .json, .parquet or .xlsx file; - for standard output. "
        "Without it, a table is printed.",
    ),
]
Show = Callable[[Sequence[Column], Iterable[Row]], None]


class Destination:
    """Where a command's table goes. Get one from `open_destination`.

    is_screen: Whether it is printed, or written to standard output.
    written: ` and wrote NAME` for a summary, or nothing.
    notes: Sentences for the user about what was written.
    """

    def __init__(
        self,
        path: Path | None,
        write: Callable[[Sequence[Column], Iterable[Row]], list[str]] | None,
    ) -> None:
        self.is_screen = path in (None, STANDARD_STREAM)
        self.written = "" if self.is_screen else f" and wrote {path}"
        self.notes: list[str] = []
        self._write = write

    def put(self, columns: Sequence[Column], rows: Iterable[Row], show: Show) -> None:
        """Write the rows or, if no output was named, print them with `show`."""
        if self._write:
            self.notes += self._write(columns, rows)
        else:
            show(columns, rows)


@contextmanager
def open_destination(
    path: Path | None, format: OutputFormat | None, inputs: Iterable[Path]
) -> Iterator[Destination]:
    """The destination of `-o` and `--format`."""
    if path is None and format is None:
        yield Destination(None, None)
    else:
        with open_table_output(path or STANDARD_STREAM, format, inputs) as table:
            yield Destination(path, table.write)

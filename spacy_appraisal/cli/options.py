"""The arguments and options that commands share."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_appraisal.tables.table import InputFormat
from spacy_appraisal.tables.writing import OutputFormat

Inputs = Annotated[
    list[Path],
    typer.Argument(
        help="CSV, TSV, Excel, JSON, JSON Lines, Parquet or text files, gzipped or not; "
        "- for standard input.",
        metavar="FILE...",
        show_default=False,
    ),
]
TextColumn = Annotated[
    str | None,
    typer.Option(
        "--text-column",
        help="The column or dotted path of the posts. Found by its usual names if left out.",
    ),
]
IdColumn = Annotated[
    str | None,
    typer.Option("--id-column", help="The ids' column. Found by its usual names if left out."),
]
ReadAs = Annotated[
    InputFormat | None,
    typer.Option("--input-format", help="The kind of text file, where its name does not say."),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", help="The encoding, if not UTF-8, UTF-16 or Windows-1252."),
]
Sheet = Annotated[str | None, typer.Option("--sheet", help="The Excel sheet to read.")]
HasHeader = Annotated[
    bool,
    typer.Option(
        "--header/--no-header", help="Without a header, the columns are column_1, column_2, ..."
    ),
]
WriteAs = Annotated[
    OutputFormat | None,
    typer.Option("--format", help="The output's format, where its name does not say."),
]
Model = Annotated[
    str | None,
    typer.Option("--model", help="The folder or package of your own pipeline."),
]
Towards = Annotated[
    list[str] | None,
    typer.Option(
        "--towards",
        help="A name to score, with any aliases after commas: apple,iphone. Can be repeated.",
    ),
]
WorkerCount = Annotated[int, typer.Option("--workers", min=1, help="The number of processes.")]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."),
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Show no progress bar or summary.")]

"""The arguments and options that commands share.

A command under `@options.grouped` gets a whole group of options as one parameter:

    @options.grouped
    def count(files: options.Inputs, reading: options.Reading, pipeline: options.Pipeline) -> None:
        with open_posts(files, reading) as posts, pipeline.start() as workers:
            for post, tokens in workers.map(len, posts):
                ...
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, is_dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_appraisal.analysis.own_words import read_own_words
from spacy_appraisal.analysis.workers import Workers, start_workers
from spacy_appraisal.tables.table import InputFormat, ReadOptions, Unit
from spacy_appraisal.tables.writing import OutputFormat

Inputs = Annotated[
    list[Path],
    typer.Argument(
        help="CSV, TSV, Excel, JSON, Parquet or text files, gzipped or not; folders of tables, or "
        "of .txt, .md and .docx documents; - for standard input.",
        metavar="FILE...",
        show_default=False,
    ),
]
IdColumn = Annotated[
    str | None,
    typer.Option("--id-column", help="The ids' column. Found by its usual names if left out."),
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
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Show no progress bar or summary.")]


@dataclass(frozen=True)
class Reading(ReadOptions):
    """The options on how to read the inputs, for `open_posts`."""

    text_column: Annotated[
        str | None,
        typer.Option(
            help="The column or dotted path of the posts. Found by its usual names if left out."
        ),
    ] = None
    format: Annotated[
        InputFormat | None,
        typer.Option("--input-format", help="The kind of text file, where its name does not say."),
    ] = None
    encoding: Annotated[
        str | None,
        typer.Option(help="The encoding, if not UTF-8, UTF-16, Windows-1252 or Mac Roman."),
    ] = None
    sheet: Annotated[str | None, typer.Option(help="The Excel sheet to read.")] = None
    header: Annotated[
        bool, typer.Option(help="Without a header, the columns are column_1, column_2, ...")
    ] = True
    unit: Annotated[
        Unit | None,
        typer.Option(help="What makes a row. With this, a .txt file is one text, not one a line."),
    ] = None


@dataclass(frozen=True)
class Pipeline:
    """The options on which pipeline to run, and where."""

    model: Model = None
    lexicon: Annotated[
        list[Path] | None, typer.Option(help="Your own words for the tagger. Can be repeated.")
    ] = None
    workers: Annotated[int, typer.Option(min=1, help="The number of processes.")] = 1
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster at this address.")
    ] = None

    @property
    def inputs(self) -> list[Path]:
        """The files that these options read, and an output must not replace."""
        return self.lexicon or []

    @contextmanager
    def start(self) -> Iterator[Workers]:
        """The workers that these options ask for."""
        words = read_own_words(self.inputs)
        with start_workers(self.model, self.workers, self.scheduler) as workers:
            yield replace(workers, words=words)


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer an option for each field of the command's dataclass parameters."""
    own = inspect.signature(command).parameters.values()
    groups: dict[str, Any] = {
        each.name: each.annotation for each in own if is_dataclass(each.annotation)
    }
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}
    shown = [each for each in own if each.name not in groups]
    shown += [field for group in fields.values() for field in group.values()]

    @wraps(command)
    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field: values.pop(field) for field in fields[name]})
        command(**values)

    signature = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in shown])
    vars(run)["__signature__"] = signature
    run.__annotations__ = {each.name: each.annotation for each in shown}
    return run

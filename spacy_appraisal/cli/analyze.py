"""`spacy-appraisal analyze`: each row with its sentiment, emotion and targets."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from spacy.tokens import DocBin

from spacy_appraisal.analysis.docbin import results_with_doc, write_docbin
from spacy_appraisal.analysis.posts import Post, Posts, open_posts
from spacy_appraisal.analysis.results import (
    AddedColumns,
    Aliases,
    join_results,
    label_results,
    parse_towards,
    results_of,
)
from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.analysis.workers import Workers
from spacy_appraisal.cli import options
from spacy_appraisal.cli.terminal import progress, say, tally
from spacy_appraisal.tables.source import STANDARD_STREAM
from spacy_appraisal.tables.table import Row
from spacy_appraisal.tables.writing import OutputFormat, TableOutput, open_table_output
from spacy_appraisal.themes.codebook import read_codebook


@options.grouped
def analyze(
    files: options.Inputs,
    reading: options.Reading,
    pipeline: options.Pipeline,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="A .csv, .tsv, .jsonl, .json, .parquet, .xlsx or .spacy file; - for standard "
            "output. Without it, a table is printed.",
        ),
    ] = None,
    towards: options.Towards = None,
    themes: Annotated[
        Path | None,
        typer.Option(help="A codebook to apply: a table with the columns theme and keywords."),
    ] = None,
    output_format: options.WriteAs = None,
    quiet: options.Quiet = False,
) -> None:
    """Add sentiment, emotion, appraisal score and targets to each row."""
    started = time.perf_counter()
    aliases = parse_towards(towards or ())
    codebook = read_codebook(themes) if themes else ()
    inputs = [*files, *pipeline.inputs, *filter(None, [themes])]
    if output is None and output_format is not None:
        output = STANDARD_STREAM
    with ExitStack() as stack:
        table = output and stack.enter_context(open_table_output(output, output_format, inputs))
        posts = stack.enter_context(open_posts(files, reading))
        pool = stack.enter_context(pipeline.start()).with_themes(codebook)
        analysis = _Labelling(
            posts, pool, aliases, quiet=quiet or output in (None, STANDARD_STREAM)
        )
        notes = analysis.write(table) if table else analysis.show()
    if not quiet:
        written = "" if output in (None, STANDARD_STREAM) else f" and wrote {output}"
        text_columns = ", ".join(f'"{name}"' for name in posts.text_columns)
        say(
            *posts.notes,
            f"Read {len(posts):,} rows (text in {text_columns}){written} "
            f"in {time.perf_counter() - started:.1f} s.",
            *analysis.summary(),
            *notes,
        )


class _Labelling:
    """One run over the posts, which counts its labels on the way."""

    def __init__(
        self, posts: Posts, workers: Workers, towards: Sequence[Aliases], *, quiet: bool
    ) -> None:
        self._posts = posts
        self._workers = workers
        self._towards = towards
        self._quiet = quiet
        self._read = partial(results_of, towards=towards)
        taken = [column.name for column in posts.columns]
        self._added = AddedColumns(workers.probe(self._read), towards, taken)
        self._labels = label_results(self._added.names)
        self._counts: dict[str, Counter[str]] = {
            name: Counter() for name in (*self._labels, "skipped")
        }
        self._renamed: dict[str, str] = {}

    def show(self) -> list[str]:
        from spacy_appraisal.cli.listing import print_listing

        print_listing(self._results(), list(self._added.names))
        return []

    def write(self, output: TableOutput) -> list[str]:
        self._renamed = self._added.renamed
        if output.format is OutputFormat.spacy:
            write_docbin(output.file, self._docs())
            return []
        rows = (post.row | self._added.values(results) for post, results in self._results())
        return output.write([*self._posts.columns, *self._added.columns], rows)

    def summary(self) -> list[str]:
        lines = [f"{name}: {tally(counts)}" for name, counts in self._counts.items() if counts]
        if self._renamed:
            lines.append(
                f"Your columns are unchanged, so the results for {', '.join(self._renamed)} "
                f"are in {', '.join(self._renamed.values())}."
            )
        return lines

    def _results(self) -> Iterator[tuple[Post, Row | Skipped]]:
        for post, results in self._workers.map(
            self._read, self._with_progress(), join=join_results
        ):
            self._count(results)
            yield post, results

    def _docs(self) -> Iterator[tuple[Post, Row, DocBin | Skipped]]:
        read = partial(results_with_doc, towards=self._towards)
        for post, record in self._workers.map(read, self._with_progress()):
            results, doc = (record, record) if isinstance(record, Skipped) else record
            self._count(results)
            yield post, post.row | self._added.values(results), doc

    def _with_progress(self) -> Iterable[Post]:
        return progress(self._posts, len(self._posts), quiet=self._quiet)

    def _count(self, results: Row | Skipped) -> None:
        if isinstance(results, Skipped):
            self._counts["skipped"][results.value] += 1
            return
        for name in self._labels:
            self._counts[name][results.get(name) or "(none)"] += 1

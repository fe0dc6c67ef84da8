"""`spacy-appraisal concordance`: each appraisal span in its context, or their counts."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from spacy_appraisal.analysis.concordance import (
    ALL,
    LINE_COLUMNS,
    RATE_COLUMNS,
    Rates,
    choose_categories,
    join_lines,
    lines_of,
)
from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.cli import options
from spacy_appraisal.cli.listing import print_lines, print_rates
from spacy_appraisal.cli.terminal import progress, say, tally
from spacy_appraisal.tables.cells import as_text
from spacy_appraisal.tables.columns import value_at
from spacy_appraisal.tables.source import STANDARD_STREAM
from spacy_appraisal.tables.table import Column, Row
from spacy_appraisal.tables.writing import open_table_output


@options.grouped
def concordance(
    files: options.Inputs,
    reading: options.Reading,
    pipeline: options.Pipeline,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="A .csv, .tsv, .jsonl, .json, .parquet or .xlsx file; - for standard output. "
            "Without it, a table is printed.",
        ),
    ] = None,
    label: Annotated[
        list[str] | None, typer.Option(help="Only this label, such as AFFECT. Can be repeated.")
    ] = None,
    category: Annotated[
        list[str] | None, typer.Option(help="Only this category, such as deny. Can be repeated.")
    ] = None,
    context: Annotated[int, typer.Option(min=0, help="The tokens on either side of a span.")] = 8,
    counts: Annotated[
        bool, typer.Option("--counts", help="Give counts per 1,000 words in place of the spans.")
    ] = False,
    group_by: Annotated[
        str | None, typer.Option(help="The column or dotted path that divides posts into groups.")
    ] = None,
    id_column: options.IdColumn = None,
    output_format: options.WriteAs = None,
    quiet: options.Quiet = False,
) -> None:
    """List each appraisal span in its context, or count the spans per 1,000 words."""
    categories = choose_categories(label or (), category or ())
    rates = Rates(categories)
    labels: Counter[str] = Counter()
    skipped: Counter[str] = Counter()
    if output is None and output_format is not None:
        output = STANDARD_STREAM
    to_screen = output in (None, STANDARD_STREAM)
    with ExitStack() as stack:
        table = output and stack.enter_context(open_table_output(output, output_format, files))
        posts = stack.enter_context(open_posts(files, reading))
        paths = {
            "id": posts.finder.id(id_column),
            "group": group_by and posts.finder.require(group_by),
        }
        sources = {name: path for name, path in paths.items() if path}
        pool = stack.enter_context(pipeline.start())

        def lines() -> Iterator[Row]:
            read = partial(lines_of, categories=categories, context=context)
            shown = progress(posts, len(posts), quiet=quiet or (to_screen and not counts))
            for post, found in pool.map(read, shown, join=join_lines):
                if isinstance(found, Skipped):
                    skipped[found.value] += 1
                    continue
                cells = {name: as_text(value_at(post.row, path)) for name, path in sources.items()}
                labels.update(row["label"] for row in found.rows)
                if counts:
                    rates.add(cells.get("group", ALL).strip(), found)
                yield from ({"row": post.number} | cells | row for row in found.rows)

        columns, rows = [Column("row", int), *map(Column, sources), *LINE_COLUMNS], lines()
        if counts:
            for _ in rows:
                pass
            columns, rows = RATE_COLUMNS, rates.rows()
        notes = table.write(columns, rows) if table else []
        if not table:
            (print_rates if counts else print_lines)(rows)
    if not quiet:
        written = "" if to_screen else f" and wrote {output}"
        say(*posts.notes, f"Found {labels.total():,} spans in {len(posts):,} rows{written}.")
        tallies = {"labels": labels, "skipped": skipped}
        say(*(f"{name}: {tally(found)}" for name, found in tallies.items() if found), *notes)

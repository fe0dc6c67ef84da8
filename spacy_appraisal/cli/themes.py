"""`spacy-appraisal themes`: what a file's opinions are about, as a codebook to edit."""

import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.analysis.theme_survey import COLUMNS, survey_themes
from spacy_appraisal.cli import options
from spacy_appraisal.cli.terminal import printable, progress, say
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.source import STANDARD_STREAM
from spacy_appraisal.tables.table import Row
from spacy_appraisal.tables.writing import open_table_output
from spacy_appraisal.themes.codebook import DEFAULT_THEMES, MAX_FOUND_THEMES


@options.grouped
def themes(
    files: options.Inputs,
    reading: options.Reading,
    pipeline: options.Pipeline,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help="The codebook to write, such as themes.csv or themes.xlsx; - for standard "
            "output. Without it, the themes are printed.",
        ),
    ] = None,
    max_themes: Annotated[
        int, typer.Option(min=1, max=MAX_FOUND_THEMES, help="The most themes to find.")
    ] = DEFAULT_THEMES,
    output_format: options.WriteAs = None,
    quiet: options.Quiet = False,
) -> None:
    """Find what the posts are about, and write a codebook for --themes."""
    started = time.perf_counter()
    if output is None and output_format is not None:
        output = STANDARD_STREAM
    inputs = [*files, *pipeline.inputs]
    with ExitStack() as stack:
        table = output and stack.enter_context(open_table_output(output, output_format, inputs))
        posts = stack.enter_context(open_posts(files, reading))
        cells = (post.text for post in progress(posts, len(posts), quiet=quiet))
        survey = survey_themes(cells, stack.enter_context(pipeline.start()), max_themes)
        if not survey.rows:
            raise AppraisalError(
                f"No subject comes up often enough in the {survey.posts:,} post(s) of {posts.name} "
                "to be a theme. Give more posts, or write a codebook with theme and keywords."
            )
        notes = table.write(COLUMNS, survey.rows) if table else _show(survey.rows)
    if not quiet:
        sample = f"a sample of {survey.sampled:,} of " if survey.sampled < survey.posts else ""
        say(
            *posts.notes,
            f"Found {len(survey.rows)} theme(s) in {sample}{survey.posts:,} posts "
            f"in {time.perf_counter() - started:.1f} s. {survey.covered:.0%} of posts have one.",
            *notes,
        )
        if output not in (None, STANDARD_STREAM):
            say(f"Edit {output} as you like, then give it to analyze or report with --themes.")


def _show(rows: Sequence[Row]) -> list[str]:
    for row in rows:
        print(
            printable(
                f"{row['theme']}: {row['size']:,} posts, {row['negative_share']:.0%} negative"
            )
        )
        print(printable(f"  {row['keywords']}"))
        print(printable(f'  "{row["example"]}"'))
    return []

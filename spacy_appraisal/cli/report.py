"""`spacy-appraisal report`: one HTML page on what the posts say."""

import time
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.analysis.results import parse_towards
from spacy_appraisal.cli import options
from spacy_appraisal.cli.terminal import progress, say
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.clock import find_clock
from spacy_appraisal.report.contents import gather
from spacy_appraisal.report.dates import DateOrder
from spacy_appraisal.report.intake import Intake
from spacy_appraisal.report.ledger import open_ledger
from spacy_appraisal.report.pages import Credits, report_html
from spacy_appraisal.report.periods import Period
from spacy_appraisal.report.theming import Theming, find_themes
from spacy_appraisal.report.zones import home_zone
from spacy_appraisal.tables.output import open_output
from spacy_appraisal.tables.source import STANDARD_STREAM
from spacy_appraisal.themes.codebook import read_codebook


@options.grouped
def report(
    files: options.Inputs,
    reading: options.Reading,
    pipeline: options.Pipeline,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The .html file; - for standard output.")
    ] = Path("report.html"),
    title: Annotated[str, typer.Option(help="The report's heading.")] = "Opinion report",
    themes: Annotated[
        Path | None,
        typer.Option(help="A codebook of themes and keywords. Themes are found if left out."),
    ] = None,
    group_by: Annotated[
        str | None, typer.Option(help="Compare the values of this column or dotted path.")
    ] = None,
    alias: Annotated[
        list[str] | None,
        typer.Option(help="Targets to count as the first one: Apple,aapl. Can be repeated."),
    ] = None,
    drop_retweets: Annotated[
        bool, typer.Option("--drop-retweets", help="Leave out posts that start with RT @name.")
    ] = False,
    drop_duplicates: Annotated[
        bool, typer.Option("--drop-duplicates", help="Keep only the first post with each text.")
    ] = False,
    date_column: Annotated[
        str | None, typer.Option(help="The dates' column. Found by its usual names if left out.")
    ] = None,
    date_order: Annotated[
        DateOrder | None, typer.Option(help="How to read 01/02/03, if the column does not show.")
    ] = None,
    time_zone: Annotated[
        str | None,
        typer.Option(help="The zone of the days, such as Europe/Paris. UTC if left out."),
    ] = None,
    period: Annotated[
        Period | None, typer.Option(help="The step in time. Chosen to suit the posts if left out.")
    ] = None,
    id_column: options.IdColumn = None,
    quiet: options.Quiet = False,
) -> None:
    """Write one HTML page on what people complain about and praise, and how that changes."""
    started = time.perf_counter()
    aliases = parse_towards(names.replace("=", ",", 1) for names in alias or ())
    home = None if time_zone is None else home_zone(time_zone)
    # The ending also keeps a slip of the hand from replacing a table with a page.
    if output.suffix.lower() not in ("", ".html", ".htm"):
        raise AppraisalError(
            f"The report is a web page, so end the name {output} with .html. "
            "A browser can print it to PDF."
        )
    codebook = read_codebook(themes) if themes else ()
    inputs = [*files, *pipeline.inputs, *filter(None, [themes])]
    with ExitStack() as stack:
        page = stack.enter_context(open_output(output, inputs))
        ledger = stack.enter_context(open_ledger(aliases))
        posts = stack.enter_context(open_posts(files, reading))
        ids = posts.finder.id(id_column)
        groups = posts.finder.require(group_by) if group_by else None
        clock = find_clock(posts, date_column, date_order, home)
        if clock is None and (period or date_order or home):
            raise posts.finder.error(
                "has no date column with a usual name; name it", "--date-column"
            )
        intake = Intake(ids, groups, clock, drop_retweets, drop_duplicates)
        pool = stack.enter_context(pipeline.start())
        theming = Theming(codebook)
        if not codebook:
            theming = find_themes(
                lambda: intake.texts(progress(posts, len(posts), quiet=quiet)),
                pool,
                has_groups=bool(groups),
            )
        arrivals = intake.arrivals(progress(posts, len(posts), quiet=quiet), ledger)
        contents = gather(theming.results(arrivals, pool), intake, ledger, period)
        # The page gets sent on, so it names no folders.
        source = "standard input" if files == [STANDARD_STREAM] else Path(posts.name).name
        model = pipeline.model and Path(pipeline.model).name
        page.write(
            report_html(
                contents, title, Credits(source, model, themes.name if themes else None)
            ).encode()
        )
    if quiet:
        return
    say(*posts.notes, *contents.accounts())
    if clock is None:
        say("Found no dates. To see change over time, give --date-column.")
    elif period and contents.timeline and contents.timeline.calendar.period is not period:
        used = contents.timeline.calendar.period
        say(f"There are too many {period.value}s to chart, so each step is a {used.value}.")
    say(*(f'No praised or faulted target is "{name}".' for name in ledger.unused_aliases))
    if output != STANDARD_STREAM:
        say(f"Wrote {output} in {time.perf_counter() - started:.1f} s.")

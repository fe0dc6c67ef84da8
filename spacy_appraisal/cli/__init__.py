"""The `spacy-appraisal` command."""

import signal
import sys
from collections.abc import Sequence

import typer

from spacy_appraisal.cli.analyze import analyze
from spacy_appraisal.cli.concordance import concordance
from spacy_appraisal.cli.convert import convert
from spacy_appraisal.cli.report import report
from spacy_appraisal.cli.terminal import say
from spacy_appraisal.cli.themes import themes
from spacy_appraisal.cli.train import train
from spacy_appraisal.errors import AppraisalError

app = typer.Typer(
    help="Find how the writers of posts feel, about what, and which words show it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(analyze)
app.command()(report)
app.command()(concordance)
app.command()(themes)
app.command()(train)
app.command()(convert)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit. Bad input gives one line on standard error and status 1."""
    # Leaving by an exception removes unfinished output, as it does after Ctrl-C.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(arguments, prog_name="spacy-appraisal")
    except AppraisalError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}")
        sys.exit(1)
    finally:
        signal.signal(signal.SIGTERM, previous)

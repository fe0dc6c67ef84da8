"""The `spacy-appraisal` command."""

import logging
import signal
import sys
from collections.abc import Sequence

import typer

from spacy_appraisal.cli.agreement import agreement
from spacy_appraisal.cli.analyze import analyze
from spacy_appraisal.cli.concordance import concordance
from spacy_appraisal.cli.convert import convert
from spacy_appraisal.cli.export import export
from spacy_appraisal.cli.lexicon import lexicon
from spacy_appraisal.cli.report import report
from spacy_appraisal.cli.terminal import say
from spacy_appraisal.cli.themes import themes
from spacy_appraisal.cli.train import train
from spacy_appraisal.errors import AppraisalError

_STOPS = (signal.SIGINT, signal.SIGTERM)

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
app.command()(agreement)
app.command()(lexicon)
app.command()(export)
app.command()(themes)
app.command()(train)
app.command()(convert)


class _Warnings(logging.Handler):
    """Names each file that was left out, even with --quiet."""

    def emit(self, record: logging.LogRecord) -> None:
        say(f"Warning: {record.getMessage()}")


def _stop(number: int, _: object) -> None:
    """Leave by an exception, which removes unfinished output and ends the workers.

    A second one on the way out would leave the workers waiting for ever.
    """
    for each in _STOPS:
        signal.signal(each, signal.SIG_IGN)
    sys.exit(128 + number)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command and exit. Bad input gives one line on standard error and status 1."""
    handlers = {number: signal.getsignal(number) for number in _STOPS}
    for number, handler in handlers.items():
        # A job that a shell runs in the background ignores Ctrl-C.
        signal.signal(number, signal.SIG_IGN if handler == signal.SIG_IGN else _stop)
    logger, warnings = logging.getLogger("spacy_appraisal"), _Warnings(logging.WARNING)
    logger.addHandler(warnings)
    try:
        app(arguments, prog_name="spacy-appraisal")
    except AppraisalError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}")
        sys.exit(1)
    finally:
        logger.removeHandler(warnings)
        for number, handler in handlers.items():
            signal.signal(number, handler)

"""The `spacy-appraisal` command."""

import logging
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from spacy_appraisal.cli.terminal import say
from spacy_appraisal.errors import AppraisalError

# Each is the function of that name in the module of that name.
_COMMANDS = (
    *("analyze", "report", "concordance", "agreement", "lexicon", "export"),
    *("themes", "train", "convert"),
)
_STOPS = (signal.SIGINT, signal.SIGTERM)


def _app(arguments: Sequence[str]) -> typer.Typer:
    """The program with the command that is asked for, which spares importing the others."""
    app = typer.Typer(
        help="Find how the writers of posts feel, about what, and which words show it.",
        callback=lambda: None,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for name in [name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS:
        app.command()(getattr(import_module(f"{__name__}.{name}"), name))
    return app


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
    arguments = sys.argv[1:] if arguments is None else arguments
    handlers = {number: signal.getsignal(number) for number in _STOPS}
    for number, handler in handlers.items():
        # A job that a shell runs in the background ignores Ctrl-C.
        signal.signal(number, signal.SIG_IGN if handler == signal.SIG_IGN else _stop)
    logger, warnings = logging.getLogger("spacy_appraisal"), _Warnings(logging.WARNING)
    logger.addHandler(warnings)
    try:
        _app(arguments)(arguments, prog_name="spacy-appraisal")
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

"""Filling in the templates. Jinja escapes every value."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from spacy_appraisal.report.charts import FEW_POSTS, chart_of
from spacy_appraisal.report.contents import Contents
from spacy_appraisal.report.explanations import Explanation
from spacy_appraisal.report.passages import short, showable
from spacy_appraisal.report.periods import day_label, moment_of
from spacy_appraisal.report.quotes import PREVIEW_LENGTH, QUOTE_LENGTH, QUOTES
from spacy_appraisal.report.shares import Share
from spacy_appraisal.report.subjects import FEWEST_FOR_HEADLINE

MOST_BYTES = 1_900_000

# The characters in a quote and the quotes in a list, tried in turn until the page is small enough.
# It takes labels and ids made of symbols that HTML must escape to reach the last two.
_ALLOWANCES = [(length, QUOTES) for length in (QUOTE_LENGTH, 200, 140, 90)] + [(90, 6), (40, 1)]


class Credits(NamedTuple):
    """The names of a report's input, and of a user's own pipeline and codebook."""

    source: str
    model: str | None = None
    codebook: str | None = None


def report_html(contents: Contents, title: str, credits: Credits) -> str:
    """The whole page."""
    template = _environment().get_template("report.html")
    for length, quotes in _ALLOWANCES:
        page = template.render(
            report=contents,
            title=short(title, 200),
            credits=credits,
            version=version("spacy-appraisal"),
            quote_length=length,
            most_quotes=quotes,
        )
        if len(page.encode()) <= MOST_BYTES:
            break
    return page


def posts_html(posts: Sequence[Explanation]) -> str:
    """Highlighted posts with their styles, to go inside another page."""
    return _environment().get_template("notebook.html").render(posts=posts)


def _percent(share: float, digits: int = 0) -> str:
    """A percentage, which is 0% or 100% only if that is exact."""
    step = 10 ** -(digits + 2)
    if 0 < share < step:
        return f"<{step:.{digits}%}"
    return f">{1 - step:.{digits}%}" if 1 - step < share < 1 else f"{share:.{digits}%}"


def _digits(share: Share) -> int:
    """Tenths of a point mean something only for a small share of many posts."""
    return 1 if share.total >= 300 and 0 < share.value < 0.0995 else 0


def _interval(share: Share) -> str:
    return "–".join(f"{100 * end:.{_digits(share)}f}" for end in share.interval)


def _signed(score: float) -> str:
    digits = f"{score:+,.2f}".rstrip("0").rstrip(".")
    return "0" if digits[1:] == "0" else digits.replace("-", "−")


def _about(number: float) -> str:
    return "under 1" if number < 1 else f"about {round(number):,}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("spacy_appraisal.report"),
        autoescape=True,
        finalize=lambda value: showable(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        about=_about,
        counted=_counted,
        day=lambda hour: day_label(moment_of(hour)),
        interval=_interval,
        number="{:,}".format,
        percent=_percent,
        share=lambda share: _percent(share.value, _digits(share)),
        short=short,
        signed=_signed,
        width="{:.2%}".format,
    )
    environment.globals.update(
        FEW_POSTS=FEW_POSTS,
        PREVIEW_LENGTH=PREVIEW_LENGTH,
        FEWEST_FOR_HEADLINE=FEWEST_FOR_HEADLINE,
        chart_of=chart_of,
    )
    return environment

"""Filling in the templates. Jinja escapes every value."""

from collections.abc import Sequence
from functools import cache
from importlib.metadata import version

from jinja2 import Environment, PackageLoader, StrictUndefined

from spacy_appraisal.report.charts import FEW_POSTS, chart_of
from spacy_appraisal.report.contents import Contents
from spacy_appraisal.report.examples import Explanation
from spacy_appraisal.report.passages import short, showable
from spacy_appraisal.report.periods import day_label, moment_of
from spacy_appraisal.report.shares import Share


def report_html(contents: Contents, title: str, source: str, model: str | None = None) -> str:
    """The whole page. `source` names the input, and `model` a user's own pipeline."""
    return (
        _environment()
        .get_template("report.html")
        .render(
            report=contents,
            title=short(title, 200),
            source=source,
            model=model,
            version=version("spacy-appraisal"),
        )
    )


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
    """Tenths of a point mean something only with thousands of posts."""
    return 1 if share.total >= 2500 else 0


def _interval(share: Share) -> str:
    return "–".join(f"{100 * end:.{_digits(share)}f}" for end in share.interval)


def _signed(score: float) -> str:
    digits = 1 if abs(score) >= 0.1 else 3
    return f"{round(score, digits):+g}".replace("-", "−") if score else "0"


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
    environment.globals.update(FEW_POSTS=FEW_POSTS, chart_of=chart_of)
    return environment

"""Results as a table for the terminal."""

import io
import sys
from collections.abc import Iterable, Sequence
from functools import partial

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text
from spacy.util import minibatch

from spacy_appraisal.analysis.posts import Post
from spacy_appraisal.analysis.results import TASKS
from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.cli.terminal import printable
from spacy_appraisal.tables.cells import as_text
from spacy_appraisal.tables.table import Row

_PAGE_ROWS = 100
_SHOWN_CHARACTERS = 400
_PIPED_WIDTH = 120
_COLOURS = {"positive": "green", "negative": "red"}
_SIGNS = {"positive": "(+)", "negative": "(-)"}

_column = partial(Column, overflow="fold")
_ROW = _column("row", width=5, justify="right")
_SCORE = _column("score", width=5, justify="right")


def print_listing(posts: Iterable[tuple[Post, Row | Skipped]], results: Sequence[str]) -> None:
    """Print each post's text and main results. `results` names all that the pipeline gives."""
    shown = [
        name
        for name in results
        if name in (*TASKS, "appraisal_score", "targets") or name.startswith("towards_")
    ]

    def cells(post: Post, values: Row | Skipped) -> list[Text]:
        text = _cell(as_text(post.text))
        if isinstance(values, Skipped):
            text.append(f"(skipped: {values.value})", "italic")
            values = {}
        return [Text(str(post.number)), text, *(_result(name, values) for name in shown)]

    columns = [_ROW, _column("text", ratio=3), *map(_result_column, shown)]
    _print_table(columns, (cells(*pair) for pair in posts))


def print_lines(lines: Iterable[Row]) -> None:
    """Print a concordance, with the spans one below another."""
    columns = [
        _ROW,
        _column("left", ratio=3, justify="right"),
        _column("span", ratio=2, style="bold"),
        _column("right", ratio=3),
        _column("category", width=12),
        _SCORE,
        _column("target", ratio=2),
    ]
    names = [str(column.header) for column in columns]
    rows = (line | {"score": _signed(line["score"])} for line in lines)
    _print_table(columns, ([_cell(as_text(row[name])) for name in names] for row in rows))


def print_rates(rates: Iterable[Row]) -> None:
    """Print counts per 1,000 words."""
    columns = [
        _column("group", ratio=1),
        *(_column(name, width=12) for name in ("label", "category")),
        *(_column(name, width=9, justify="right") for name in ("spans", "words")),
        _column("per_1000_words", width=14, justify="right"),
    ]
    names = [str(column.header) for column in columns]
    _print_table(columns, ([_cell(as_text(row[name])) for name in names] for row in rates))


def _print_table(columns: Sequence[Column], rows: Iterable[Sequence[Text]]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every terminal's encoding has emoji.
        sys.stdout.reconfigure(errors="replace")
    console = Console()
    if not console.is_terminal:
        console.width = max(console.width, _PIPED_WIDTH)
    # A page at a time keeps memory flat, and fixed widths make the pages one table.
    for number, page in enumerate(minibatch(rows, _PAGE_ROWS)):
        table = Table(
            *(column.copy() for column in columns),
            box=box.SIMPLE_HEAD,
            show_header=not number,
            show_edge=False,
            pad_edge=False,
            expand=True,
        )
        for cells in page:
            table.add_row(*cells)
        console.print(table)


def _result_column(name: str) -> Column:
    if name == "appraisal_score":
        return _SCORE
    if name == "targets":
        return _column(name, ratio=2)
    return _column(_cell(name.replace("_", " ")), width=9)


def _signed(score: float) -> str:
    return f"{score:+.1f}" if score else "0"


def _result(name: str, values: Row) -> Text:
    value = values.get(name)
    if value is None:
        return Text()
    if name == "appraisal_score":
        return Text(_signed(value))
    if name == "targets":
        return Text(", ").join(
            _cell(target["text"] + _SIGNS.get(target["sentiment"], ""), target["sentiment"])
            for target in value
        )
    return _cell(value, value)


def _cell(text: str, sentiment: str = "") -> Text:
    """Unlike a string, a `Text` is never read as markup."""
    if len(text) > _SHOWN_CHARACTERS:
        text = text[:_SHOWN_CHARACTERS] + "… "
    return Text(printable(text), _COLOURS.get(sentiment, ""))

"""Results as a table for the terminal."""

import io
import sys
from collections.abc import Iterable, Sequence
from functools import partial

from rich import box
from rich.console import Console, JustifyMethod
from rich.table import Column, Table
from rich.text import Text
from spacy.util import minibatch

from spacy_appraisal.analysis.posts import Post
from spacy_appraisal.analysis.results import label_results
from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.cli.terminal import printable
from spacy_appraisal.study.scheme import ALL
from spacy_appraisal.tables import table
from spacy_appraisal.tables.cells import as_text
from spacy_appraisal.tables.documents import document_name
from spacy_appraisal.tables.table import Row

_PAGE_ROWS = 100
_SHOWN_CHARACTERS = 400
_PIPED_WIDTH = 120
_WIDEST_FIXED = 24
_SHORT_HEADINGS = {
    "dispersion": "DP",
    "log_likelihood": "G2",
    "reference_spans": "reference",
    "compared_spans": "compared",
}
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
        if name in (*label_results(results), "appraisal_score", "targets")
        or name.startswith("towards_")
    ]

    def cells(post: Post, values: Row | Skipped) -> list[Text]:
        text = _cell(as_text(post.text))
        if path := document_name(post.row):
            text = Text.assemble((printable(f"{path}: "), "dim"), text)
        if isinstance(values, Skipped):
            text.append(f"(skipped: {values.value})", "italic")
            values = {}
        return [Text(str(post.number)), text, *(_result(name, values) for name in shown)]

    columns = [_ROW, _column("text", ratio=3), *map(_result_column, shown)]
    _print_table(columns, (cells(*pair) for pair in posts))


def print_lines(given: Sequence[table.Column], lines: Iterable[Row]) -> None:
    """Print a concordance, with the spans one below another."""
    columns = [_column("category", width=12), _SCORE, _column("target", ratio=2)]
    rows = (
        line | {"category": line["category"] or line["label"], "score": _signed(line["score"])}
        for line in lines
    )
    _print_in_context(given, columns, rows)


def print_differences(given: Sequence[table.Column], lines: Iterable[Row]) -> None:
    """Print where two annotations differ."""
    columns = [_column(name, width=12) for name in ("reference", "compared")]
    rows = (
        line | {"compared": line["compared_span"]} if line["difference"] == "bounds" else line
        for line in lines
    )
    _print_in_context(given, [_column("difference", width=10), *columns], rows)


def print_counts(columns: Sequence[table.Column], counts: Iterable[Row]) -> None:
    """Print rates and keyness, with each label's categories below it."""
    hidden = {"label", "posts", "documents", "documents_with", "reference_spans", "reference_words"}
    if any(column.name == "log_ratio" for column in columns):
        hidden |= {"words", "p"}
    rows = (
        row | {"category": row["label"] if row["category"] == ALL else "  " + row["category"]}
        for row in counts
    )
    print_columns([column for column in columns if column.name not in hidden], rows)


def print_columns(columns: Sequence[table.Column], rows: Iterable[Row]) -> None:
    """Print a short table of names and figures, with each column as wide as it needs."""
    cells = [[_cell(_figure(row[column.name])) for column in columns] for row in rows]
    shown = []
    for index, column in enumerate(columns):
        heading = _SHORT_HEADINGS.get(column.name, column.name)
        width = max([len(heading), *(row[index].cell_len for row in cells)])
        justify: JustifyMethod = "left" if column.type is str else "right"
        if width > _WIDEST_FIXED:
            shown.append(_column(heading, ratio=1, justify=justify))
        else:
            shown.append(_column(heading, width=width, justify=justify))
    _print_table(shown, cells)


def _print_in_context(
    given: Sequence[table.Column], others: Sequence[Column], rows: Iterable[Row]
) -> None:
    columns = [
        _column("id", ratio=2) if any(column.name == "id" for column in given) else _ROW,
        _column("left", ratio=3, justify="right"),
        _column("span", ratio=2, style="bold"),
        _column("right", ratio=3),
        *others,
    ]
    names = [str(column.header) for column in columns]
    _print_table(columns, ([_cell(as_text(row[name])) for name in names] for row in rows))


def _figure(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float) else as_text(value)


def _print_table(columns: Sequence[Column], rows: Iterable[Sequence[Text]]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every terminal's encoding has emoji.
        sys.stdout.reconfigure(errors="replace")
    console = Console()
    if not console.is_terminal:
        console.width = max(console.width, _PIPED_WIDTH)
    # A page at a time keeps memory flat, and fixed widths make the pages one table.
    for number, page in enumerate(minibatch(rows, _PAGE_ROWS)):
        shown = Table(
            *(column.copy() for column in columns),
            box=box.SIMPLE_HEAD,
            show_header=not number,
            show_edge=False,
            pad_edge=False,
            expand=any(column.ratio for column in columns),
            collapse_padding=True,
        )
        for cells in page:
            shown.add_row(*cells)
        console.print(shown)


def _result_column(name: str) -> Column:
    if name == "appraisal_score":
        return _SCORE
    if name == "targets":
        return _column(name, ratio=2)
    return _column(_cell(name.replace("_", " ")), width=9)


def _signed(score: float | None) -> str:
    return f"{score:+.1f}" if score else "" if score is None else "0"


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

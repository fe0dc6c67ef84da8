"""Results as a table for the terminal."""

import io
import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text
from spacy.util import minibatch

from spacy_appraisal.cli.terminal import printable
from spacy_appraisal.tables.cells import as_text
from spacy_appraisal.tables.reading import Post
from spacy_appraisal.tables.results import TASKS
from spacy_appraisal.tables.table import Row
from spacy_appraisal.tables.texts import Skipped

_PAGE_ROWS = 100
_SHOWN_CHARACTERS = 400
_PIPED_WIDTH = 120
_COLOURS = {"positive": "green", "negative": "red"}
_SIGNS = {"positive": "(+)", "negative": "(-)"}


def print_listing(
    posts: Iterable[tuple[Post, Row | Skipped]], results: Sequence[str], total: int
) -> None:
    """Print each post's text and main results. `results` names all that the pipeline gives."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every terminal's encoding has emoji.
        sys.stdout.reconfigure(errors="replace")
    console = Console()
    if not console.is_terminal:
        console.width = max(console.width, _PIPED_WIDTH)
    shown = [
        name
        for name in results
        if name in (*TASKS, "appraisal_score", "targets") or name.startswith("towards_")
    ]
    # A page at a time keeps memory flat, and fixed widths make the pages one table.
    for number, page in enumerate(minibatch(posts, _PAGE_ROWS)):
        table = _empty_table(shown, total, has_header=not number)
        for post, values in page:
            text = _cell(as_text(post.text))
            if isinstance(values, Skipped):
                text.append(f"(skipped: {values.value})", "italic")
                values = {}
            table.add_row(str(post.number), text, *(_result(name, values) for name in shown))
        console.print(table)


def _empty_table(shown: Sequence[str], total: int, *, has_header: bool) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD, show_header=has_header, show_edge=False, pad_edge=False, expand=True
    )
    table.add_column("row", justify="right", width=max(3, len(str(total))))
    table.add_column("text", ratio=3, overflow="fold")
    for name in shown:
        if name == "targets":
            table.add_column(name, ratio=2, overflow="fold")
        elif name == "appraisal_score":
            table.add_column("score", justify="right", width=5)
        else:
            table.add_column(_cell(name.replace("_", " ")), width=9, overflow="fold")
    return table


def _result(name: str, values: Row) -> Text:
    value = values.get(name)
    if value is None:
        return Text()
    if name == "appraisal_score":
        return Text(f"{value:+.1f}" if value else "0")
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

"""What every corpus reader gives, and the helpers that they share."""

import csv
import re
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

ROOT = Path(__file__).resolve().parents[2] / "assets" / "corpora"

Split = Literal["train", "dev", "test"]
Extent = tuple[int, int]
"""A first character, and the character after the last."""

_NOT_WORDS = re.compile(r"[@#]\w+|https?://\S+|[^a-z@#]")


class Marked(NamedTuple):
    """A target that a corpus marks. Its sentiment is empty where the corpus gives it two."""

    start: int
    end: int
    sentiment: str


class Row(NamedTuple):
    """A text with the corpus's own labels.

    label: The whole text's label, or several joined by commas.
    topic: What the label is about, where the corpus says so.
    opinion_words: The words that carry an opinion; None where the corpus does not mark them.
    """

    text: str
    label: str = ""
    topic: str = ""
    targets: tuple[Marked, ...] = ()
    opinion_words: tuple[Extent, ...] | None = None


def asset(name: str) -> Path:
    """The path of a corpus file or folder, which must be there."""
    path = ROOT / name
    if not path.exists():
        raise SystemExit(f"{path} is missing. Fetch it with: spacy project assets")
    return path


def fingerprint(text: str) -> str:
    """What two copies of a post share: its letters, without mentions, hashtags and URLs."""
    return _NOT_WORDS.sub("", text.lower())


def lines(name: str) -> list[str]:
    """A file's lines, which only a line feed ends."""
    with asset(name).open(encoding="utf-8", newline="\n") as file:
        return [line.rstrip("\r\n") for line in file]


def fields(name: str) -> list[list[str]]:
    """The cells of a file with tabs between them and no quoting."""
    return [line.split("\t") for line in lines(name)]


def records(name: str) -> list[dict[str, str]]:
    """The rows of a CSV file with a header."""
    with asset(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def in_dev(key: str, one_in: int) -> bool:
    """Whether a key falls in the share of a training file that is set aside for development."""
    return zlib.crc32(key.encode()) % one_in == 0


def carved(rows: Iterable[Row], split: Split, one_in: int) -> list[Row]:
    """The training or the development part of a training file; all of a test file."""
    return [
        row
        for row in rows
        if split == "test" or in_dev(fingerprint(row.text), one_in) == (split == "dev")
    ]


def every_nth(rows: list[Row], split: Split, nth: int) -> list[Row]:
    """A split of a corpus whose test rows are every nth, from the first."""
    if split == "test":
        return rows[::nth]
    return carved((row for number, row in enumerate(rows) if number % nth), split, 2 * nth)

"""Readers of the corpora that have no labels."""

import csv
from collections.abc import Iterator
from zipfile import ZipFile

from scripts.corpora.rows import asset


def emoji_tweets() -> Iterator[str]:
    """Tweets of 2023, a file for each emoji."""
    for path in sorted(asset("emoji_tweets").glob("*.csv")):
        with path.open(encoding="utf-8", newline="\n") as file:
            # Bare carriage returns stand in unquoted fields, where csv refuses them.
            rows = csv.reader(line.replace("\r", " ") for line in file)
            next(rows)
            yield from (row[0] for row in rows if row)


def reddit_2024() -> Iterator[str]:
    """Comments of 2024."""
    for path in sorted(asset("reddit_2024").glob("*.csv")):
        with path.open(encoding="utf-8", newline="") as file:
            yield from (row[2] for row in csv.reader(file))


def news() -> Iterator[str]:
    """Headlines and paragraphs of rural and science news."""
    with ZipFile(asset("news/abc.zip")) as archive:
        for name in ("rural", "science"):
            yield from filter(None, archive.read(f"abc/{name}.txt").decode("latin-1").splitlines())

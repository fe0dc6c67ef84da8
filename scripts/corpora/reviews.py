"""Readers of whole reviews. A row's label is its number of stars."""

import csv
import io
import json
from collections.abc import Iterator
from zipfile import ZipFile

from scripts.corpora.rows import Row, Split, asset, every_nth, lines, records


def yelp(split: Split) -> list[Row]:
    """Reviews of businesses, many of several paragraphs."""
    with ZipFile(asset("yelp/yelp.csv.zip")) as archive:
        table = io.StringIO(archive.read("yelp.csv").decode(), newline="")
    return every_nth([Row(row["text"], row["stars"]) for row in csv.DictReader(table)], split, 5)


def play_reviews(split: Split) -> Iterator[Row]:
    """Reviews of apps. The topic is the app."""
    for path in sorted(asset("play_reviews").glob("*.csv")):
        found = records(f"play_reviews/{path.name}")
        yield from every_nth([Row(r["content"], r["score"], path.stem) for r in found], split, 50)


def amazon_reviews(split: Split) -> Iterator[Row]:
    """Tokenised reviews of products; all are for training. The topic is the department."""
    for path in sorted(asset("amazon_reviews").glob("*.txt")) if split == "train" else ():
        for line in lines(f"amazon_reviews/{path.name}"):
            stars, _, text = line.partition(" #### ")
            yield Row(text, stars, path.stem)


def cebab(split: Split) -> Iterator[Row]:
    """Short reviews of restaurants and their edited twins, with the stars that readers guessed."""
    name = "train_inclusive" if split == "train" else split
    with ZipFile(asset("cebab/CEBaB-v1.1.zip")) as archive:
        for review in json.loads(archive.read(f"CEBaB-v1.1/{name}.json")):
            if review["review_majority"].isdigit():
                yield Row(review["description"], review["review_majority"])

"""Readers of the public corpora that label whole posts, with their fixed splits.

The files are project assets under `assets/corpora`. No training split holds a text of any
development or test split.
"""

import csv
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

ROOT = Path(__file__).resolve().parent.parent / "assets" / "corpora"

Split = Literal["train", "dev", "test"]

_SARCASM_TAG = re.compile(r"#(?:sarcas\w*|not|yeahright|irony|ironic)\b", re.IGNORECASE)
_NOT_WORDS = re.compile(r"[@#]\w+|https?://\S+|[^a-z@#]")
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")


class Row(NamedTuple):
    """A post with the corpus's own label. Several labels are joined by commas."""

    text: str
    label: str
    topic: str = ""


def asset(name: str) -> Path:
    """The path of a corpus file or folder, which must be there."""
    path = ROOT / name
    if not path.exists():
        raise SystemExit(f"{path} is missing. Fetch it with: spacy project assets")
    return path


def fingerprint(text: str) -> str:
    """What two copies of a post share: its letters, without mentions, hashtags and URLs."""
    return _NOT_WORDS.sub("", text.lower())


def _lines(name: str) -> list[list[str]]:
    with asset(name).open(encoding="utf-8", newline="\n") as file:
        return [line.rstrip("\r\n").split("\t") for line in file]


def _records(name: str) -> list[dict[str, str]]:
    with asset(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _in_dev(key: str, one_in: int) -> bool:
    return zlib.crc32(key.encode()) % one_in == 0


def _semeval_text(field: str) -> str:
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), field).strip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"')
    return text.replace('\\"', '"')


def _semeval_files(folder: str, split: Split) -> Iterator[tuple[str, list[str]]]:
    for path in sorted(asset(folder).iterdir()):
        if path.name.startswith("SemEval2017") == (split == "test"):
            for fields in _lines(f"{folder}/{path.name}"):
                yield path.name, fields


def _topic_sentiment(split: Split) -> Iterator[Row]:
    """Development data are whole topics, because the test's topics are unseen too."""
    for name, (_, topic, scale, text) in _semeval_files("semeval2017_c", split):
        dev = "2016test" in name and _in_dev(topic, 7)
        if dev == (split == "dev"):
            label = "positive" if int(scale) > 0 else "negative" if int(scale) else "neutral"
            yield Row(_semeval_text(text), label, topic)


def _sentiment(split: Split) -> Iterator[Row]:
    dev_texts = {fingerprint(row.text) for row in _topic_sentiment("dev")}
    for _, fields in _semeval_files("semeval2017_a", split):
        text = _semeval_text(fields[2])
        if split == "test" or (fingerprint(text) in dev_texts) == (split == "dev"):
            yield Row(text, fields[1])


def _crowdflower(split: Split) -> Iterator[Row]:
    for record in _records("crowdflower/text_emotion.csv"):
        if {"0": "test", "1": "dev"}.get(record["tweet_id"][-1], "train") == split:
            yield Row(record["content"], record["sentiment"])


def _goemotions(split: Split) -> Iterator[Row]:
    names = asset("goemotions/labels.txt").read_text(encoding="utf-8").split()
    for text, labels, _ in _lines(f"goemotions/{split}.tsv"):
        yield Row(text, ",".join(names[int(label)] for label in labels.split(",")))


def _sarcasm_rows(posts: Iterable[tuple[str, str]], split: Split, one_in: int) -> Iterator[Row]:
    for text, flag in posts:
        if text and (split == "test" or _in_dev(fingerprint(text), one_in) == (split == "dev")):
            yield Row(text, "sarcasm" if flag == "1" else "plain")


def _ghosh(split: Split) -> Iterator[Row]:
    lines = _lines("ghosh/Test_v1.txt" if split == "test" else "ghosh/Train_v1.txt")
    posts = ((" ".join(_SARCASM_TAG.sub("", text).split()), flag) for _, flag, text in lines)
    return _sarcasm_rows(posts, split, 25)


def _isarcasm(split: Split) -> Iterator[Row]:
    name, column = ("task_A_En_test", "text") if split == "test" else ("train.En", "tweet")
    records = _records(f"isarcasm/{name}.csv")
    return _sarcasm_rows(((record[column], record["sarcastic"]) for record in records), split, 5)


def _sanders(split: Split) -> Iterator[Row]:
    for record in _records("sanders/full-corpus.csv") if split == "test" else ():
        if record["Sentiment"] != "irrelevant":
            yield Row(record["TweetText"], record["Sentiment"], record["Topic"])


_READERS: dict[str, Callable[[Split], Iterator[Row]]] = {
    "semeval2017_a": _sentiment,
    "semeval2017_c": _topic_sentiment,
    "crowdflower": _crowdflower,
    "goemotions": _goemotions,
    "ghosh": _ghosh,
    "isarcasm": _isarcasm,
    "sanders": _sanders,
}


@cache
def held_out() -> frozenset[str]:
    """The fingerprints of every development and test text."""
    splits: tuple[Split, ...] = ("dev", "test")
    rows = (row for reader in _READERS.values() for split in splits for row in reader(split))
    return frozenset(fingerprint(row.text) for row in rows) - {""}


@cache
def read(corpus: str, split: Split) -> list[Row]:
    """One split of a corpus. Training rows come without repeats and held-out texts."""
    rows = _READERS[corpus](split)
    if split != "train":
        return list(rows)
    unique = {(fingerprint(row.text), row.topic): row for row in rows}
    return [row for (key, _), row in unique.items() if key not in held_out()]


def unlabelled() -> Iterator[str]:
    """The tweets of `emoji_tweets`, file by file, less any held-out text."""
    for path in sorted(asset("emoji_tweets").glob("*.csv")):
        with path.open(encoding="utf-8", newline="\n") as file:
            # Bare carriage returns stand in unquoted fields, where csv refuses them.
            rows = csv.reader(line.replace("\r", " ") for line in file)
            next(rows)
            yield from (row[0] for row in rows if row and fingerprint(row[0]) not in held_out())

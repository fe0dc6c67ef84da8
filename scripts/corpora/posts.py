"""Readers of the corpora that label whole posts and sentences."""

import csv
import re
from collections.abc import Iterable, Iterator

import srsly

from scripts.corpora.rows import (
    Row,
    Split,
    asset,
    carved,
    every_nth,
    fields,
    fingerprint,
    in_dev,
    lines,
    records,
)
from spacy_appraisal.targets.post import sentiment_of

_SARCASM_TAG = re.compile(r"#(?:sarcas\w*|not|yeahright|irony|ironic)\b", re.IGNORECASE)
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")
_XED_EMOTIONS = ["anger", "anticipation", "disgust", "fear", "joy", "sadness", "surprise", "trust"]


def _semeval_text(field: str) -> str:
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), field).strip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"')
    return text.replace('\\"', '"')


def _semeval_files(folder: str, split: Split) -> Iterator[tuple[str, list[str]]]:
    for path in sorted(asset(folder).iterdir()):
        if path.name.startswith("SemEval2017") == (split == "test"):
            for cells in fields(f"{folder}/{path.name}"):
                yield path.name, cells


def semeval2017_c(split: Split) -> Iterator[Row]:
    """Development data are whole topics, because the test's topics are unseen too."""
    for name, (_, topic, scale, text) in _semeval_files("semeval2017_c", split):
        if ("2016test" in name and in_dev(topic, 7)) == (split == "dev"):
            yield Row(_semeval_text(text), sentiment_of(int(scale)), topic)


def semeval2017_a(split: Split) -> Iterator[Row]:
    """Development data are the tweets of task C's."""
    dev_texts = {fingerprint(row.text) for row in semeval2017_c("dev")}
    for _, cells in _semeval_files("semeval2017_a", split):
        text = _semeval_text(cells[2])
        if split == "test" or (fingerprint(text) in dev_texts) == (split == "dev"):
            yield Row(text, cells[1])


def crowdflower(split: Split) -> Iterator[Row]:
    """The last digit of a tweet's id gives its split."""
    for record in records("crowdflower/text_emotion.csv"):
        if {"0": "test", "1": "dev"}.get(record["tweet_id"][-1], "train") == split:
            yield Row(record["content"], record["sentiment"])


def goemotions(split: Split) -> Iterator[Row]:
    """A comment has one or more of 28 labels."""
    names = lines("goemotions/labels.txt")
    for text, labels, _ in fields(f"goemotions/{split}.tsv"):
        yield Row(text, ",".join(names[int(label)] for label in labels.split(",")))


def _sarcasm_rows(posts: Iterable[tuple[str, str]]) -> Iterator[Row]:
    return (Row(text, "sarcasm" if flag == "1" else "plain") for text, flag in posts if text)


def ghosh(split: Split) -> list[Row]:
    """Without the hashtags that gave the labels."""
    rows = fields("ghosh/Test_v1.txt" if split == "test" else "ghosh/Train_v1.txt")
    posts = ((" ".join(_SARCASM_TAG.sub("", text).split()), flag) for _, flag, text in rows)
    return carved(_sarcasm_rows(posts), split, 25)


def isarcasm(split: Split) -> list[Row]:
    """Labelled by the writers."""
    name, column = ("task_A_En_test", "text") if split == "test" else ("train.En", "tweet")
    posts = ((record[column], record["sarcastic"]) for record in records(f"isarcasm/{name}.csv"))
    return carved(_sarcasm_rows(posts), split, 5)


def sanders(split: Split) -> Iterator[Row]:
    """All of it is for testing."""
    for record in records("sanders/full-corpus.csv") if split == "test" else ():
        if record["Sentiment"] != "irrelevant":
            yield Row(record["TweetText"], record["Sentiment"], record["Topic"])


def _ait_file(task: str, split: Split) -> list[list[str]]:
    return fields(f"semeval2018_ait/{task}-En-{'test-gold' if split == 'test' else split}.txt")


def ait_emotions(split: Split) -> Iterator[Row]:
    """Task E-c of SemEval-2018: a tweet has any number of eleven emotions."""
    header, *rows = _ait_file("E-c", split)
    for cells in rows:
        found = (name for name, flag in zip(header[2:], cells[2:], strict=True) if flag == "1")
        yield Row(cells[1].replace("\\n", "\n"), ",".join(found))


def ait_valence(split: Split) -> Iterator[Row]:
    """The sign of task Valence-oc's seven classes."""
    for _, text, _, level in _ait_file("Valence-oc", split)[1:]:
        yield Row(text.replace("\\n", "\n").strip(), sentiment_of(int(level.partition(":")[0])))


def xed(split: Split) -> Iterator[Row]:
    """Lines of subtitles; all are for training."""
    if split == "train":
        for text, numbers in fields("xed/en-annotated.tsv"):
            yield Row(text, ",".join(_XED_EMOTIONS[int(n) - 1] for n in numbers.split(",")))
        yield from (Row(cells[1], "neutral") for cells in fields("xed/neu_en.txt"))


def complaints(split: Split) -> list[Row]:
    """Tweets to firms, each a `complaint` or `other`."""
    rows = csv.reader(lines("complaints/complaints-data.csv"))
    labelled = [Row(text, "complaint" if flag == "1" else "other") for _, text, flag, _ in rows]
    return every_nth(labelled, split, 5)


def dynasent(name: str, split: Split) -> list[Row]:
    """One round. Its authors' development file is our training file."""
    path = asset(f"dynasent/dynasent-v1.1-{name}-{'test' if split == 'test' else 'dev'}.jsonl")
    return carved((Row(r["sentence"], r["gold_label"]) for r in srsly.read_jsonl(path)), split, 5)


def sst(split: Split) -> Iterator[Row]:
    """The middle one of five classes is neutral."""
    for label, text in fields(f"sst/sst_{split}.txt"):
        yield Row(text, sentiment_of(int(label[-1]) - 3))

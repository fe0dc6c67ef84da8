"""How well the pipeline finds what opinions are about."""

import json
from collections.abc import Sequence
from statistics import mean
from typing import NamedTuple

from sklearn.metrics import f1_score, recall_score
from spacy.language import Language
from spacy.tokens import Doc

from scripts.corpora import Row, Split, asset, read
from scripts.targets.sentences import read_sentences


class Labelled(NamedTuple):
    """The characters of a target, and the sentiment towards it."""

    start: int
    end: int
    sentiment: str


def read_opener(split: Split) -> list[tuple[str, set[Labelled]]]:
    """OpeNER's sentences, each with its targets. A target in pieces runs from first to last."""
    sentences = []
    for sentence in json.loads(asset(f"opener/{split}.json").read_bytes()):
        targets = set()
        for opinion in sentence["opinions"]:
            offsets = [int(n) for piece in opinion["Target"][1] for n in piece.split(":")]
            if offsets:
                targets.add(Labelled(min(offsets), max(offsets), opinion["Polarity"].lower()))
        sentences.append((sentence["text"], targets))
    return sentences


def opinionated(doc: Doc) -> list[Labelled]:
    """The Doc's targets that are not neutral."""
    found = (Labelled(s.start_char, s.end_char, s._.target.sentiment) for s in doc.spans["targets"])
    return [target for target in found if target.sentiment != "neutral"]


def is_among(target: Labelled, others: Sequence[Labelled] | set[Labelled]) -> bool:
    """Whether the target overlaps one of the others that has its sentiment."""
    return any(
        other.sentiment == target.sentiment
        and other.start < target.end
        and target.start < other.end
        for other in others
    )


def opener_f1(nlp: Language, split: Split) -> float:
    """The F1 of non-neutral targets."""
    precise, recalled = [], []
    for doc, gold in nlp.pipe(read_opener(split), as_tuples=True):
        found = opinionated(doc)
        precise += [is_among(target, gold) for target in found]
        recalled += [is_among(target, found) for target in gold]
    precision, recall = mean(precise), mean(recalled)
    return 200 * precision * recall / (precision + recall)


def holds_topic(doc: Doc, topic: str) -> bool:
    """Whether the text of one of the Doc's targets holds the topic."""
    return any(topic.lower() in span.text.lower() for span in doc.spans["targets"])


def _towards(docs: Sequence[Doc], rows: Sequence[Row]) -> tuple[list[str], list[str]]:
    pairs = zip(docs, rows, strict=True)
    predicted = [doc._.sentiment_towards(row.topic) or "neutral" for doc, row in pairs]
    return [row.label for row in rows], predicted


def _macro_recall(nlp: Language, rows: Sequence[Row]) -> float:
    docs = list(nlp.pipe(row.text for row in rows))
    return 100 * recall_score(*_towards(docs, rows), average="macro")


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """The target measures, in percent but for the count. Sanders has a test split only."""
    figures = {
        "targets": opener_f1(nlp, split),
        "topic sentiment": _macro_recall(nlp, read("semeval2017_c", split)),
        "two-target sentences": _macro_recall(nlp, read_sentences(split)),
    }
    if rows := read("sanders", split):
        docs = list(nlp.pipe(row.text for row in rows))
        figures["brand sentiment"] = 100 * f1_score(*_towards(docs, rows), average="macro")
        figures["topic found"] = 100 * mean(
            holds_topic(doc, row.topic) for doc, row in zip(docs, rows, strict=True)
        )
        figures["targets a post"] = mean(len(doc.spans["targets"]) for doc in docs)
    return figures

"""The classifier's figures: sentiment, emotion, sarcasm and calibration."""

from collections.abc import Mapping
from statistics import mean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language

from scripts import corpora
from scripts.corpora import Row, Split
from scripts.lessons.supervision import affect_labels

_SENTENCES = ("dynasent_1", "dynasent_2", "sst")
_OUR_LABELS = {
    "crowdflower": {label: label for label in ("happiness", "love", "sadness", "neutral")}
    | {"anger": "anger", "hate": "anger"},
    "goemotions": {label: label for label in ("love", "sadness", "anger", "neutral")}
    | {"joy": "happiness", "disgust": "hate"},
    "yelp": {"1": "negative", "2": "negative", "4": "positive", "5": "positive"},
}
_AFFECT: dict[tuple[str, ...], str] = {
    ("joy",): "happiness",
    ("joy", "love"): "love",
    ("sadness",): "sadness",
    ("anger",): "anger",
    ("anger", "disgust"): "anger",
}


class Answers(NamedTuple):
    """For each post of a corpus: its gold label, and what the classifier says.

    confidence: The probability of the sentiment.
    """

    gold: NDArray[np.str_]
    sentiment: NDArray[np.str_]
    confidence: NDArray[np.floating]
    emotion: NDArray[np.str_]


def scored_rows(split: Split) -> dict[str, list[Row]]:
    """The rows that the figures count, with their labels in our names."""
    names = ("semeval2017_a", "ghosh", "isarcasm", *_SENTENCES)
    rows = {name: corpora.read(name, split) for name in names}
    for name, ours in _OUR_LABELS.items():
        rows[name] = [
            Row(r.text, ours[r.label]) for r in corpora.read(name, split) if r.label in ours
        ]
    affect = ((row, _AFFECT.get(affect_labels(row))) for row in corpora.read("ait_emotions", split))
    return rows | {"ait_emotions": [Row(row.text, label) for row, label in affect if label]}


def calibration_error(confidence: NDArray[np.floating], right: NDArray[np.bool_]) -> float:
    """The expected calibration error of the best label, over ten bins of equal width."""
    bins = np.minimum(confidence * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(bins))


def _recalls(answers: Answers) -> list[float]:
    gold = answers.gold
    return [(answers.sentiment[gold == label] == label).mean() for label in np.unique(gold)]


def _f1(gold: NDArray[np.bool_], called: NDArray[np.bool_]) -> float:
    return 2 * (gold & called).sum() / (gold.sum() + called.sum())


def _emotion_f1(answers: Answers) -> float:
    """Hate counts as anger where a corpus does not tell them apart."""
    labels, emotions = np.unique(answers.gold), answers.emotion
    if "hate" not in labels:
        emotions = np.where(emotions == "hate", "anger", emotions)
    return mean(_f1(answers.gold == label, emotions == label) for label in labels)


def figures(answers: Mapping[str, Answers]) -> dict[str, float]:
    """The figures, from the answers for each corpus of `scored_rows`."""
    tweets, reviews = answers["semeval2017_a"], answers["yelp"]
    right, recalls = tweets.gold == tweets.sentiment, _recalls(tweets)
    sentences = {f"sentences, {name}": mean(_recalls(answers[name])) for name in _SENTENCES}
    pleased, displeased = (reviews.emotion[reviews.gold == s] for s in ("positive", "negative"))
    shares = {
        "sentiment macro-recall": mean(recalls),
        "sentiment recall, best less worst class": np.ptp(recalls),
        "sentiment accuracy": right.mean(),
        "sentiment calibration error": calibration_error(tweets.confidence, right),
        "sentences": mean(sentences.values()),
        **sentences,
        "reviews": mean(_recalls(reviews)),
        "positive reviews called sarcastic": (pleased == "sarcasm").mean(),
        "negative reviews called sad": (displeased == "sadness").mean(),
        "emotion, tweets": _emotion_f1(answers["crowdflower"]),
        "emotion, Reddit": _emotion_f1(answers["goemotions"]),
        "affect in tweets": _emotion_f1(answers["ait_emotions"]),
    }
    for corpus in ("ghosh", "isarcasm"):
        called, sarcastic = answers[corpus].emotion == "sarcasm", answers[corpus].gold == "sarcasm"
        shares[f"sarcasm F1, {corpus}"] = _f1(sarcastic, called)
        shares[f"sarcasm false alarms, {corpus}"] = called[~sarcastic].mean()
    return {name: 100 * float(share) for name, share in shares.items()}


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """The figures of every corpus. A post that is taken for another language counts as neutral."""
    answers = {}
    for corpus, rows in scored_rows(split).items():
        found = [
            (row.label, doc._.sentiment, max(doc._.sentiment_scores.values()), doc._.emotion)
            if doc._.sentiment
            else (row.label, "neutral", 1.0, "neutral")
            for doc, row in nlp.pipe(((row.text, row) for row in rows), as_tuples=True)
        ]
        answers[corpus] = Answers(*map(np.array, zip(*found, strict=True)))
    return figures(answers)

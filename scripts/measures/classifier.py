"""The classifier's figures: sentiment, emotion, sarcasm and calibration."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import f1_score, recall_score
from spacy.language import Language

from scripts import corpora
from scripts.corpora import Row, Split

_EMOTIONS = {
    "crowdflower": {label: label for label in ("happiness", "love", "sadness", "hate", "neutral")}
    | {"anger": "hate"},
    "goemotions": {label: label for label in ("love", "sadness", "anger", "neutral")}
    | {"joy": "happiness", "disgust": "hate"},
}


def scored_rows(split: Split) -> dict[str, list[Row]]:
    """The rows that the figures count, with their labels in our names."""
    rows = {name: corpora.read(name, split) for name in ("semeval2017_a", "ghosh", "isarcasm")}
    for name, ours in _EMOTIONS.items():
        rows[name] = [
            Row(row.text, ours[row.label]) for row in corpora.read(name, split) if row.label in ours
        ]
    return rows


def calibration_error(confidence: NDArray[np.floating], right: NDArray[np.bool_]) -> float:
    """The expected calibration error of the best label, over ten bins of equal width."""
    bins = np.minimum(confidence * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(bins))


def figures(corpus: str, gold: Sequence[str], answers: Mapping[str, NDArray]) -> dict[str, float]:
    """One corpus's figures, from each post's `sentiment`, its `confidence` and its `emotion`."""
    truth = np.array(gold)
    if corpus == "semeval2017_a":
        right = truth == answers["sentiment"]
        recalls = recall_score(truth, answers["sentiment"], average=None)
        shares = {
            "sentiment macro-recall": recalls.mean(),
            "sentiment recall, best less worst class": np.ptp(recalls),
            "sentiment accuracy": right.mean(),
            "sentiment calibration error": calibration_error(answers["confidence"], right),
        }
    elif corpus in _EMOTIONS:
        emotions = answers["emotion"]
        if corpus == "crowdflower":
            emotions = np.where(emotions == "anger", "hate", emotions)
        name = "emotion, tweets" if corpus == "crowdflower" else "emotion, Reddit"
        shares = {name: f1_score(truth, emotions, labels=np.unique(truth), average="macro")}
    else:
        called, sarcastic = answers["emotion"] == "sarcasm", truth == "sarcasm"
        shares = {
            f"sarcasm F1, {corpus}": f1_score(sarcastic, called),
            f"sarcasm false alarms, {corpus}": called[~sarcastic].mean(),
        }
    return {name: 100 * float(share) for name, share in shares.items()}


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """The figures of every corpus."""
    results: dict[str, float] = {}
    for corpus, rows in scored_rows(split).items():
        found = [
            (doc._.sentiment, max(doc._.sentiment_scores.values()), doc._.emotion)
            for doc in nlp.pipe(row.text for row in rows)
        ]
        columns = map(np.array, zip(*found, strict=True))
        answers = dict(zip(("sentiment", "confidence", "emotion"), columns, strict=True))
        results |= figures(corpus, [row.label for row in rows], answers)
    return results

"""The head for a post or a sentence: one softmax over the ways in which it can be read.

A reading is a sentiment together with an emotion that fits it, so the two tasks share their
probability and a corpus that labels one of them says which readings are left.
"""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from spacy_appraisal.model.batches import Floats

READINGS = (
    {"sentiment": "positive", "emotion": "happiness"},
    {"sentiment": "positive", "emotion": "love"},
    {"sentiment": "negative", "emotion": "sadness"},
    {"sentiment": "negative", "emotion": "anger"},
    {"sentiment": "negative", "emotion": "hate"},
    {"sentiment": "negative", "emotion": "sarcasm"},
    {"sentiment": "neutral", "emotion": "neutral"},
    # An opinion can be stated without feeling; a feeling is never neutral.
    {"sentiment": "positive", "emotion": "neutral"},
    {"sentiment": "negative", "emotion": "neutral"},
)
LABELS = {task: tuple(dict.fromkeys(r[task] for r in READINGS)) for task in READINGS[0]}
"""Each task's labels, in the order of its scores."""

_MEMBERS = {
    task: np.array([[r[task] == label for label in labels] for r in READINGS], np.float32)
    for task, labels in LABELS.items()
}
_SARCASM = LABELS["emotion"].index("sarcasm")
_IS_SARCASM = _MEMBERS["emotion"][:, _SARCASM] > 0
_FITTING = _MEMBERS["sentiment"].T @ _MEMBERS["emotion"] > 0
_ONLY = np.eye(len(LABELS["sentiment"]), dtype=bool)


def allowed(labels: Mapping[str, Collection[str]]) -> list[bool]:
    """Which readings have one of the given labels in every task that is given."""
    return [all(reading[task] in labels[task] for task in labels) for reading in READINGS]


def softmax(logits: Floats) -> Floats:
    """Probabilities along the last axis."""
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return raised / raised.sum(-1, keepdims=True)


def given(probabilities: Floats, possible: NDArray[np.bool_]) -> Floats:
    """The readings' probabilities once it is known that a possible one is right."""
    kept = (probabilities + 1e-8) * possible
    return kept / kept.sum(1, keepdims=True)


def scores(probabilities: Floats) -> dict[str, Floats]:
    """For each task, its labels' probabilities. Their best labels never contradict.

    Sarcasm is decided first, and must outweigh all sincere readings together. Where it does not,
    those readings alone choose the sentiment, so that a suspicion never turns praise into a
    complaint. The emotion is then the best one that fits.
    """
    emotions = probabilities @ _MEMBERS["emotion"]
    sarcastic = emotions[:, _SARCASM] > 0.5
    counted = sarcastic[:, None] == _IS_SARCASM
    chosen = ((probabilities * counted) @ _MEMBERS["sentiment"]).argmax(1)
    fitting = _FITTING[chosen]
    fitting[:, _SARCASM] = sarcastic
    return {
        "sentiment": _led_by(probabilities @ _MEMBERS["sentiment"], _ONLY[chosen]),
        "emotion": _led_by(emotions, fitting),
    }


def _led_by(shares: Floats, possible: NDArray[np.bool_]) -> Floats:
    """The shares, with any label that is ruled out lowered to just under the best possible one."""
    ceiling = 0.99 * (shares * possible).max(1, keepdims=True)
    lowered = np.where(possible, shares, np.minimum(shares, ceiling))
    return lowered / lowered.sum(1, keepdims=True)

"""The head for a post or a sentence: one softmax over the ways in which it can be read.

A reading is a sentiment together with an emotion that fits it, so the two tasks share their
probability and a corpus that labels one of them says which readings are left.
"""

from collections.abc import Collection, Mapping
from typing import Any, Final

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

_SENTIMENTS: Final = LABELS["sentiment"]
_EMOTIONS: Final = LABELS["emotion"]
_SENTIMENT_OF: Final = [_SENTIMENTS.index(reading["sentiment"]) for reading in READINGS]
_EMOTION_OF: Final = [_EMOTIONS.index(reading["emotion"]) for reading in READINGS]
_NEGATIVE: Final = _SENTIMENTS.index("negative")
_SARCASM: Final = _EMOTIONS.index("sarcasm")
_ANY_SENTIMENT: Final = tuple(range(len(_SENTIMENTS)))
_SINCERE_EMOTIONS: Final = [
    tuple(
        emotion
        for emotion, owner in zip(_EMOTION_OF, _SENTIMENT_OF, strict=True)
        if owner == sentiment and emotion != _SARCASM
    )
    for sentiment in _ANY_SENTIMENT
]


def allowed(labels: Mapping[str, Collection[str]]) -> list[bool]:
    """Which readings have one of the given labels in every task that is given."""
    return [all(reading[task] in labels[task] for task in labels) for reading in READINGS]


def softmax(logits: Floats) -> Floats:
    """Probabilities along the last axis."""
    raised: Any = np.exp(logits - np.maximum.reduce(logits, -1, keepdims=True))
    return raised / np.add.reduce(raised, -1, keepdims=True)


def given(probabilities: Floats, possible: NDArray[np.bool_]) -> Floats:
    """The readings' probabilities once it is known that a possible one is right."""
    kept = (probabilities + 1e-8) * possible
    return kept / kept.sum(1, keepdims=True)


class Outlook:
    """What the probabilities of one text's readings come to. Its two labels never contradict.

    Sarcasm is decided first, and must outweigh all sincere readings together. Where it does not,
    those readings alone choose the sentiment, so that a suspicion never turns praise into a
    complaint. The emotion is then the best one that fits.
    """

    def __init__(self, probabilities: list[float]) -> None:
        sentiments, emotions = [0.0] * len(_SENTIMENTS), [0.0] * len(_EMOTIONS)
        for reading, probability in enumerate(probabilities):
            sentiments[_SENTIMENT_OF[reading]] += probability
            emotions[_EMOTION_OF[reading]] += probability
        self._sentiments, self._emotions = sentiments, emotions
        if emotions[_SARCASM] > 0.5:
            self._sentiment, self._emotion = _NEGATIVE, _SARCASM
        else:
            sincere = sentiments.copy()
            sincere[_NEGATIVE] -= emotions[_SARCASM]
            self._sentiment = _best(sincere, _ANY_SENTIMENT)
            self._emotion = _best(emotions, _SINCERE_EMOTIONS[self._sentiment])

    @property
    def sentiment(self) -> str:
        return _SENTIMENTS[self._sentiment]

    @property
    def emotion(self) -> str:
        return _EMOTIONS[self._emotion]

    def scores(self) -> dict[str, dict[str, float]]:
        """For each task, its labels' probabilities, of which the chosen label's is the highest."""
        return {
            "sentiment": _led_by(self._sentiment, self._sentiments, _SENTIMENTS),
            "emotion": _led_by(self._emotion, self._emotions, _EMOTIONS),
        }


def _best(shares: list[float], possible: tuple[int, ...]) -> int:
    best = possible[0]
    for label in possible:
        if shares[label] > shares[best]:
            best = label
    return best


def _led_by(chosen: int, shares: list[float], labels: tuple[str, ...]) -> dict[str, float]:
    """The shares, with any other label lowered to just under the chosen one."""
    ceiling = 0.99 * shares[chosen]
    lowered = [share if share < ceiling else ceiling for share in shares]
    lowered[chosen] = shares[chosen]
    total: float = sum(lowered)
    return {label: lowered[index] / total for index, label in enumerate(labels)}

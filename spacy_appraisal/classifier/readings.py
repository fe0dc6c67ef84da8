"""The network's outputs: a softmax over the ways in which a post can be read.

A reading is a sentiment together with an emotion that fits it, so the two tasks share their
probability and a corpus that labels one of them says which readings are left.
"""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

PACKAGED = (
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


class Head:
    """One softmax. Each of its readings has a label for each of its tasks."""

    def __init__(self, readings: Sequence[Mapping[str, str]]) -> None:
        self.readings = [dict(reading) for reading in readings]
        self.labels = {
            task: list(dict.fromkeys(reading[task] for reading in readings)) for task in readings[0]
        }
        self._members = {
            task: np.array([[r[task] == label for label in labels] for r in readings], np.float32)
            for task, labels in self.labels.items()
        }

    def allowed(self, labels: Mapping[str, Collection[str]]) -> list[bool]:
        """Which readings have one of the given labels in every task that is given."""
        return [
            all(label in labels[task] for task, label in reading.items() if task in labels)
            for reading in self.readings
        ]

    def scores(self, probabilities: Floats) -> dict[str, Floats]:
        """For each task, its labels' probabilities. Their best labels never contradict."""
        scores = {task: probabilities @ members for task, members in self._members.items()}
        return self._settled(probabilities, scores) if len(scores) > 1 else scores

    def _settled(self, probabilities: Floats, scores: dict[str, Floats]) -> dict[str, Floats]:
        """Decide on sarcasm first, then on the sentiment, then among the emotions that fit.

        Sarcasm must outweigh all sincere readings together. Where it does not, those readings
        alone choose the sentiment, so that a suspicion never turns praise into a complaint.
        """
        sarcasm = self.labels["emotion"].index("sarcasm")
        sarcastic = scores["emotion"][:, [sarcasm]] > 0.5
        counted = self._members["emotion"][:, sarcasm] == sarcastic
        chosen = ((probabilities * counted) @ self._members["sentiment"]).argmax(1)
        fitting = (self._members["sentiment"].T @ self._members["emotion"])[chosen] > 0
        fitting[:, [sarcasm]] = sarcastic
        return {
            "sentiment": _led_by(scores["sentiment"], np.eye(3, dtype=bool)[chosen]),
            "emotion": _led_by(scores["emotion"], fitting),
        }


def _led_by(scores: Floats, possible: NDArray[np.bool_]) -> Floats:
    """The scores, with any label that is ruled out lowered to just under the best possible one."""
    ceiling = 0.99 * (scores * possible).max(1, keepdims=True)
    lowered = np.where(possible, scores, np.minimum(scores, ceiling))
    return lowered / lowered.sum(1, keepdims=True)


def given(probabilities: Floats, allowed: NDArray[np.bool_]) -> Floats:
    """The readings' probabilities once it is known that an allowed one is right."""
    kept = (probabilities + 1e-8) * allowed
    return kept / kept.sum(1, keepdims=True)

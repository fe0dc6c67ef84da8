"""Set the student's biases and temperature on the development splits."""

from collections.abc import Mapping

import numpy as np
from scipy.special import softmax
from spacy.language import Language

from scripts.classifier.examples import HEAD, encoded
from scripts.classifier.supervision import Lesson
from scripts.measures.classifier import figures, scored_rows
from spacy_appraisal.classifier.encoding import Batch
from spacy_appraisal.classifier.network import Network
from spacy_appraisal.classifier.readings import PACKAGED, Floats

Development = dict[str, tuple[Batch, list[str]]]
"""For each corpus, its posts and their labels."""

_WEIGHTS = {
    "sentiment macro-recall": 3.0,
    # With equal recalls, accuracy does not depend on how the classes are mixed in a user's data.
    "sentiment recall, best less worst class": -0.6,
    "sentiment calibration error": -0.5,
    "emotion, tweets": 1.0,
    "emotion, Reddit": 0.7,
    "sarcasm F1, ghosh": 0.4,
    "sarcasm F1, isarcasm": 0.25,
}
_MOST_FALSE_ALARMS = 10.0
# A setting has to earn its distance from zero, or it would fit the development data's noise.
_COST_OF_A_SHIFT = 0.5


def development_set(nlp: Language, vocabulary: Mapping[str, int]) -> Development:
    """The development rows that the figures count."""
    development = {}
    for corpus, rows in scored_rows("dev").items():
        examples = encoded(nlp, vocabulary, [(corpus, Lesson(row.text)) for row in rows])
        development[corpus] = examples.take(np.arange(len(rows))), [row.label for row in rows]
    return development


def figures_of(readings: Mapping[str, Floats], development: Development) -> dict[str, float]:
    """The figures, given the readings' probabilities for each corpus."""
    results: dict[str, float] = {}
    for corpus, (_, gold) in development.items():
        scores = HEAD.scores(readings[corpus])
        answers = {task: np.array(HEAD.labels[task])[p.argmax(1)] for task, p in scores.items()}
        results |= figures(corpus, gold, answers | {"confidence": scores["sentiment"].max(1)})
    return results


def calibrate(network: Network, development: Development) -> dict[str, float]:
    """Search one setting at a time, fold the best into the output layer, and give its figures."""
    logits = {corpus: network.model.predict(batch) for corpus, (batch, _) in development.items()}

    def outcome(settings: Floats) -> dict[str, float]:
        scale, shifts = np.exp(settings[-1] / 3), settings[:-1]
        readings = {name: softmax(scale * each + shifts, axis=1) for name, each in logits.items()}
        return figures_of(readings, development)

    def merit(settings: Floats) -> float:
        found = outcome(settings)
        excess = max(0.0, found["sarcasm false alarms, isarcasm"] - _MOST_FALSE_ALARMS)
        cost = excess + _COST_OF_A_SHIFT * float(np.square(settings).sum())
        return sum(weight * found[name] for name, weight in _WEIGHTS.items()) - cost

    sentiments = [
        HEAD.allowed({"sentiment": [label]}) + [False] for label in ("positive", "negative")
    ]
    directions = np.vstack([sentiments, np.eye(len(PACKAGED) + 1)], dtype=np.float32)
    best = np.zeros(len(PACKAGED) + 1, np.float32)
    best_merit = merit(best)
    for step in (0.4, 0.3, 0.2, 0.1):
        for change in np.vstack([directions, -directions]) * step:
            if (trial := merit(best + change)) > best_merit:
                best, best_merit = best + change, trial
    scale, output = np.exp(best[-1] / 3), network.output
    output.set_param("W", scale * output.get_param("W"))
    output.set_param("b", scale * output.get_param("b") + best[:-1])
    return outcome(best)

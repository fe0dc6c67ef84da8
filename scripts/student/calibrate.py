"""Set the student's biases and temperature on the development splits."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import typer
from spacy.language import Language
from thinc.api import Model

import spacy_appraisal
from scripts.measures import classifier, targets
from spacy_appraisal.core import storage
from spacy_appraisal.core.stage import Stage
from spacy_appraisal.model import readings, weights
from spacy_appraisal.model.batches import OUTSIDE, TOWARDS, WORD_LOGITS, Floats
from spacy_appraisal.model.learned import LearnedStage
from spacy_appraisal.targets.post import post_of
from spacy_appraisal.targets.reading import believed

_OF_POSTS = {
    "sentiment macro-recall": 3.0,
    # With equal recalls, accuracy does not depend on how the classes are mixed in a user's data.
    "sentiment recall, best less worst class": -0.25,
    "sentiment calibration error": -0.3,
    "sentences": 1.5,
    "reviews": 0.5,
    "positive reviews called sarcastic": -2.0,
    "emotion, tweets": 0.7,
    "emotion, Reddit": 0.7,
    "affect in tweets": 0.5,
    "sarcasm F1, ghosh": 0.2,
    "sarcasm F1, isarcasm": 0.3,
}
_OF_WORDS = {"target spans": 1.5, "towards": 1.0, "opposed": 0.5, "topic sentiment": 0.7}
_MOST_FALSE_ALARMS = 8.0
# A setting has to earn its distance from zero, or it would fit the development data's noise.
_COST_OF_A_SHIFT = 0.5


def _search(merit: Callable[[Floats], float], directions: Floats, steps: list[float]) -> Floats:
    """Move along one direction at a time, as long as that gains."""
    best = np.zeros(directions.shape[1], np.float32)
    best_merit = merit(best)
    for step in steps:
        for direction in directions:
            for trial in (best + step * direction, best - step * direction):
                found = merit(trial) - _COST_OF_A_SHIFT * float(trial @ trial)
                if found > best_merit:
                    best, best_merit = trial, found
                    break
    return best


def _weighted(figures: Mapping[str, float], worth: Mapping[str, float]) -> float:
    return sum(weight * figures[name] for name, weight in worth.items())


def use_network(nlp: Language, network: Model) -> None:
    """Give every learned component of a pipeline these weights."""
    state = weights.get_state(network)
    for _, component in nlp.pipeline:
        if isinstance(component, LearnedStage):
            component.replace_model(weights.from_state(state))


def _calibrate_posts(nlp: Language, network: Model) -> None:
    logits, gold = {}, {}
    for corpus, rows in classifier.scored_rows("dev").items():
        batches = Stage.batches(nlp.pipe(row.text for row in rows))
        found = [believed(network, list(map(post_of, docs))).posts for docs in batches]
        logits[corpus] = np.log(np.vstack(found) + 1e-12)
        gold[corpus] = np.array([row.label for row in rows])

    def answers(corpus: str, settings: Floats) -> classifier.Answers:
        shifted = readings.softmax(np.exp(settings[-1] / 3) * logits[corpus] + settings[:-1])
        outlooks = list(map(readings.Outlook, shifted.tolist()))
        rows = [(o.sentiment, o.scores()["sentiment"][o.sentiment], o.emotion) for o in outlooks]
        return classifier.Answers(gold[corpus], *map(np.array, zip(*rows, strict=True)))

    def merit(settings: Floats) -> float:
        figures = classifier.figures({corpus: answers(corpus, settings) for corpus in gold})
        excess = max(0.0, figures["sarcasm false alarms, isarcasm"] - _MOST_FALSE_ALARMS)
        return _weighted(figures, _OF_POSTS) - excess

    polar = [[*readings.allowed({"sentiment": [s]}), False] for s in ("positive", "negative")]
    directions = np.vstack([polar, np.eye(len(readings.READINGS) + 1)], dtype=np.float32)
    best = _search(merit, directions, [0.4, 0.4, 0.3, 0.2, 0.1])
    print("posts:", best.round(2))
    layer: Any = network.get_ref("opinions").get_ref("readings")
    scale = np.exp(best[-1] / 3)
    layer.set_param("W", scale * layer.get_param("W"))
    layer.set_param("b", scale * layer.get_param("b") + best[:-1])


def _calibrate_words(nlp: Language, network: Model) -> None:
    layer: Any = network.get_ref("opinions").get_ref("words")
    biases = layer.get_param("b")

    def merit(shifts: Floats) -> float:
        layer.set_param("b", biases + shifts)
        use_network(nlp, network)
        return _weighted(targets.marked_figures(nlp, "dev"), _OF_WORDS)

    columns = [OUTSIDE, TOWARDS.start + 1, TOWARDS.start + 2]
    best = _search(merit, np.eye(WORD_LOGITS, dtype=np.float32)[columns], [0.35, 0.2])
    print("words:", best.round(2))
    layer.set_param("b", biases + best)


def main(student: Path, output: Path = weights.PACKAGED) -> None:
    """Fold the best settings into the last layers of STUDENT, and write it to OUTPUT."""
    network = weights.from_state(storage.read_state(student))
    nlp = spacy_appraisal.load(exclude=["pattern_resemblance", "emotion_classifier"])
    use_network(nlp, network)
    weights.unshare(network)
    _calibrate_posts(nlp, network)
    _calibrate_words(nlp, network)
    output.write_bytes(storage.pack(weights.get_state(network)))


if __name__ == "__main__":
    typer.run(main)

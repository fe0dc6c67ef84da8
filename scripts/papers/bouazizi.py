"""Bouazizi and Ohtsuki's experiments, on public corpora."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language

import spacy_appraisal
from scripts.corpora import Row
from scripts.papers import default_model, models
from scripts.papers.emotion_corpora import CROWDFLOWER_CLASSES, crowdflower, stand_in
from scripts.papers.outcome import Labels, Outcome
from scripts.papers.published import EMOTIONS, SENTIMENTS
from spacy_appraisal.features import feature_matrix
from spacy_appraisal.patterns.component import PatternResemblance
from spacy_appraisal.patterns.resemblance import Tally, cross_fit, fit
from spacy_appraisal.patterns.vectors import Vector

TOP_K = (1, 2, 3, 5, 10, 20, 50)

_POLAR = {
    **dict.fromkeys(["happiness", "love"], "positive"),
    **dict.fromkeys(["sadness", "anger", "hate"], "negative"),
}


class Task(NamedTuple):
    """A way to group the emotions. The posts of an emotion that has no class are left out."""

    name: str
    classes: Sequence[str]
    class_of: Mapping[str, str]


_TASKS = {
    2: Task("sentiment", SENTIMENTS[:2], _POLAR),
    3: Task("sentiment", SENTIMENTS, _POLAR | {"neutral": "neutral"}),
    7: Task("emotion", EMOTIONS, {emotion: emotion for emotion in EMOTIONS}),
}
_CROWDFLOWER = _TASKS[7]._replace(classes=CROWDFLOWER_CLASSES)


@dataclass(frozen=True)
class EmotionResults:
    """What the experiments found.

    train_sizes: The stand-in's training posts of each class.
    patterns: How many patterns they give.
    by_classes: For two, three and seven classes, each model's outcome.
    without: Seven classes with one feature family left out.
    alone: Seven classes with one family.
    by_k: Seven classes with the pattern features alone, for each K.
    leaky: Seven classes with training features that are not cross-fitted.
    crowdflower: Each model's outcome on CrowdFlower's five classes.
    """

    train_sizes: Counter[str]
    patterns: int
    by_classes: dict[int, dict[str, Outcome]]
    without: dict[str, Outcome]
    alone: dict[str, Outcome]
    by_k: dict[int, Outcome]
    leaky: Outcome
    crowdflower: dict[str, Outcome]


class Experiment:
    """Training posts and then test posts, with their features computed once."""

    def __init__(self, train: Sequence[Row], test: Sequence[Row]) -> None:
        nlp, self.learner = models.paper_pipeline("bouazizi")
        component = cast(PatternResemblance, nlp.remove_pipe("pattern_resemblance")[1])
        self.settings = component.settings
        self.texts = np.array([row.text for row in (*train, *test)], dtype=object)
        self.emotions = [row.label for row in (*train, *test)]
        self.is_train = np.arange(len(self.texts)) < len(train)
        docs = list(nlp.pipe(self.texts))
        self.blocks = {
            family: feature_matrix(docs, family).values
            for family in self.learner.families
            if family != "pattern"
        }
        self._vectors: list[Vector] = [component.vector(doc) for doc in docs]
        mined = (self._vectors[: len(train)], self.emotions[: len(train)], self.settings)
        self.index = fit(*mined)
        parts = zip(cross_fit(*mined), self.index.tally(self._vectors[len(train) :]), strict=True)
        self._tally = Tally(*map(np.concatenate, parts))
        self.blocks["pattern"] = self.pattern_block(self.settings.top_k)

    def pattern_block(self, top_k: int) -> NDArray[np.float32]:
        """The pattern features, cross-fitted for the training posts."""
        features = self._tally.features(replace(self.settings, top_k=top_k))
        return features.reshape(len(features), -1)

    def leaky_pattern_block(self) -> NDArray[np.float32]:
        """The pattern features with every training post matched against its own patterns."""
        features = self.index.tally(self._vectors).features(self.settings)
        return features.reshape(len(features), -1)

    def forest(self, task: Task, blocks: Mapping[str, NDArray[np.float32]]) -> Outcome:
        """The outcome of the config's model on some feature families."""
        labels, train, test = self._split(task)
        values = np.hstack(list(blocks.values()))
        answers = models.paper_model(self.learner, values[train], labels[train], values[test])
        return Outcome(labels[test], answers, task.classes)

    def paper_outcomes(self, task: Task) -> dict[str, Outcome]:
        """The outcomes of the majority class and of the paper's config."""
        labels, train, test = self._split(task)
        majority = models.majority(labels[train], len(labels[test]))
        return {
            "majority": Outcome(labels[test], majority, task.classes),
            "config": self.forest(task, self.blocks),
        }

    def pipeline_outcome(self, task: Task, nlp: Language) -> Outcome:
        """The outcome of a pipeline that is already trained."""
        labels, _, test = self._split(task)
        answers = default_model.answers(nlp, self.texts[test].tolist(), task.name, task.classes)
        return Outcome(labels[test], answers, task.classes)

    def _split(self, task: Task) -> tuple[Labels, NDArray[np.bool_], NDArray[np.bool_]]:
        labels = np.array([task.class_of.get(emotion, "") for emotion in self.emotions])
        return labels, (labels != "") & self.is_train, (labels != "") & ~self.is_train


def run() -> EmotionResults:
    """Train on the training splits and test on the test splits."""
    five = Experiment(crowdflower("train"), crowdflower("test")).paper_outcomes(_CROWDFLOWER)
    train = stand_in("train")
    seven = Experiment(train, stand_in("test"))
    task, blocks = _TASKS[7], seven.blocks
    pipelines = {"packaged": spacy_appraisal.load(), "fine_tuned": _fine_tuned(train)}
    return EmotionResults(
        train_sizes=Counter(row.label for row in train),
        patterns=len(seven.index.patterns),
        by_classes={
            count: seven.paper_outcomes(grouping)
            | {name: seven.pipeline_outcome(grouping, nlp) for name, nlp in pipelines.items()}
            for count, grouping in _TASKS.items()
        },
        without={
            family: seven.forest(task, {f: block for f, block in blocks.items() if f != family})
            for family in blocks
        },
        alone={family: seven.forest(task, {family: block}) for family, block in blocks.items()},
        by_k={k: seven.forest(task, {"pattern": seven.pattern_block(k)}) for k in TOP_K},
        leaky=seven.forest(task, blocks | {"pattern": seven.leaky_pattern_block()}),
        crowdflower=five,
    )


def _fine_tuned(train: Sequence[Row]) -> Language:
    """The default model, trained on the posts' emotions and on the sentiments that they give."""
    golds = [
        {
            task.name: task.class_of[row.label]
            for task in _TASKS.values()
            if row.label in task.class_of
        }
        for row in train
    ]
    return default_model.fine_tune([row.text for row in train], golds)

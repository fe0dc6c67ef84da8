"""The `emotion_classifier` component."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from spacy_appraisal.classifier import extensions
from spacy_appraisal.classifier.adaptation import add_recurring_words
from spacy_appraisal.classifier.blending import Blend
from spacy_appraisal.classifier.learner import Learner
from spacy_appraisal.classifier.own_labels import OwnLabels
from spacy_appraisal.classifier.verdicts import (
    COMPONENT,
    Verdict,
    possible_readings,
    verdicts_of,
    write_verdict,
)
from spacy_appraisal.core.examples import Gold, gold_of
from spacy_appraisal.core.subject_vectors import SubjectVectors, packaged_vectors
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.model import readings, weights
from spacy_appraisal.model.batches import Floats
from spacy_appraisal.model.learned import LearnedStage, Scorer
from spacy_appraisal.targets import reading
from spacy_appraisal.targets.post import posts_of
from spacy_appraisal.targets.reading import Beliefs, believed


class EmotionClassifier(LearnedStage):
    """Gives a post and each of its sentences a sentiment and an emotion.

    It trains on Docs whose `cats` have keys such as `sentiment:positive`; a Doc may leave a task
    out. A task with any label that is not packaged gets a model of its own, `OwnLabels`.
    """

    factory = COMPONENT

    def __init__(self, nlp: Language, name: str, model: Model, scorer: Scorer | None) -> None:
        super().__init__(nlp, name, model, scorer)
        self.own_tasks: dict[str, OwnLabels] = {}
        self.blends: list[Blend] = []

    @cached_property
    def _vectors(self) -> SubjectVectors:
        """Those that its linear models read. A saved pipeline keeps them with the models."""
        return packaged_vectors()

    @property
    def learner(self) -> Learner | None:
        """The model, if it is one that is fitted in one go and not the network."""
        return self.model.attrs.get("learner")

    @property
    def requires(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.learner.requires if self.learner else ("appraisal_tagger",)

    @property
    def tasks(self) -> Mapping[str, Sequence[str]]:
        """Each task's labels."""
        own = {task: model.labels for task, model in self.own_tasks.items()}
        return self.learner.labels if self.learner else {**readings.LABELS, **own}

    @property
    def labels(self) -> tuple[str, ...]:
        """The keys that it gives `doc.cats`."""
        return tuple(f"{task}:{label}" for task, labels in self.tasks.items() for label in labels)

    def register_extensions(self) -> None:
        extensions.register()

    def predict(self, docs: Sequence[Doc]) -> list[Verdict]:
        """Each Doc's record."""
        if self.learner:
            return [Verdict(scores, b"") for scores in self.learner.predict(docs)]
        posts = posts_of(docs)
        beliefs = believed(self.model, posts)
        for blend in self.blends:
            beliefs = beliefs._replace(posts=blend.applied(docs, beliefs.posts))
        verdicts = verdicts_of(posts, beliefs)
        summaries = self._summaries(docs) if self.own_tasks else None
        for task, model in self.own_tasks.items():
            rows = model.probabilities(docs, summaries).tolist()
            for verdict, row in zip(verdicts, rows, strict=True):
                verdict.scores[task] = dict(zip(model.labels, row, strict=True))
        return verdicts

    def _summaries(self, docs: Sequence[Doc]) -> Floats:
        """From the network before training, so that later steps leave the own tasks alone."""
        return believed(self.before_training, posts_of(docs)).summaries

    def set_annotations(self, docs: Sequence[Doc], verdicts: Sequence[Verdict]) -> None:
        """Keep each record on its Doc, and in `doc.cats`."""
        for doc, verdict in zip(docs, verdicts, strict=True):
            write_verdict(doc, verdict)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Prepare the model for the examples' labels.

        The one blank example of a bare `nlp.initialize()` leaves the model as it is.
        """
        super().initialize(get_examples, nlp=nlp)
        examples = list(get_examples())
        labelled = [example for example in examples if gold_of(example.reference)]
        if not labelled:
            others = (eg.reference.spans or eg.reference.has_annotation("TAG") for eg in examples)
            if len(examples) > 1 and not any(others):
                raise AppraisalError(
                    f"No training example has a label for {self.name}. Its doc.cats need keys "
                    "such as 'sentiment:positive', which `spacy-appraisal convert` writes."
                )
            return
        docs = self.annotated([example.predicted for example in labelled], again=True)
        golds = [gold_of(example.reference) for example in labelled]
        if self.learner:
            self.learner.initialize(docs, golds)
            return
        self._fit_linear_models(docs, golds)
        if taught := [example.predicted for example in labelled if self.has_gold(example)]:
            self.start_training()
            add_recurring_words(self.model, taught)

    def _fit_linear_models(self, docs: Sequence[Doc], golds: Sequence[Gold]) -> None:
        for task in sorted({task for gold in golds for task in gold}):
            pairs = [(d, gold[task]) for d, gold in zip(docs, golds, strict=True) if task in gold]
            self.blends = [blend for blend in self.blends if blend.task != task]
            posts, labels = [doc for doc, _ in pairs], [label for _, label in pairs]
            if set(labels) <= set(readings.LABELS.get(task, ())) and task not in self.own_tasks:
                if blend := Blend.fit(self._vectors, task, posts, labels):
                    self.blends.append(blend)
                continue
            if len(set(labels)) < 2:
                raise AppraisalError(
                    f"{task} needs at least two labels, and has only {labels[0]!r}."
                )
            summaries = np.vstack([self._summaries(batch) for batch in self.batches(posts)])
            self.own_tasks[task] = OwnLabels.fit(self._vectors, posts, labels, summaries)

    def has_gold(self, example: Example) -> bool:
        return not self.learner and bool(self._network_labels(example))

    def _network_labels(self, example: Example) -> Gold:
        gold, tasks = gold_of(example.reference), self.tasks
        for task, label in gold.items():
            if label not in tasks.get(task, ()):
                raise AppraisalError(
                    f"{self.name} has no label {task}:{label}. Call nlp.initialize with the "
                    "training examples first; under `spacy train`, max_epochs must not be -1."
                )
        return {task: label for task, label in gold.items() if task not in self.own_tasks}

    def begin_update(self, docs: Sequence[Doc]) -> tuple[Beliefs, Callable[[Beliefs], None]]:
        return reading.begin_update(self.model, posts_of(docs))

    def get_loss(self, examples: Iterable[Example], beliefs: Beliefs) -> tuple[float, Beliefs]:
        """Move each post to what the network believed before training, given the gold labels.

        So whatever the labels leave open stays as it was: a file of sentiments does not shift
        anger against sadness.
        """
        examples = list(examples)
        before = believed(self.before_training, posts_of([eg.predicted for eg in examples]))
        possible = np.array([possible_readings(self._network_labels(eg)) for eg in examples])
        errors = beliefs.posts - readings.given(before.posts, possible)
        gradients = Beliefs(*map(np.zeros_like, beliefs))._replace(posts=errors)
        return float(np.square(errors).sum()), gradients

    def get_state(self) -> Any:
        if self.learner:
            return self.learner.get_state()
        keep_earlier = self.own_tasks and self.before_training is not self.model
        return {
            "network": weights.get_state(self.model),
            "own_tasks": {task: model.get_state() for task, model in self.own_tasks.items()},
            "blends": [blend.get_state() for blend in self.blends],
            "vectors": self._vectors.state if self.own_tasks or self.blends else None,
            "before_training": weights.get_state(self.before_training) if keep_earlier else None,
        }

    def set_state(self, state: Any) -> None:
        self.own_tasks, self.blends = {}, []
        if state and "format 1 network" in state:
            from spacy_appraisal.migrations.network import Format1Network

            self.replace_model(Format1Network().as_model())
        if self.learner and not (state and "network" in state):
            self.learner.set_state(state)
            return
        earlier = state["before_training"] and weights.from_state(state["before_training"])
        self.replace_model(weights.from_state(state["network"]), earlier)
        if state["vectors"]:
            self._vectors = vectors = SubjectVectors(state["vectors"])
            own = state["own_tasks"].items()
            self.own_tasks = {task: OwnLabels.from_state(vectors, saved) for task, saved in own}
            self.blends = [Blend.from_state(vectors, saved) for saved in state["blends"]]

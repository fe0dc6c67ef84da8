"""The models of `emotion_classifier` that are fitted in one go, such as the papers'."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from spacy.tokens import Doc
from thinc.api import Model

from spacy_appraisal.core.examples import Gold

Scores = dict[str, dict[str, float]]
"""For each task, the probability of each label."""


class Learner(ABC):
    """A model over Docs that the earlier components have annotated."""

    requires: tuple[str, ...]
    """The components whose results it reads."""

    @property
    @abstractmethod
    def labels(self) -> Mapping[str, Sequence[str]]:
        """Each task's labels."""

    @abstractmethod
    def initialize(self, docs: Sequence[Doc], golds: Sequence[Gold]) -> None:
        """Fit the model."""

    @abstractmethod
    def predict(self, docs: Sequence[Doc]) -> list[Scores]:
        """The scores of each Doc."""

    @abstractmethod
    def get_state(self) -> Any:
        """The fitted model as msgpack values and arrays."""

    @abstractmethod
    def set_state(self, state: Any) -> None:
        """Take over a result of `get_state`."""

    def as_model(self) -> Model:
        """A thinc model from Docs to their scores, as spaCy expects of an architecture."""
        return Model("fitted", _forward, attrs={"learner": self})


def _forward(model: Model, docs: Sequence[Doc], is_train: bool) -> tuple[list[Scores], Callable]:
    return model.attrs["learner"].predict(docs), lambda gradient: []


def best(scores: Mapping[str, float]) -> str:
    """The most probable label."""
    return max(scores, key=scores.__getitem__)

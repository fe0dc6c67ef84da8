"""What `emotion_classifier` asks of the model that its config names."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from spacy.tokens import Doc
from thinc.api import Optimizer

from spacy_appraisal.core.examples import Gold

Scores = dict[str, dict[str, float]]
"""For each task, the probability of each label."""


class Learner(ABC):
    """A model over Docs that the earlier components have annotated."""

    requires: tuple[str, ...]
    """The components whose results it reads."""

    @abstractmethod
    def initialize(self, docs: Sequence[Doc], golds: Sequence[Gold]) -> None:
        """Take the labels from the training set. A model that fits in one go fits here."""

    def update(self, docs: Sequence[Doc], golds: Sequence[Gold], drop: float) -> float:
        """Gather one batch's gradients and return its loss, if the model learns in steps."""
        return 0.0

    def finish_update(self, optimizer: Optimizer) -> None:
        """Apply the gathered gradients, if the model learns in steps."""
        return None

    @abstractmethod
    def predict(self, docs: Sequence[Doc]) -> list[Scores]:
        """The scores of each Doc."""

    @abstractmethod
    def get_state(self) -> Any:
        """The fitted model as msgpack values and arrays."""

    @abstractmethod
    def set_state(self, state: Any) -> None:
        """Take over a result of `get_state`."""


def best(scores: Mapping[str, float]) -> str:
    """The most probable label."""
    return max(scores, key=scores.__getitem__)

"""The thinc network behind `emotion_classifier`: predicting and fine-tuning."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from spacy.tokens import Doc
from thinc.api import Optimizer, set_dropout_rate

from spacy_appraisal.classifier.adaptation import adapted
from spacy_appraisal.classifier.encoding import encode
from spacy_appraisal.classifier.layers import update_rows
from spacy_appraisal.classifier.learner import Learner, Scores
from spacy_appraisal.classifier.network import Network
from spacy_appraisal.classifier.readings import Head, given
from spacy_appraisal.core.examples import Gold
from spacy_appraisal.core.storage import DATA, read_state
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.text.words import BREAK, words_of

WEIGHTS = DATA / "classifier.msgpack"

# Word rows take steps this many times the optimizer's learning rate.
_ROW_RATE = 20.0


class NetworkLearner(Learner):
    """Starts from the packaged weights, unless a saved pipeline hands it others."""

    requires = ("appraisal_tagger", "hybrid_target_matcher", "pattern_resemblance")

    @cached_property
    def network(self) -> Network:
        """The network that predicts and learns."""
        return Network.from_state(read_state(WEIGHTS))

    @cached_property
    def _before_training(self) -> Network:
        return Network.from_state(self.network.get_state())

    def predict(self, docs: Sequence[Doc]) -> list[Scores]:
        network = self.network
        batch = encode(docs, network.vocabulary)
        empty = [i for i, doc in enumerate(docs) if _is_empty(doc)]
        results: list[Scores] = [{} for _ in docs]
        for head, readings in zip(network.heads, network.predict(batch), strict=True):
            if empty and any(neutral := head.allowed(dict.fromkeys(head.labels, ["neutral"]))):
                readings[empty] = neutral
            for task, scores in head.scores(readings).items():
                for result, row in zip(results, scores.tolist(), strict=True):
                    result[task] = dict(zip(head.labels[task], row, strict=True))
        return results

    def initialize(self, docs: Sequence[Doc], golds: Sequence[Gold]) -> None:
        self._replace(adapted(self.network, docs, golds))

    def update(self, docs: Sequence[Doc], golds: Sequence[Gold], drop: float) -> float:
        """Move each head to what it believed before training, given the gold labels.

        So whatever a post's labels leave open stays as it was: a file of sentiments does not
        shift anger against sadness, and a file of new labels leaves the old tasks alone.
        """
        network = self.network
        batch = encode(docs, network.vocabulary, training=True)
        allowed = [_allowed(network.heads, gold) for gold in golds]
        targets = [
            given(believed, np.array([row[head] for row in allowed]))
            for head, believed in enumerate(self._before_training.predict(batch))
        ]
        set_dropout_rate(network.model, drop)
        logits, backprop = network.model.begin_update(batch)
        errors = np.hstack(network.softmax(logits, batch)) - np.hstack(targets)
        backprop(errors)
        return float(np.square(errors).sum())

    def finish_update(self, optimizer: Optimizer) -> None:
        self.network.model.finish_update(optimizer)
        update_rows(self.network.embed, _ROW_RATE * optimizer.learn_rate)

    def get_state(self) -> Any:
        return self.network.get_state()

    def set_state(self, state: Any) -> None:
        self._replace(Network.from_state(state))

    def _replace(self, network: Network) -> None:
        self.network = network
        vars(self).pop("_before_training", None)


def _is_empty(doc: Doc) -> bool:
    return all(kind == BREAK for kind in words_of(doc).kinds)


def _allowed(heads: Sequence[Head], gold: Gold) -> list[list[bool]]:
    """For each head, the readings that the gold labels of the tasks that it answers leave."""
    answering = {task: head for head in heads for task in head.labels}
    for task, label in gold.items():
        if task not in answering or label not in answering[task].labels[task]:
            raise AppraisalError(
                f"emotion_classifier has no label {task}:{label}. Call nlp.initialize with the "
                "training examples first; under `spacy train`, max_epochs must not be -1."
            )
    rows = []
    for head in heads:
        labels = {task: [label] for task, label in gold.items() if answering[task] is head}
        row = head.allowed(labels)
        if not any(row):
            # No reading has both labels, such as positive and sarcasm: the sentiment decides.
            row = head.allowed({"sentiment": labels["sentiment"]})
        rows.append(row)
    return rows

"""A model for one task with a user's own labels, such as the reason for a complaint."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from spacy_appraisal.core.subject_vectors import Floats, packaged_vectors, unit
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.text.words import words_of

NO_LABEL = "(no label)"
"""The label of the posts that fit none of a task's others."""

_COST = 10.0
_MAX_TERMS = 100_000
_EXTRA_WEIGHT = 0.5


@dataclass(frozen=True)
class _Features:
    """What the model reads of a post: its terms, its subject and the caller's extra values.

    terms: The column of each word's root and each pair of them.
    rarity: Each term's inverse document frequency.
    extra_mean: The mean of the extra values in training; empty if there were none.
    """

    terms: dict[str, int]
    rarity: Floats
    extra_mean: Floats

    def sparse(self, docs: Sequence[Doc]) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
        """The rows, columns and values of the posts' terms. Each row has a length of 1."""
        known = [[self.terms[term] for term in _terms(doc) if term in self.terms] for doc in docs]
        rows = np.repeat(np.arange(len(docs)), [len(columns) for columns in known])
        columns = np.fromiter(chain.from_iterable(known), np.intp)
        values = self.rarity[columns]
        lengths = np.sqrt(np.bincount(rows, values**2, len(docs))).astype(np.float32)
        return rows, columns, values / lengths[rows]

    def dense(self, docs: Sequence[Doc], extra: Floats | None) -> Floats:
        """A row for each post."""
        subjects = packaged_vectors().subjects(words_of(doc).forms for doc in docs)
        if not len(self.extra_mean):
            return subjects
        if extra is None or extra.shape != (len(docs), len(self.extra_mean)):
            raise ValueError(f"The model needs {len(self.extra_mean)} extra values for each post.")
        return np.hstack([subjects, _EXTRA_WEIGHT * unit(extra - self.extra_mean)])


def _terms(doc: Doc) -> dict[str, None]:
    roots = list(map(packaged_vectors().roots.__getitem__, words_of(doc).forms))
    return dict.fromkeys(chain(roots, map(" ".join, pairwise(roots))))


class OwnLabels:
    """Logistic regression over Docs that `slang_normalizer` has seen.

    labels: The labels, in the order of the probabilities' columns.
    """

    def __init__(
        self, labels: Sequence[str], features: _Features, weights: Floats, biases: Floats
    ) -> None:
        self.labels = tuple(labels)
        self._features = features
        self._weights = weights
        self._biases = biases

    @classmethod
    def fit(
        cls, docs: Sequence[Doc], labels: Sequence[str], extra: Floats | None = None
    ) -> "OwnLabels":
        """Learn each Doc's label.

        extra: More to read of each post, as a row of any width and scale, such as a network's
            vector of it. A model that was fitted with it needs it to predict.
        """
        # These take a second to import, which prediction should not pay.
        from scipy import sparse
        from sklearn.linear_model import LogisticRegression

        if len(set(labels)) < 2:
            raise AppraisalError(
                f"A task needs at least two labels, not just {sorted(set(labels))}."
            )
        counts = dict(Counter(chain.from_iterable(map(_terms, docs))).most_common(_MAX_TERMS))
        features = _Features(
            {term: column for column, term in enumerate(counts)},
            1 + np.log((1 + len(docs)) / (1 + np.array(list(counts.values()), np.float32))),
            np.zeros(0, np.float32) if extra is None else extra.mean(axis=0),
        )
        rows, columns, values = features.sparse(docs)
        terms = sparse.csr_matrix((values, (rows, columns)), (len(docs), len(counts)))
        matrix = sparse.hstack([terms, sparse.csr_matrix(features.dense(docs, extra))], "csr")
        model = LogisticRegression(C=_COST, max_iter=300).fit(matrix, labels)
        weights, biases = model.coef_.T, model.intercept_
        if len(model.classes_) == 2:
            weights, biases = np.hstack([-weights, weights]) / 2, np.hstack([-biases, biases]) / 2
        return cls(
            model.classes_.tolist(), features, weights.astype(np.float32), biases.astype(np.float32)
        )

    def probabilities(self, docs: Sequence[Doc], extra: Floats | None = None) -> Floats:
        """A row for each post and a column for each label."""
        features = self._features
        logits = features.dense(docs, extra) @ self._weights[len(features.terms) :] + self._biases
        rows, columns, values = features.sparse(docs)
        for label, weights in enumerate(self._weights[columns].T):
            logits[:, label] += np.bincount(rows, weights * values, len(docs))
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def get_state(self) -> dict[str, Any]:
        """The model as msgpack values and arrays."""
        return {
            "labels": self.labels,
            "terms": list(self._features.terms),
            "rarity": self._features.rarity,
            "extra_mean": self._features.extra_mean,
            "weights": self._weights,
            "biases": self._biases,
        }

    @classmethod
    def from_state(cls, state: Any) -> "OwnLabels":
        """The model in a result of `get_state`."""
        terms = {term: column for column, term in enumerate(state["terms"])}
        features = _Features(terms, state["rarity"], state["extra_mean"])
        return cls(state["labels"], features, state["weights"], state["biases"])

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
from spacy_appraisal.text.normalizer import packaged_normalizer
from spacy_appraisal.text.words import words_of

NO_LABEL = "(no label)"
"""The label of the posts that fit none of a task's others."""

_MAX_TERMS = 100_000
# Beside a post's terms, whose row has a length of 1.
_SUBJECT_WEIGHT = 1.4
_PAIR_WEIGHT = 0.65

Forms = Sequence[str]


@dataclass(frozen=True)
class _Features:
    """What the model reads of a post: its terms, its subject and the caller's extra values.

    terms: The column of each word's root and each pair of them.
    rarity: Each term's weight, which is higher for rare ones.
    extra_mean: The mean of the extra values in training; empty if there were none.
    """

    terms: dict[str, int]
    rarity: Floats
    extra_mean: Floats

    @classmethod
    def of(cls, posts: Sequence[Forms], extra: Floats | None) -> "_Features":
        """The features that these training posts have."""
        counts = dict(Counter(chain.from_iterable(map(_terms, posts))).most_common(_MAX_TERMS))
        rarity = 1 + np.log((1 + len(posts)) / (1 + np.array(list(counts.values()))))
        rarity *= [_PAIR_WEIGHT if " " in term else 1 for term in counts]
        return cls(
            {term: column for column, term in enumerate(counts)},
            rarity.astype(np.float32),
            np.zeros(0, np.float32) if extra is None else extra.mean(axis=0),
        )

    def sparse(self, posts: Sequence[Forms]) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
        """The rows, columns and values of the posts' terms. Each row has a length of 1."""
        known = [
            [self.terms[term] for term in _terms(post) if term in self.terms] for post in posts
        ]
        rows = np.repeat(np.arange(len(posts)), [len(columns) for columns in known])
        columns = np.fromiter(chain.from_iterable(known), np.intp)
        values = self.rarity[columns]
        lengths = np.sqrt(np.bincount(rows, values**2, len(posts))).astype(np.float32)
        return rows, columns, values / lengths[rows]

    def dense(self, posts: Sequence[Forms], extra: Floats | None) -> Floats:
        """A row for each post."""
        subjects = _SUBJECT_WEIGHT * packaged_vectors().subjects(posts)
        if not len(self.extra_mean):
            return subjects
        if extra is None or extra.shape != (len(posts), len(self.extra_mean)):
            raise ValueError(f"The model needs {len(self.extra_mean)} extra values for each post.")
        return np.hstack([subjects, unit(extra - self.extra_mean)])


def _terms(post: Forms) -> dict[str, None]:
    roots = list(map(packaged_vectors().roots.__getitem__, post))
    return dict.fromkeys(chain(roots, map(" ".join, pairwise(roots))))


class OwnLabels:
    """A linear support vector machine over Docs that `slang_normalizer` has seen.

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
        # It imports scikit-learn, which takes a second that prediction should not pay.
        from spacy_appraisal.classifier.own_labels_fitting import fit_weights

        names = sorted(set(labels))
        if len(names) < 2:
            raise AppraisalError(f"A task needs at least two labels, not just {names}.")
        # A label's name is one more example of it, which helps where it has few.
        normalize = packaged_normalizer()
        posts = [() if name == NO_LABEL else normalize(name.replace("_", " "))[0] for name in names]
        posts += [words_of(doc).forms for doc in docs]
        features = _Features.of(posts, extra)
        if extra is not None:
            extra = np.vstack([np.tile(features.extra_mean, (len(names), 1)), extra])
        classes = np.searchsorted(np.array(names, object), np.array([*names, *labels], object))
        weights, biases = fit_weights(
            features.sparse(posts), features.dense(posts, extra), len(features.extra_mean), classes
        )
        return cls(names, features, weights, biases)

    def probabilities(self, docs: Sequence[Doc], extra: Floats | None = None) -> Floats:
        """A row for each post and a column for each label."""
        features, posts = self._features, [words_of(doc).forms for doc in docs]
        logits = features.dense(posts, extra) @ self._weights[len(features.terms) :] + self._biases
        rows, columns, values = features.sparse(posts)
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

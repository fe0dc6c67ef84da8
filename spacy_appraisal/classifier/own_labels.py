"""A model for one task with a user's own labels, such as the reason for a complaint."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from spacy_appraisal.core.subject_vectors import Floats, packaged_vectors, unit
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.model.readings import softmax
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.text.normalizer import packaged_normalizer
from spacy_appraisal.text.words import words_of

NO_LABEL = "(no label)"
"""The label of the posts that fit none of a task's others."""

_MAX_TERMS = 100_000
# Beside a post's terms, whose row has a length of 1.
_SUBJECT_WEIGHTS = np.array([[1.1], [0.75], [0.65]], np.float32)
_PAIR_WEIGHT = 0.65


class _Tagged(NamedTuple):
    forms: Sequence[str]
    tags: Sequence[str]


def _tagged(doc: Doc) -> _Tagged:
    return _Tagged(words_of(doc).forms, tags_of(doc).coarse)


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
    def of(cls, posts: Sequence[_Tagged], extra: Floats | None) -> "_Features":
        """The features that these training posts have."""
        counts = dict(Counter(chain.from_iterable(map(_terms, posts))).most_common(_MAX_TERMS))
        rarity = 1 + np.log((1 + len(posts)) / (1 + np.array(list(counts.values()))))
        rarity *= [_PAIR_WEIGHT if " " in term else 1 for term in counts]
        return cls(
            {term: column for column, term in enumerate(counts)},
            rarity.astype(np.float32),
            np.zeros(0, np.float32) if extra is None else extra.mean(axis=0),
        )

    def sparse(self, posts: Sequence[_Tagged]) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
        """The rows, columns and values of the posts' terms. Each row has a length of 1."""
        known = [
            [self.terms[term] for term in _terms(post) if term in self.terms] for post in posts
        ]
        rows = np.repeat(np.arange(len(posts)), [len(columns) for columns in known])
        columns = np.fromiter(chain.from_iterable(known), np.intp)
        values = self.rarity[columns]
        lengths = np.sqrt(np.bincount(rows, values**2, len(posts))).astype(np.float32)
        return rows, columns, values / lengths[rows]

    def dense(self, posts: Sequence[_Tagged], extra: Floats | None) -> Floats:
        """A row for each post."""
        sums = np.array(list(map(_subjects, posts)), np.float32)
        shape = len(posts), len(_SUBJECT_WEIGHTS), packaged_vectors().width
        subjects = (_SUBJECT_WEIGHTS * unit(sums.reshape(shape))).reshape(-1, shape[1] * shape[2])
        if not len(self.extra_mean):
            return subjects
        if extra is None or extra.shape != (len(posts), len(self.extra_mean)):
            raise ValueError(f"The model needs {len(self.extra_mean)} extra values for each post.")
        return np.hstack([subjects, unit(extra - self.extra_mean)])


def _subjects(post: _Tagged) -> Floats:
    """Three sums of a post's vectors: of all words, of its opening, and of its first nouns."""
    is_noun = np.array([tag in ("NOUN", "PROPN") for tag in post.tags], bool)
    weights = np.ones((3, len(is_noun)), np.float32)
    weights[1] = 5 / np.arange(5, 5 + len(is_noun))
    weights[2] = is_noun * 0.5 ** is_noun.cumsum()
    return weights @ packaged_vectors().of(post.forms)


def _terms(post: _Tagged) -> dict[str, None]:
    roots = list(map(packaged_vectors().roots.__getitem__, post.forms))
    return dict.fromkeys(chain(roots, map(" ".join, pairwise(roots))))


class OwnLabels:
    """A linear support vector machine over Docs that have `Words` and `Tags`.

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
        named = [() if name == NO_LABEL else normalize(name.replace("_", " "))[0] for name in names]
        posts = [_Tagged(forms, ["NOUN"] * len(forms)) for forms in named]
        posts += map(_tagged, docs)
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
        features, posts = self._features, list(map(_tagged, docs))
        logits = features.dense(posts, extra) @ self._weights[len(features.terms) :] + self._biases
        rows, columns, values = features.sparse(posts)
        for label, weights in enumerate(self._weights[columns].T):
            logits[:, label] += np.bincount(rows, weights * values, len(docs))
        return softmax(logits)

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

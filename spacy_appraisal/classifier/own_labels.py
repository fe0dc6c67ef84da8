"""A model for one task with a user's own labels, such as the reason for a complaint."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_appraisal.core.subject_vectors import Floats, SubjectVectors, unit
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.model.readings import softmax
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.text.normalizer import packaged_normalizer
from spacy_appraisal.text.words import words_of

NO_LABEL = "(no label)"
"""The label of the posts that fit none of a task's others."""

_MAX_TERMS = 100_000
# Beside a post's terms, whose row has a length of 1.
_SUBJECT_WEIGHTS = np.array([[0.85], [0.55], [0.5]], np.float32)
_NEARNESS_WEIGHT = 0.7
_LANDMARKS = 320
_BATCH_POSTS = 64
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
    landmarks: The commonest telling words of the training posts. How near a post's words come to
        each says what one sum of them blurs: a "suitcase" among many words on a delay.
    extra_mean: The mean of the extra values in training; empty if there were none.
    """

    vectors: SubjectVectors
    terms: dict[str, int]
    rarity: Floats
    landmarks: Sequence[str]
    extra_mean: Floats

    @classmethod
    def of(
        cls, vectors: SubjectVectors, posts: Sequence[_Tagged], extra: Floats | None
    ) -> "_Features":
        """The features that these training posts have."""
        seen = Counter(term for post in posts for term in _terms(vectors, post))
        counts = dict(seen.most_common(_MAX_TERMS))
        rarity = 1 + np.log((1 + len(posts)) / (1 + np.array(list(counts.values()))))
        rarity *= [_PAIR_WEIGHT if " " in term else 1 for term in counts]
        return cls(
            vectors,
            {term: column for column, term in enumerate(counts)},
            rarity.astype(np.float32),
            _landmarks(vectors, posts),
            np.zeros(0, np.float32) if extra is None else extra.mean(axis=0),
        )

    def sparse(self, posts: Sequence[_Tagged]) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
        """The rows, columns and values of the posts' terms. Each row has a length of 1."""
        known = [
            [self.terms[term] for term in _terms(self.vectors, post) if term in self.terms]
            for post in posts
        ]
        rows = np.repeat(np.arange(len(posts)), [len(columns) for columns in known])
        columns = np.fromiter(chain.from_iterable(known), np.intp)
        values = self.rarity[columns]
        lengths = np.sqrt(np.bincount(rows, values**2, len(posts))).astype(np.float32)
        return rows, columns, values / lengths[rows]

    def dense(self, posts: Sequence[_Tagged], extra: Floats | None) -> Floats:
        """A row for each post."""
        width = len(_SUBJECT_WEIGHTS) * self.vectors.width + 2 * len(self.landmarks)
        batches = map(self._subjects, minibatch(posts, _BATCH_POSTS))
        subjects = np.vstack([np.zeros((0, width), np.float32), *batches])
        if not len(self.extra_mean):
            return subjects
        if extra is None or extra.shape != (len(posts), len(self.extra_mean)):
            raise ValueError(f"The model needs {len(self.extra_mean)} extra values for each post.")
        return np.hstack([subjects, unit(extra - self.extra_mean)])

    @cached_property
    def _directions(self) -> Floats:
        return unit(self.vectors.of(self.landmarks))

    def _subjects(self, posts: Sequence[_Tagged]) -> Floats:
        """Three sums of each post's vectors, and the sum and the most of each nearness."""
        forms = list(dict.fromkeys(chain.from_iterable(post.forms for post in posts)))
        numbers = {form: number for number, form in enumerate(forms)}
        vectors = self.vectors.of(forms)
        likeness = np.maximum(unit(vectors) @ self._directions.T, 0)
        nearness = likeness * likeness * likeness * np.linalg.norm(vectors, axis=1, keepdims=True)
        sums = np.zeros((len(posts), len(_SUBJECT_WEIGHTS), vectors.shape[1]), np.float32)
        near = np.zeros((len(posts), 2, len(self.landmarks)), np.float32)
        for row, post in enumerate(posts):
            words = np.fromiter(map(numbers.__getitem__, post.forms), np.intp)
            weights, own = _weights(post.tags), nearness[words]
            sums[row] = weights @ vectors[words]
            near[row] = (weights[0] + weights[2]) @ own, own.max(axis=0, initial=0)
        parts = _SUBJECT_WEIGHTS * unit(sums), _NEARNESS_WEIGHT * unit(near)
        return np.hstack([part.reshape(len(posts), -1) for part in parts])


def _weights(tags: Sequence[str]) -> Floats:
    """Three weights for each word: for the whole post, its opening, and its first nouns."""
    is_noun = np.array([tag in ("NOUN", "PROPN") for tag in tags], bool)
    weights = np.ones((3, len(is_noun)), np.float32)
    weights[1] = 5 / np.arange(5, 5 + len(is_noun))
    weights[2] = is_noun * 2 * 0.5 ** is_noun.cumsum()
    return weights


def _landmarks(vectors: SubjectVectors, posts: Sequence[_Tagged]) -> list[str]:
    counts = Counter(vectors.roots[form] for post in posts for form in post.forms)
    roots, uses = zip(*counts.most_common(10 * _LANDMARKS), strict=True) if counts else ((), ())
    merits = np.array(uses) * (vectors.of(roots) ** 2).sum(axis=1)
    return [roots[at] for at in np.argsort(-merits, kind="stable")[:_LANDMARKS] if merits[at]]


def _terms(vectors: SubjectVectors, post: _Tagged) -> dict[str, None]:
    roots = list(map(vectors.roots.__getitem__, post.forms))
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
        cls,
        vectors: SubjectVectors,
        docs: Sequence[Doc],
        labels: Sequence[str],
        extra: Floats | None = None,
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
        read = packaged_normalizer().words
        named = [() if name == NO_LABEL else read(name.replace("_", " ")).forms for name in names]
        posts = [_Tagged(forms, ["NOUN"] * len(forms)) for forms in named]
        posts += map(_tagged, docs)
        features = _Features.of(vectors, posts, extra)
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
        """The model as msgpack values and arrays, without its subject vectors."""
        return {
            "labels": self.labels,
            "terms": list(self._features.terms),
            "rarity": self._features.rarity,
            "landmarks": self._features.landmarks,
            "extra_mean": self._features.extra_mean,
            "weights": self._weights,
            "biases": self._biases,
        }

    @classmethod
    def from_state(cls, vectors: SubjectVectors, state: Any) -> "OwnLabels":
        """The model in a result of `get_state`."""
        terms = {term: column for column, term in enumerate(state["terms"])}
        features = _Features(
            vectors, terms, state["rarity"], state["landmarks"], state["extra_mean"]
        )
        return cls(state["labels"], features, state["weights"], state["biases"])

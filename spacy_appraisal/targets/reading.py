"""What the network makes of a batch of appraised posts. The classifier reads the same pass."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Model

from spacy_appraisal.model.batches import (
    OPINION,
    SPAN,
    TOWARDS,
    WORD_LOGITS,
    Floats,
    Opinions,
    WordBatch,
)
from spacy_appraisal.model.encoding import LastBatch, encoded
from spacy_appraisal.model.readings import READINGS, allowed, softmax
from spacy_appraisal.targets.findings import findings_of, without_quotations
from spacy_appraisal.targets.post import AppraisedPost

# What the network does not read is no target, holds no opinion and is neutral.
_UNREAD_WORD = np.array([1, 0, 0, 0, 0, 1, 1, 0], np.float32)
_UNREAD_TEXT = np.array(allowed({"sentiment": ["neutral"]}), np.float32)
_UNREAD = _UNREAD_WORD, _UNREAD_TEXT, _UNREAD_TEXT, 0
_SAME_HEAD = np.zeros((WORD_LOGITS, WORD_LOGITS), np.float32)
for _head in (SPAN, TOWARDS, OPINION):
    _SAME_HEAD[_head, _head] = 1
_MAX_LOGIT = 60


class Beliefs(NamedTuple):
    """The network's probabilities for a batch, or the gradients of their logits.

    words: A row for each word, with the columns `SPAN`, `TOWARDS` and `OPINION`.
    sentences: A row for each sentence, with a column for each of `READINGS`.
    posts: The same for each post.
    summaries: For each post, the vector from which those were computed.
    """

    words: Floats
    sentences: Floats
    posts: Floats
    summaries: Floats


def word_probabilities(logits: Floats) -> Floats:
    """A softmax over each of the three word heads."""
    raised = np.exp(np.maximum(np.minimum(logits, _MAX_LOGIT), -_MAX_LOGIT))
    return raised / raised.dot(_SAME_HEAD)


@LastBatch
def believed(network: Model, posts: Sequence[AppraisedPost]) -> Beliefs:
    """The network's probabilities."""
    return _read(network, posts, *encoded(network, [post.words for post in posts]), False)[0]


def begin_update(network: Model, posts: Sequence[AppraisedPost]) -> tuple[Beliefs, Callable]:
    """The network's probabilities in training, and a function that takes their gradients."""
    batch = network.attrs["word_rows"]([post.words for post in posts])
    states, backprop_states = network.get_ref("encoder").begin_update(batch)
    beliefs, backprop = _read(network, posts, batch, states, True)
    return beliefs, lambda gradients: backprop_states(backprop(gradients))


def _read(
    network: Model, posts: Sequence[AppraisedPost], batch: WordBatch, states: Floats, is_train: bool
) -> tuple[Beliefs, Callable[[Beliefs], Floats]]:
    findings = findings_of(posts)
    opinions = network.get_ref("opinions")
    if batch.quoted is None and len(posts) and 0 not in batch.lengths.tolist():
        logits, backprop_logits = opinions((states, findings), is_train)
        return _probabilities(logits), lambda gradients: backprop_logits(Opinions(*gradients))
    quoted = np.zeros(len(states), bool) if batch.quoted is None else batch.quoted
    own, sentences, with_words = without_quotations(findings, quoted)
    read = own.kept, sentences, with_words, with_words
    if len(own.clauses):
        logits, backprop_logits = opinions((states, own), is_train)
    else:
        widths = WORD_LOGITS, len(READINGS), len(READINGS), network.attrs["shape"].clause_width
        logits = Opinions(*(np.zeros((0, width), np.float32) for width in widths))
    sizes = len(states), len(sentences), len(posts), len(posts)
    beliefs = Beliefs(*map(_filled, _probabilities(logits), read, sizes, _UNREAD))

    def backprop(gradients: Beliefs) -> Floats:
        if not len(own.clauses):
            return np.zeros_like(states)
        return backprop_logits(Opinions(*(d[at] for d, at in zip(gradients, read, strict=True))))

    return beliefs, backprop


def _probabilities(logits: Opinions) -> Beliefs:
    words, sentences, posts, summaries = logits
    assert summaries is not None
    texts = softmax(np.concatenate([posts, sentences]))
    return Beliefs(word_probabilities(words), texts[len(posts) :], texts[: len(posts)], summaries)


def _filled(rows: Any, places: Any, count: int, filler: Any) -> Floats:
    result = np.full((count, rows.shape[1]), filler, np.float32)
    result[places] = rows
    return result

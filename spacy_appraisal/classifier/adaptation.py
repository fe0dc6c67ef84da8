"""Fit a trained network's shape to a user's training set: its words, patterns and labels."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc
from spacy.util import minibatch

from spacy_appraisal.classifier import weights
from spacy_appraisal.classifier.encoding import encode, rows_of
from spacy_appraisal.classifier.network import Network
from spacy_appraisal.classifier.readings import Floats, Head
from spacy_appraisal.core.examples import Gold
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.text.words import EMAIL, URL, words_of

_MIN_POSTS = 3
# The size of the words' counts against the network's vector, in a new head's regression.
_VOTE_SCALE = 8.0
_VECTOR_SCALE = 0.15


def adapted(network: Network, docs: Sequence[Doc], golds: Sequence[Gold]) -> Network:
    """A copy of the network that can learn from these posts and labels.

    A task keeps its labels if they include all of the training set's. Otherwise it gets a
    head of its own, with just the training set's labels.
    """
    new_words = _new_words(network, docs)
    table = np.vstack([network.table, network.table[list(new_words.values())]])
    words = [*network.vocabulary, *new_words]
    *dense, output_weights, output_biases = weights.get_dense(network.model)
    shape = network.shape | {"post_width": encode(docs[:1], network.vocabulary).posts.shape[1]}
    if shape != network.shape:
        # Other patterns mean other things, so their weights start again from nothing.
        kept = 2 * shape["width"] + 1
        dense[-2] = np.pad(dense[-2][:, :kept], [(0, 0), (0, shape["post_width"] - 1)])
    base = Network(words, table, shape, network.heads)
    weights.set_dense(base.model, [*dense, output_weights, output_biases])

    heads = list(network.heads)
    votes = np.pad(network.votes, [(0, len(new_words)), (0, 0)])
    known = {task: labels for head in heads for task, labels in head.labels.items()}
    for task in sorted({task for gold in golds for task in gold}):
        pairs = [(doc, gold[task]) for doc, gold in zip(docs, golds, strict=True) if task in gold]
        labels = sorted({label for _, label in pairs})
        if set(labels) <= set(known.get(task, ())):
            continue
        if len(labels) < 2:
            raise AppraisalError(f"{task} needs at least two labels, and has only {labels[0]!r}.")
        heads.append(Head([{task: label} for label in labels]))
        rows, new_votes, biases = _probe(base, pairs)
        votes = np.hstack([votes, new_votes])
        output_weights = np.vstack([output_weights, rows])
        output_biases = np.concatenate([output_biases, biases])
    result = Network(words, table, shape, heads)
    weights.set_dense(result.model, [*dense, output_weights, output_biases])
    result.votes = votes
    return result


def _new_words(network: Network, docs: Sequence[Doc]) -> dict[str, int]:
    """The recurring words that have no row of their own, each with the row that it now uses."""
    posts: Counter[str] = Counter()
    rows = {}
    for doc in docs:
        words = words_of(doc)
        used = rows_of(words, tags_of(doc), network.vocabulary)
        unknown = {
            form: row
            for form, kind, row in zip(words.forms, words.kinds, used, strict=True)
            if form not in network.vocabulary and kind not in (URL, EMAIL)
        }
        posts.update(unknown.keys())
        rows.update(unknown)
    return {form: row for form, row in rows.items() if posts[form] >= _MIN_POSTS}


def _probe(network: Network, pairs: Sequence[tuple[Doc, str]]) -> tuple[Floats, Floats, Floats]:
    """A new head's weights, votes and biases, for its sorted labels, by logistic regression.

    The large errors of a random head would disturb the layers that the other tasks rely on. The
    votes let it learn labels about subject matter, which those layers have learnt to ignore.
    """
    # Importing these takes a second, which prediction should not pay.
    from scipy import sparse
    from sklearn.linear_model import LogisticRegression

    blocks = []
    for docs in minibatch((doc for doc, _ in pairs), 256):
        batch = encode(docs, network.vocabulary, training=True)
        posts = np.arange(len(docs)).repeat(batch.lengths)
        cells = _VOTE_SCALE * batch.damping[posts, 0], (posts, batch.rows)
        counts = sparse.coo_array(cells, shape=(len(docs), len(network.table)))
        blocks.append(sparse.hstack([_VECTOR_SCALE * network.encoder.predict(batch), counts]))
    labels = [label for _, label in pairs]
    fit = LogisticRegression(max_iter=1000).fit(sparse.vstack(blocks), labels)
    rows, biases = fit.coef_.astype(np.float32), fit.intercept_.astype(np.float32)
    if len(rows) == 1:
        rows, biases = np.vstack([-rows, rows]) / 2, np.concatenate([-biases, biases]) / 2
    dense, votes = np.split(rows, [network.shape["hidden"]], axis=1)
    return _VECTOR_SCALE * dense, _VOTE_SCALE * votes.T, biases

"""One encoder with its heads.

The encoder gives each word a vector, from which `tags` reads its part of speech. The appraisal
rules need those tags, so their findings join above the encoder, in `opinions`: words are pooled
into clauses, clauses into sentences and the post, and each word then learns what its clause and
its post say.
"""

from collections.abc import Callable, Iterable, Sequence
from sys import intern
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Dropout, Model

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.model import layers
from spacy_appraisal.model.batches import (
    CLAUSE_CODES,
    MARK_CODES,
    WORD_LOGITS,
    Findings,
    Floats,
    Opinions,
    WordBatch,
)
from spacy_appraisal.model.layers import OPS
from spacy_appraisal.model.readings import READINGS
from spacy_appraisal.model.runs import Runs
from spacy_appraisal.model.word_rows import STYLES, WordRows

_ENCODER_LAYERS = 2


class Shape(NamedTuple):
    """The sizes of a network.

    width: The length of a word's vector.
    reaches: For each window layer over words, how far its neighbours stand from the word. The
        first two are the encoder's, and the last comes after the clauses.
    clause_width: The length of a clause's vector.
    """

    width: int
    reaches: Sequence[int]
    clause_width: int


def build_network(shape: Shape, word_rows: WordRows, tags: Sequence[Sequence[str]]) -> Model:
    """A network without weights, from a `WordBatch` and its `Findings` to tags and `Opinions`.

    tags: The fine and the coarse tag of each of the tag head's columns.
    """
    width, reaches, _ = shape
    if len(reaches) <= _ENCODER_LAYERS or min(width, *reaches, shape.clause_width) < 1:
        raise AppraisalError(f"A network needs three or more reaches and no size under 1: {shape}.")
    table = layers.word_table(max(word_rows.rows.values()) + 1, width)
    windows = [layers.window(width, width, reach) for reach in reaches]
    inputs = [table, layers.codes(STYLES, width), Dropout()]
    parts = {
        "encoder": Model("encoder", _encoder, layers=inputs + windows[:_ENCODER_LAYERS]),
        "tags": layers.dense(width, len(tags)),
        "opinions": _build_opinions(shape, windows[_ENCODER_LAYERS:]),
    }
    pairs = tuple((intern(fine), intern(coarse)) for fine, coarse in tags)
    attrs = {"shape": shape, "word_rows": word_rows, "tags": pairs, "weights": None}
    refs: Any = parts | {"table": table}
    return Model("network", _network, layers=list(parts.values()), refs=refs, attrs=attrs, ops=OPS)


def _network(model: Model, given: tuple[WordBatch, Findings], is_train: bool) -> Any:
    encoder, tagger, reader = model.layers
    words, findings = given
    states, backprop_states = encoder(words, is_train)
    tags, backprop_tags = tagger(states, is_train)
    opinions, backprop_opinions = reader((states, findings), is_train)

    def backprop(gradients: tuple[Floats | None, Opinions]) -> None:
        d_tags, d_opinions = gradients
        d_states = backprop_opinions(d_opinions)
        backprop_states(d_states if d_tags is None else d_states + backprop_tags(d_tags))

    return (tags, opinions), backprop


def _through(
    windows: Iterable[Model], vectors: Any, runs: Runs, is_train: bool
) -> tuple[Any, Callable]:
    callbacks = []
    for window in windows:
        vectors, callback = window((vectors, runs), is_train)
        if is_train:
            callbacks.append(callback)

    def backprop(gradient: Any) -> Any:
        for callback in reversed(callbacks):
            gradient = callback(gradient)
        return gradient

    return vectors, backprop


def _encoder(model: Model, words: WordBatch, is_train: bool) -> tuple[Floats, Callable]:
    table, styles, dropout, *windows = model.layers
    vectors, backprop_rows = table(words.rows, is_train)
    written, backprop_styles = styles(words.styles, is_train)
    vectors += written
    vectors, backprop_dropout = dropout(vectors, is_train)
    lengths = words.lengths
    if words.quoted is not None:
        # A quotation and the words around it are read apart.
        edges = np.union1d(lengths.cumsum(), np.flatnonzero(np.diff(words.quoted)) + 1)
        lengths = np.diff(edges, prepend=0)
    states, backprop_windows = _through(windows, vectors, Runs(lengths.tolist()), is_train)

    def backprop(d_states: Floats) -> None:
        d_vectors = backprop_dropout(backprop_windows(d_states))
        backprop_rows(d_vectors)
        backprop_styles(d_vectors)

    return states, backprop


def _build_opinions(shape: Shape, windows: Sequence[Model]) -> Model:
    width, _, clause_width = shape
    parts = [
        layers.codes(MARK_CODES, width),
        layers.codes(CLAUSE_CODES, width),
        layers.window(width, clause_width, 1),
        layers.window(clause_width, clause_width, 1),
        layers.pooling(clause_width),
        layers.dense(2 * clause_width + 1, clause_width, relu=True),
        layers.dense(clause_width, len(READINGS)),
        layers.dense(2 * clause_width, width),
        layers.dense(width, WORD_LOGITS),
    ]
    refs: Any = {"readings": parts[6], "words": parts[8]}
    return Model("opinions", _opinions, layers=[*parts, *windows], refs=refs)


def _opinions(model: Model, given: tuple[Any, Any], is_train: bool) -> tuple[Opinions, Callable]:
    marks, moods, *clause_windows = model.layers[:4]
    pooling, summary, readings, context, heads, *windows, last_window = model.layers[4:]
    states, findings = given
    kept, mark_codes, clause_codes, clause_words, sentence_clauses, post_clauses, post_words = (
        findings
    )
    posts = len(post_clauses)
    word_runs = Runs(post_words.tolist())

    (words, strengths), backprop_marks = marks(mark_codes, is_train)
    words += strengths
    words += states if kept is None else states[kept]
    words, backprop_words = _through(windows, words, word_runs, is_train)

    maxima, backprop_maxima = layers.highest(words, clause_words)
    placed, backprop_moods = moods(clause_codes, is_train)
    clauses, backprop_clauses = _through(
        clause_windows, maxima + placed, Runs(post_clauses.tolist()), is_train
    )

    # Posts and sentences share a head, so a post of one sentence has that sentence's labels.
    groups = np.concatenate([clauses, clauses]), np.concatenate([post_clauses, sentence_clauses])
    pooled, backprop_pooled = pooling(groups, is_train)
    summaries, backprop_summaries = summary(pooled, is_train)
    verdicts, backprop_verdicts = readings(summaries, is_train)

    around = np.concatenate([clauses, summaries[:posts].repeat(post_clauses, 0)], 1)
    contexts, backprop_contexts = context(around, is_train)
    informed = contexts.repeat(clause_words, 0)
    informed += words
    informed, backprop_informed = last_window((informed, word_runs), is_train)
    word_logits, backprop_word_logits = heads(informed, is_train)

    def backprop(gradients: Opinions) -> Floats:
        d_informed = backprop_informed(backprop_word_logits(gradients.words))
        d_around = backprop_contexts(OPS.reduce_sum(d_informed, clause_words))
        d_clauses, d_posts = map(np.ascontiguousarray, np.hsplit(d_around, 2))
        d_summaries = backprop_verdicts(np.concatenate([gradients.posts, gradients.sentences]))
        d_summaries[:posts] += OPS.reduce_sum(d_posts, post_clauses)
        d_clauses += sum(np.vsplit(backprop_pooled(backprop_summaries(d_summaries)), 2))
        d_maxima = backprop_clauses(d_clauses)
        backprop_moods(d_maxima)
        d_words = backprop_words(d_informed + backprop_maxima(d_maxima))
        backprop_marks(np.stack([d_words, d_words]))
        if kept is None:
            return d_words
        d_states = np.zeros_like(states)
        d_states[kept] = d_words
        return d_states

    return Opinions(word_logits, verdicts[posts:], verdicts[:posts], summaries[:posts]), backprop

"""The classifier's network of format 1, so that a saved pipeline keeps its weights and labels."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from spacy_appraisal.appraisal.analysis import ATTITUDES, analysis_of
from spacy_appraisal.classifier.learner import Learner, Scores
from spacy_appraisal.core.examples import Gold
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.model import readings
from spacy_appraisal.model.batches import Floats
from spacy_appraisal.model.weights import unpack_table
from spacy_appraisal.patterns.record import pattern_matrix
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.targets.found import targets_of
from spacy_appraisal.text.words import BREAK, CAPITALS, ELONGATED, SLANG, TITLE, words_of

_FEATURES = (
    *(CAPITALS, TITLE, ELONGATED, SLANG, "hashtag", "PROPN", "NOUN", "VERB", "ADJ"),
    *("positive value", "negative value", "positive score", "negative score", "negated"),
    *("AFFECT", "JUDGEMENT", "APPRECIATION", "GRADUATION"),
    *("deny", "counter", "proclaim", "entertain", "attribute"),
    *("cheer", "affection", "misery", "antipathy", "displeasure"),
    *("question", "rhetorical", "condition", "consequence", "wish", "quoted"),
    *("target", "praised", "faulted"),
)
_COLUMNS = {name: column for column, name in enumerate(_FEATURES)}


class Format1Network(Learner):
    """Word rows and features, residual windows, attention and max pooling, and softmax heads."""

    requires = ("appraisal_tagger", "hybrid_target_matcher", "pattern_resemblance")

    @property
    def labels(self) -> Mapping[str, Sequence[str]]:
        heads = self._state["heads"]
        return {t: list(dict.fromkeys(r[t] for r in head)) for head in heads for t in head[0]}

    def initialize(self, docs: Sequence[Doc], golds: Sequence[Gold]) -> None:
        raise AppraisalError(
            "This classifier was saved by release 0.1. It still labels posts, but cannot learn "
            "more. Train the packaged pipeline on all your examples instead."
        )

    def get_state(self) -> Any:
        return {"format 1 network": self._state}

    def set_state(self, state: Any) -> None:
        self._state = saved = state["format 1 network"]
        self._rows = {word: row for row, word in enumerate(saved["words"])}
        self.table = unpack_table(saved["table"], steps=32)
        voters, votes = saved["votes"]
        self._votes = np.zeros((len(self.table), votes.shape[1]), np.float32)
        self._votes[voters] = votes

    def predict(self, docs: Sequence[Doc]) -> list[Scores]:
        return [self._scores(doc) for doc in docs]

    def _scores(self, doc: Doc) -> Scores:
        logits = self._logits(doc)
        empty = all(kind == BREAK for kind in words_of(doc).kinds)
        scores: Scores = {}
        for head in self._state["heads"]:
            probabilities, logits = readings.softmax(logits[: len(head)]), logits[len(head) :]
            neutral = [set(reading.values()) == {"neutral"} for reading in head]
            if empty and any(neutral):
                probabilities = np.array(neutral, np.float32)
            scores |= _by_task(head, probabilities)
        return scores

    def _logits(self, doc: Doc) -> Floats:
        words, row_of = words_of(doc), self._rows.get
        rows = [self._rows["<start>"]] + [
            row_of(form) or row_of(lemma) or self._rows[f"<{kind}>"]
            for form, lemma, kind in zip(words.forms, tags_of(doc).lemmas, words.kinds, strict=True)
        ]
        arrays = iter(self._state["dense"])

        def linear(inputs: Floats) -> Floats:
            return inputs @ next(arrays).T + next(arrays)

        vectors = linear(np.hstack([self.table[rows], _word_features(doc)]))
        for reach in self._state["shape"]["reaches"]:
            padded = np.pad(vectors, [(reach, reach), (0, 0)])
            windows = np.hstack([padded[: -2 * reach], vectors, padded[2 * reach :]])
            vectors = vectors + np.maximum(linear(windows), 0)
        attention = readings.softmax(vectors @ next(arrays))
        score, patterns = np.tanh([analysis_of(doc).score / 6]), np.log1p(pattern_matrix([doc])[0])
        if 1 + len(patterns) != self._state["shape"]["post_width"]:
            raise AppraisalError(
                "emotion_classifier was trained after a pattern_resemblance with other classes or "
                "lengths. Use that one's settings, or train the classifier again."
            )
        pooled = np.concatenate([attention @ vectors, vectors.max(0), score, patterns])
        votes = self._votes[rows].sum(0) / len(rows) ** 0.5
        return (linear(np.maximum(linear(pooled), 0)) + votes).astype(np.float32)


def _by_task(head: Sequence[Mapping[str, str]], probabilities: Floats) -> Scores:
    """A head has either the packaged readings, or one task's own labels."""
    if len(head[0]) == 1:
        (task,) = head[0]
        return {task: {r[task]: p for r, p in zip(head, probabilities.tolist(), strict=True)}}
    return readings.Outlook(probabilities.tolist()).scores()


def _word_features(doc: Doc) -> Floats:
    """A row for the start of the post, then one for each word."""
    words, analysis = words_of(doc), analysis_of(doc)
    features = np.zeros((len(words.forms) + 1, len(_FEATURES)), np.float32)

    def fill(start: int, end: int, *names: object, value: float = 1.0) -> None:
        features[start + 1 : end + 1, [_COLUMNS[name] for name in names if name in _COLUMNS]] = (
            value
        )

    described = zip(words.styles, words.kinds, tags_of(doc).coarse, strict=True)
    for word, (style, kind, tag) in enumerate(described):
        bits = (style & bit for bit in (CAPITALS, TITLE, ELONGATED, SLANG))
        fill(word, word + 1, kind, tag, *bits)
    for mark in analysis.marks:
        fill(mark.start, mark.end, mark.category if mark.label == "ENGAGEMENT" else mark.label)
        if mark.label in ATTITUDES:
            fill(mark.start, mark.end, mark.type, mark.negated and "negated")
            for name, number in (("value", mark.value), ("score", mark.score)):
                side = "positive" if number > 0 else "negative"
                fill(mark.start, mark.end, f"{side} {name}", value=min(abs(number) / 3, 3))
    for clause in analysis.clauses:
        fill(clause.start, clause.end, clause.mood, clause.quoted and "quoted")
    for target in targets_of(doc):
        name = "praised" if target.score > 0 else "faulted" if target.score < 0 else "target"
        fill(target.start, target.end, name)
    return features

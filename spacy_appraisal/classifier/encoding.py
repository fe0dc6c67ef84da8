"""The network's input: each word's row in the vocabulary and what the stages found there."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from spacy_appraisal.appraisal.analysis import ATTITUDES, analysis_of
from spacy_appraisal.classifier.readings import Floats
from spacy_appraisal.patterns.record import pattern_matrix
from spacy_appraisal.tagging.tags import Tags, tags_of
from spacy_appraisal.targets.found import targets_of
from spacy_appraisal.text import words as kinds
from spacy_appraisal.text.words import Words, words_of

START = "<start>"
KINDS = (
    *(kinds.WORD, kinds.NUMBER, kinds.PUNCT, kinds.HASHTAG, kinds.MENTION),
    *(kinds.URL, kinds.EMAIL, kinds.EMOJI, kinds.EMOTICON, kinds.BREAK),
)
STAND_INS = {kind: f"<{kind}>" for kind in KINDS}
"""The vocabulary entry for the words of each kind that have none of their own."""

_STYLES = (kinds.CAPITALS, kinds.TITLE, kinds.ELONGATED, kinds.SLANG)
WORD_FEATURES = {
    "normalizer": ("capitals", "title", "elongated", "slang", kinds.HASHTAG),
    "tagger": ("PROPN", "NOUN", "VERB", "ADJ"),
    "appraisal": (
        *("positive value", "negative value", "positive score", "negative score", "negated"),
        *("AFFECT", "JUDGEMENT", "APPRECIATION", "GRADUATION"),
        *("deny", "counter", "proclaim", "entertain", "attribute"),
        *("cheer", "affection", "misery", "antipathy", "displeasure"),
        *("question", "rhetorical", "condition", "consequence", "wish", "quoted"),
    ),
    "targets": ("target", "praised", "faulted"),
}
"""The columns that describe a word, by the stage that they come from."""
COLUMNS = {name: column for column, name in enumerate(chain(*WORD_FEATURES.values()))}


def _lookup_table() -> Floats:
    """A row for each combination of a word's style, being in a hashtag, and part of speech."""
    table = np.zeros((len(_TAG_CODES) + 1, 2, 16, len(COLUMNS)), np.float32)
    for column, bit in enumerate(_STYLES):
        table[..., column] = np.arange(16) & bit > 0
    table[:, 1, :, COLUMNS[kinds.HASHTAG]] = 1
    for tag, code in _TAG_CODES.items():
        table[code // 32, ..., COLUMNS[tag]] = 1
    return table.reshape(-1, len(COLUMNS))


_TAG_CODES = {tag: 32 * (i + 1) for i, tag in enumerate(WORD_FEATURES["tagger"])}
_DESCRIPTIONS = _lookup_table()


class Batch(NamedTuple):
    """Posts as arrays. Each post's words follow a `START` word, so none is empty.

    rows: Each word's row in the vocabulary.
    words: Each word's `COLUMNS`.
    lengths: The number of words in each post.
    posts: Each post's appraisal score, then its pattern features.
    """

    rows: NDArray[np.int32]
    words: Floats
    lengths: NDArray[np.int32]
    posts: Floats

    @property
    def firsts(self) -> NDArray[np.intp]:
        """The index of each post's first word."""
        return self.lengths.cumsum() - self.lengths

    @property
    def damping(self) -> Floats:
        """A column that scales a sum over each post's words, so that long posts do not shout."""
        return self.lengths[:, None].astype(np.float32) ** -0.5


def rows_of(words: Words, tags: Tags, vocabulary: Mapping[str, int]) -> list[int]:
    """Each word's row: its form's, else its lemma's, else that of its kind."""
    row_of = vocabulary.get
    return [
        row_of(form) or row_of(lemma) or vocabulary[STAND_INS[kind]]
        for form, lemma, kind in zip(words.forms, tags.lemmas, words.kinds, strict=True)
    ]


def encode(docs: Sequence[Doc], vocabulary: Mapping[str, int], *, training: bool = False) -> Batch:
    """The input for a batch of Docs that have been through the earlier stages.

    training: Whether the network learns from the batch; see `pattern_matrix`.
    """
    rows: list[int] = []
    codes: list[int] = []
    cells: dict[int, float] = {}
    lengths, scores = [], []
    tag_code = _TAG_CODES.get
    for doc in docs:
        words, tags = words_of(doc), tags_of(doc)
        rows.append(vocabulary[START])
        codes.append(0)
        scores.append(_add_findings(doc, len(rows), cells))
        rows += rows_of(words, tags, vocabulary)
        codes += [
            (style & 15) + (kind == kinds.HASHTAG) * 16 + tag_code(tag, 0)
            for style, kind, tag in zip(words.styles, words.kinds, tags.coarse, strict=True)
        ]
        lengths.append(len(words.forms) + 1)
    features = _DESCRIPTIONS[codes]
    features.put(list(cells), list(cells.values()))
    # A long text's sums would lie far outside anything seen in training.
    features.clip(0, 3, out=features)
    score = np.tanh(np.array(scores, np.float32)[:, None] / 6)
    posts = np.hstack([score, np.log1p(pattern_matrix(docs, training=training))])
    return Batch(np.array(rows, np.int32), features, np.array(lengths, np.int32), posts)


def _add_findings(doc: Doc, first: int, cells: dict[int, float]) -> float:
    """Fill in a post's marks, moods and targets by flat index, and return its score."""
    width = len(COLUMNS)

    def fill(start: int, end: int, name: str, value: float = 1.0) -> None:
        if (column := COLUMNS.get(name)) is not None:
            for word in range(first + start, first + end):
                cells[word * width + column] = value

    marks, clauses, post_score = analysis_of(doc)
    for mark in marks:
        start, end = mark.start, mark.end
        fill(start, end, mark.category if mark.label == "ENGAGEMENT" else mark.label)
        if mark.label in ATTITUDES:
            value, score = mark.value / 3, mark.score / 3
            fill(start, end, "positive value" if value > 0 else "negative value", abs(value))
            fill(start, end, "positive score" if score > 0 else "negative score", abs(score))
            fill(start, end, mark.type)
            if mark.negated:
                fill(start, end, "negated")
    for clause in clauses:
        fill(clause.start, clause.end, clause.mood)
        if clause.quoted:
            fill(clause.start, clause.end, "quoted")
    for target in targets_of(doc):
        name = "praised" if target.score > 0 else "faulted" if target.score < 0 else "target"
        fill(target.start, target.end, name)
    return post_score

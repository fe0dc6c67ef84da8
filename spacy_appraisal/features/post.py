"""A post as the feature families see it: its words, each with what the stages found there."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.appraisal.analysis import ATTITUDES, analysis_of
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.targets.found import mentions_of
from spacy_appraisal.text.words import words_of

Names = str | Sequence[str]
"""A target's name, or its aliases."""


class Word(NamedTuple):
    """One of a post's `Words`.

    position: Its index among them.
    written: The text that it came from; empty if the word before came from the same text.
    value: The lexicon's value of the attitude that starts at it, or 0.
    score: That attitude's score in context.
    """

    position: int
    form: str
    lemma: str
    kind: str
    style: int
    written: str
    value: float
    score: float


class CountedWords(NamedTuple):
    """A Doc and those of its words that count."""

    doc: Doc
    words: Sequence[Word]


def read_post(doc: Doc, towards: Names | None = None) -> CountedWords:
    """The whole post or, given a target, only the sentences that mention it."""
    words, tags, text = words_of(doc), tags_of(doc), doc.text
    values, scores = [0.0] * len(words.forms), [0.0] * len(words.forms)
    for mark in analysis_of(doc).marks:
        if mark.label in ATTITUDES:
            values[mark.start], scores[mark.start] = mark.value, mark.score
    written = [
        text[start:end] if start != before else ""
        for before, start, end in zip([-1, *words.starts], words.starts, words.ends, strict=False)
    ]
    columns = (words.forms, tags.lemmas, words.kinds, words.styles, written, values, scores)
    kept = list(map(Word, range(len(written)), *columns))
    if towards is not None:
        starts = tags.sentence_starts
        sentences = {bisect_right(starts, start) for start, _ in mentions_of(doc, towards)}
        kept = [word for word in kept if bisect_right(starts, word.position) in sentences]
    return CountedWords(doc, kept)

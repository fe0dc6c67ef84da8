"""What both methods of finding targets read, and what they give."""

from collections.abc import Sequence
from functools import cache
from operator import is_
from typing import Final, NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.appraisal.analysis import Clause, Mark, analysis_of
from spacy_appraisal.core.storage import stored
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.tagging.tags import Tags, tags_of
from spacy_appraisal.text.words import Words, words_of

Extent = tuple[int, int]
"""The index of a first word, and the index after a last one."""

FAINT: Final = 1.0
"""The size of the score of an opinion that no attitude states."""


class AppraisedPost(NamedTuple):
    """The earlier stages' results."""

    words: Words
    tags: Tags
    marks: list[Mark]
    clauses: list[Clause]


def post_of(doc: Doc) -> AppraisedPost:
    """The post in a Doc that `appraisal_tagger` has seen."""
    marks, clauses, _ = analysis_of(doc)
    return tuple.__new__(AppraisedPost, (words_of(doc), tags_of(doc), marks, clauses))


_last_batch: list[tuple[Sequence[object], Sequence[AppraisedPost]]] = [((), ())]


def posts_of(docs: Sequence[Doc]) -> Sequence[AppraisedPost]:
    """The posts of a batch. The classifier asks for those that the matcher has just had."""
    records = [stored(doc, "appraisal_tagger") for doc in docs]
    last_records, posts = _last_batch[0]
    if len(records) != len(last_records) or not all(map(is_, records, last_records)):
        posts = list(map(post_of, docs))
        _last_batch[0] = records, posts
    return posts


class Stance:
    """What has been said of one target. The fields are those of `Found`."""

    def __init__(self, pattern: str, score: float = 0.0) -> None:
        self.pattern = pattern
        self.score = score
        self.marks: tuple[int, ...] = ()
        self.cues: tuple[Extent, ...] = ()


Stances = dict[Extent, Stance]
"""A post's targets."""


def sentiment_of(score: float) -> str:
    """The label for a signed score."""
    return "positive" if score > 0 else "negative" if score < 0 else "neutral"


@cache
def listed(*names: str) -> frozenset[str]:
    """The words of some lists in `data/words/targets.cfg`."""
    return frozenset().union(*(word_list("targets." + name) for name in names))

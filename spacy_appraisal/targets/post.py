"""What both methods of finding targets read, and what they give."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.appraisal.analysis import Clause, Mark, analysis_of
from spacy_appraisal.tagging.tags import Tags, tags_of
from spacy_appraisal.targets.sketch import Extent
from spacy_appraisal.text.words import Words, words_of

FAINT = 1.0
"""The size of the score of an opinion that is only inferred."""


class Post(NamedTuple):
    """The earlier stages' results."""

    words: Words
    tags: Tags
    marks: Sequence[Mark]
    clauses: Sequence[Clause]


def post_of(doc: Doc) -> Post:
    """The post in a Doc that `appraisal_tagger` has seen."""
    marks, clauses, _ = analysis_of(doc)
    return Post(words_of(doc), tags_of(doc), marks, clauses)


@dataclass(slots=True)
class Opinion:
    """What has been said of one target. The fields are those of `Found`."""

    pattern: str
    score: float = 0.0
    marks: Sequence[int] = ()
    cues: Sequence[Extent] = ()


Opinions = dict[Extent, Opinion]
"""A post's targets."""

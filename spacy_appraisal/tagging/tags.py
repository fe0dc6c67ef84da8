"""The tagger's record: a part of speech and a lemma for each word."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.core.storage import stored


class Tags(NamedTuple):
    """Sequences parallel to a post's `Words`.

    fine: Penn Treebank tags.
    coarse: Universal Dependencies tags.
    lemmas: Lower-case lemmas; `n't` gives `not`.
    sentence_starts: The index of each sentence's first word.
    """

    fine: Sequence[str]
    coarse: Sequence[str]
    lemmas: Sequence[str]
    sentence_starts: Sequence[int]


def tags_of(doc: Doc) -> Tags:
    """The tags of a Doc that `post_tagger` or `appraisal_tagger` has seen."""
    return Tags(*stored(doc, "post_tagger"))

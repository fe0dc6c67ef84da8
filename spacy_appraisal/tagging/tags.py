"""The tagger's record: a part of speech and a lemma for each word."""

from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.core.storage import stored


class Tags(NamedTuple):
    """Tuples parallel to a post's `Words`.

    fine: Penn Treebank tags.
    coarse: Universal Dependencies tags.
    lemmas: Lower-case lemmas; `n't` gives `not`.
    sentence_starts: The index of each sentence's first word.
    """

    fine: tuple[str, ...]
    coarse: tuple[str, ...]
    lemmas: tuple[str, ...]
    sentence_starts: tuple[int, ...]


def tags_of(doc: Doc) -> Tags:
    """The tags of a Doc that `post_tagger` or `appraisal_tagger` has seen."""
    return tuple.__new__(Tags, stored(doc, "post_tagger"))

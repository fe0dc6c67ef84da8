"""What themes read of a post, as plain values that a worker can return."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.appraisal.analysis import ATTITUDES, analysis_of
from spacy_appraisal.core.storage import require, stored
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.text.words import words_of


class Wording(NamedTuple):
    """A post's words.

    forms: Their standard forms, as in `Words`.
    sentence_starts: The index of each sentence's first word.
    tags: Their Universal Dependencies tags.
    attitudes: The first word, the one after the last, and the score of each attitude span.
    """

    forms: Sequence[str]
    sentence_starts: Sequence[int]
    tags: Sequence[str] = ()
    attitudes: Sequence[tuple[int, int, float]] = ()

    def sentence_at(self, word: int) -> range:
        """The words of the sentence that holds a word."""
        after = bisect_right(self.sentence_starts, word)
        ends = [*self.sentence_starts[after : after + 1], len(self.forms)]
        return range(self.sentence_starts[after - 1] if after else 0, ends[0])


def wording_of(doc: Doc) -> Wording:
    """The wording of a Doc that `post_tagger` or `appraisal_tagger` has seen."""
    require(doc, "Finding themes", "post_tagger")
    tags = tags_of(doc)
    marks = analysis_of(doc).marks if stored(doc, "appraisal_tagger") else ()
    attitudes = [(mark.start, mark.end, mark.score) for mark in marks if mark.label in ATTITUDES]
    return Wording(words_of(doc).forms, tags.sentence_starts, tags.coarse, attitudes)

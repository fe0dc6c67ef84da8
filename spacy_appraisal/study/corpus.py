"""The documents of a study: each input row or file, tagged."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.analysis.parts import Part
from spacy_appraisal.analysis.posts import Post, Posts
from spacy_appraisal.analysis.texts import Skipped, post_text
from spacy_appraisal.analysis.units import unit_spans
from spacy_appraisal.analysis.workers import Workers
from spacy_appraisal.study.annotations import AnnotatedText, Annotation, join_annotated
from spacy_appraisal.study.scheme import Selection
from spacy_appraisal.tables.cells import as_text
from spacy_appraisal.tables.columns import value_at
from spacy_appraisal.tables.documents import document_name
from spacy_appraisal.tables.table import Unit

_LOGGER = logging.getLogger("spacy_appraisal")


class Document(NamedTuple):
    """One input row or file. It is whole even if it was tagged a unit at a time.

    row: Its number among the input's rows or files, from 1.
    id, group: Its values in those columns; None where the study has no such column.
    posts: How many of its units were analysed.
    unit_starts: The offset of each unit, such as a sentence; empty if it was not divided.
    """

    row: int
    id: str | None
    group: str | None
    content: AnnotatedText
    posts: int = 1
    unit_starts: Sequence[int] = ()

    @property
    def name(self) -> str:
        """What messages call it."""
        return self.id or f"text {self.row}"

    def with_spans(self, spans: Iterable[Annotation]) -> "Document":
        """The document with these spans in place of its own."""
        return self._replace(content=self.content._replace(annotations=list(spans)))

    def within(self, selection: Selection) -> "Document":
        """The document with only its spans of the selection."""
        return self.with_spans(span for span in self.content.annotations if span in selection)


class _Passage(NamedTuple):
    """What is tagged on its own: all of a post's text, or a line or paragraph at `start`."""

    post: Post
    text: str | Skipped
    start: int = 0
    whole: str = ""
    unit_starts: Sequence[int] = ()


class Corpus:
    """Users' inputs, each whole, and how a study divides, names and groups them.

    skipped: How many posts could not be analysed, by reason.
    """

    def __init__(
        self, posts: Posts, unit: Unit | None, id_column: str | None, group_by: str | None
    ) -> None:
        self.posts = posts
        self.unit = None if unit is Unit.document else unit
        self.id_column = posts.finder.id(id_column)
        self.group_column = group_by and posts.finder.require(group_by)
        self.skipped: Counter[str] = Counter()

    def tag(
        self, workers: Workers, read: Callable[[Doc], AnnotatedText], posts: Iterable[Post]
    ) -> Iterator[Document]:
        """The documents that can be analysed. `posts` are this corpus's, perhaps with progress."""
        passages = (passage for post in posts for passage in self._passages(post))
        results = workers.map(read, passages, join=join_annotated)
        for row, group in groupby(results, lambda result: result[0].post.number):
            parts = []
            for passage, found in group:
                if isinstance(found, Skipped):
                    self.skipped[found.value] += 1
                else:
                    parts.append(Part(passage.start, passage.start + len(found.text), found))
            if parts:
                id_, group_name = (
                    as_text(value_at(passage.post.row, column)) if column else None
                    for column in (self.id_column, self.group_column)
                )
                text = join_annotated(passage.whole, parts) if passage.whole else parts[0].record
                units = len(passage.unit_starts if self.unit is Unit.sentence else parts)
                yield Document(row, id_, group_name, text, units, passage.unit_starts)
            # The reader has named those that it could not read.
            elif (name := document_name(passage.post.row)) and found is not Skipped.UNREADABLE:
                _LOGGER.warning("Left out %s: %s.", name, Skipped(found).value)

    def _passages(self, post: Post) -> list[_Passage]:
        if self.unit is None:
            return [_Passage(post, post.text)]
        text = post_text(post.text, in_parts=True)
        if isinstance(text, Skipped):
            return [_Passage(post, text)]
        units = list(unit_spans(text, self.unit))
        starts = [start for start, _ in units]
        # A quotation of several sentences names its source only once, so they are read together.
        if self.unit is Unit.sentence:
            return [_Passage(post, text, unit_starts=starts)]
        return [_Passage(post, text[start:end], start, text, starts) for start, end in units]

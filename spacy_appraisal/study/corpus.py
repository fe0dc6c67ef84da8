"""The documents of a study: each input row or file, tagged."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.analysis.parts import Part
from spacy_appraisal.analysis.posts import Post, Posts
from spacy_appraisal.analysis.texts import Skipped, without_surrogates
from spacy_appraisal.analysis.workers import Workers
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.annotations import AnnotatedText, Annotation, join_annotated
from spacy_appraisal.tables.cells import as_text
from spacy_appraisal.tables.columns import value_at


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


class Corpus:
    """Users' inputs, and how a study names and groups them.

    skipped: How many posts could not be analysed, by reason.
    """

    def __init__(self, posts: Posts, id_column: str | None, group_by: str | None) -> None:
        self.posts = posts
        self.id_column = posts.finder.id(id_column)
        self.group_column = group_by and posts.finder.require(group_by)
        if self.group_column in posts.place_columns:
            raise AppraisalError(f"Groups are of whole documents, which {group_by} would divide.")
        self.skipped: Counter[str] = Counter()

    def tag(
        self, workers: Workers, read: Callable[[Doc], AnnotatedText], posts: Iterable[Post]
    ) -> Iterator[Document]:
        """The documents that can be analysed. `posts` are this corpus's, perhaps with progress."""
        results = workers.map(read, posts, join=join_annotated)
        for row, group in groupby(results, lambda result: self._row_of(result[0])):
            units = list(group)
            self.skipped.update(found.value for _, found in units if isinstance(found, Skipped))
            post, found = units[0]
            id_, group_name = (
                as_text(value_at(post.row, column)) if column else None
                for column in (self.id_column, self.group_column)
            )
            if self.posts.place_columns:
                if document := self._joined(units):
                    yield Document(row, id_, group_name, *document)
            elif not isinstance(found, Skipped):
                yield Document(row, id_, group_name, found)

    def _row_of(self, post: Post) -> int:
        return post.row[self.posts.place_columns[0]] if self.posts.place_columns else post.number

    def _joined(
        self, units: Sequence[tuple[Post, AnnotatedText | Skipped]]
    ) -> tuple[AnnotatedText, int, list[int]] | None:
        if all(isinstance(found, Skipped) for _, found in units):
            return None
        *_, start_column, end_column = self.posts.place_columns
        pieces, parts, starts = [], [], []
        length = 0
        for post, found in units:
            start, end = post.row[start_column], post.row[end_column]
            # Only white space lies between units.
            pieces += ["\n" * (start - length), as_text(post.text)]
            length = end
            starts.append(start)
            if not isinstance(found, Skipped):
                parts.append(Part(start, end, found))
        return join_annotated(without_surrogates("".join(pieces)), parts), len(parts), starts

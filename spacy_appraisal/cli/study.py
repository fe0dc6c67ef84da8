"""What the commands of a study share: their options, and the tagged corpus."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.analysis.workers import Workers
from spacy_appraisal.cli import options
from spacy_appraisal.cli.terminal import progress, say, tally
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.annotations import FACETS, annotated, annotated_in_full
from spacy_appraisal.study.corpus import Corpus, Document
from spacy_appraisal.study.corrections import CorrectedFile, correct, open_corrected
from spacy_appraisal.study.coverage import Checked
from spacy_appraisal.study.edits import CorrectionError
from spacy_appraisal.study.scheme import LABEL_OF, Selection, all_named
from spacy_appraisal.tables.table import Unit

Context = Annotated[int, typer.Option(min=0, help="The tokens on either side of a span.")]
SplitBy = Annotated[
    list[str] | None,
    typer.Option(help=f"Split the rows by {', '.join(FACETS)}. Can be repeated."),
]


@dataclass(frozen=True)
class Spans:
    """The options on which spans to take, and whose."""

    label: Annotated[
        list[str] | None, typer.Option(help="Only this label, such as AFFECT. Can be repeated.")
    ] = None
    category: Annotated[
        list[str] | None, typer.Option(help="Only this category, such as deny. Can be repeated.")
    ] = None
    corrected: Annotated[
        Path | None,
        typer.Option(help="A corrected concordance, or INCEpTION's .xmi, .zip or folder."),
    ] = None
    annotator: Annotated[
        str | None,
        typer.Option(help="Whose work in --corrected: an INCEpTION user, or a workbook's sheet."),
    ] = None
    checked: Annotated[
        Checked | None,
        typer.Option(help="Whether all texts were checked, or those that the corrections list."),
    ] = None
    id_column: options.IdColumn = None

    def require_corrected(self, purpose: str) -> None:
        """Stop if no corrections were given."""
        if self.corrected is None:
            raise AppraisalError(f"Name your corrections with --corrected, {purpose}.")

    def inputs(self) -> list[Path]:
        """The files that these options read, and an output must not replace."""
        return [self.corrected] if self.corrected else []


def facets_of(split_by: Sequence[str] | None) -> list[str]:
    """The facets in `--split-by`."""
    return all_named("way to split", split_by or (), FACETS)


@dataclass
class Study:
    """One command's corpus and corrections. Get one from `open_study`.

    notes: Sentences for the summary.
    """

    corpus: Corpus
    workers: Workers
    selection: Selection
    corrections: CorrectedFile | None
    checked: Checked | None
    notes: list[str]

    def tagged(self, *, quiet: bool, in_full: bool = False) -> list[Document]:
        """Every document, with all of the tagger's spans."""
        return list(self._tag(list(LABEL_OF), quiet, in_full))

    def corrected(
        self, tagged: Sequence[Document], file: CorrectedFile | None = None
    ) -> list[Document]:
        """The checked documents, with the selected spans of `--corrected` or of another file."""
        file = file or self.corrections
        assert file is not None
        try:
            documents, notes = correct(tagged, file, self.selection, self.checked)
        except CorrectionError as error:
            say(*error.faults)
            raise
        self.notes += notes
        return documents

    def documents(self, *, quiet: bool, in_full: bool = False) -> Iterable[Document]:
        """The documents with their selected spans: the corrected ones if any were given."""
        if self.corrections is None:
            return self._tag(self.selection.categories, quiet, in_full)
        return self.corrected(self.tagged(quiet=quiet, in_full=in_full))

    def summarise(self, *lines: str) -> None:
        """Print the notes, these lines, and what was skipped."""
        say(*self.notes, *lines)
        if self.corpus.skipped:
            say(f"skipped: {tally(self.corpus.skipped)}")

    def _tag(self, categories: Sequence[str], quiet: bool, in_full: bool) -> Iterator[Document]:
        read = partial(annotated_in_full if in_full else annotated, categories=set(categories))
        posts = self.corpus.posts
        return self.corpus.tag(self.workers, read, progress(posts, len(posts), quiet=quiet))


@contextmanager
def open_study(
    files: Sequence[Path],
    reading: options.Reading,
    pipeline: options.Pipeline,
    spans: Spans,
    group_by: str | None = None,
) -> Iterator[Study]:
    """Check the options and read the files, and only then load the pipeline."""
    selection = Selection(spans.label or (), spans.category or ())
    if spans.annotator or spans.checked:
        spans.require_corrected("for --annotator and --checked to apply to")
    corrections = (
        open_corrected(spans.corrected, spans.annotator, "--annotator") if spans.corrected else None
    )
    whole = replace(reading, unit=reading.unit and Unit.document)
    with open_posts(files, whole) as posts:
        corpus = Corpus(posts, reading.unit, spans.id_column, group_by)
        with pipeline.start() as workers:
            yield Study(corpus, workers, selection, corrections, spans.checked, list(posts.notes))

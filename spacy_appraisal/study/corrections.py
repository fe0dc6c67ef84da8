"""A corpus with a person's spans in place of the tagger's."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from spacy_appraisal.core.overlap import Extent
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.annotations import Annotation
from spacy_appraisal.study.coding import names_writer, without_measures
from spacy_appraisal.study.corpus import Document
from spacy_appraisal.study.coverage import Checked, checked_documents
from spacy_appraisal.study.edits import Edit, Faults
from spacy_appraisal.study.inception import Export, is_export
from spacy_appraisal.study.placing import Placer
from spacy_appraisal.study.scheme import Selection
from spacy_appraisal.study.sheet import Sheet

CorrectedFile = Sheet | Export


def open_corrected(path: Path, annotator: str | None, option: str) -> CorrectedFile:
    """A corrected concordance or INCEpTION's export.

    annotator: A user of the project, or a sheet of the workbook.
    option: How a person can name one, for errors.
    """
    if is_export(path):
        return Export(path, annotator, option)
    try:
        return Sheet(path, annotator)
    except AppraisalError as error:
        raise AppraisalError(str(error).replace("--sheet", option)) from None


def correct(
    tagged: Sequence[Document], file: CorrectedFile, selection: Selection, checked: Checked | None
) -> tuple[list[Document], list[str]]:
    """Put a file's spans of the selection on the documents, which have all the tagger's.

    Return the checked documents, and sentences for the user.
    """
    faults = Faults()
    edits = file.edits(tagged, faults)
    notes = list(edits.notes)
    spans: dict[int, list[Annotation]] = {}
    covered: dict[int, list[Extent]] = {}
    for document in tagged:
        if (own := edits.by_row.get(document.row)) is not None:
            placer = Placer(document.content)
            spans[document.row] = placed = _placed(document, own, placer, faults)
            rejected = [edit.clues.extent for edit in own if not edit.span and edit.clues.extent]
            covered[document.row] = [span.extent for span in placed] + rejected
            if placer.shifted:
                notes.append(
                    f"{document.name} has changed: {placer.shifted:,} span(s) of {edits.name} "
                    "were found again by their words and context."
                )
    faults.check()
    selected = [document.within(selection) for document in tagged]
    documents = checked_documents(selected, edits, covered, selection, checked)
    if len(documents) < len(tagged):
        notes.append(
            f"{edits.name} covers {len(documents):,} of {len(tagged):,} texts. "
            "The others are left out."
        )
    emptied = sum(d.row not in spans and bool(d.content.annotations) for d in documents)
    if emptied and checked is None:
        notes.append(
            f"{edits.name} has no row for {emptied:,} text(s), so the tagger's spans there count "
            "as deleted. --checked listed leaves such texts out."
        )
    return [d.with_spans(spans.get(d.row, ())).within(selection) for d in documents], notes


def _placed(
    document: Document, edits: Sequence[Edit], placer: Placer, faults: Faults
) -> list[Annotation]:
    # The words of one hashtag share their offsets, so the tagger can have a span twice.
    allowed = Counter(map(_identity, document.content.annotations))
    # A text can report "the author", and then that is someone else.
    sources = {(span.extent, span.source) for span in document.content.annotations}
    origins: dict[tuple[Extent, str, str], list[str]] = {}
    spans = []
    for edit in sorted(edits, key=lambda edit: edit.clues.extent or (0, 0)):
        if edit.span is None:
            continue
        with faults.at(f"{edit.origin} ({document.name})"):
            start, end = placer.place(edit.clues)
            span = edit.span._replace(start=start, end=end)
            if edit.original and not placer.is_near(span.extent, edit.original.extent):
                span = without_measures(span, edit.original)
            if names_writer(span.source) and (span.extent, span.source) not in sources:
                span = span._replace(source="")
            earlier = origins.setdefault(_identity(span), [])
            if len(earlier) >= max(1, allowed[_identity(span)]):
                raise AppraisalError(
                    f"This is the same span as {earlier[0]}. Delete one or, for another use of "
                    "the words, clear start and end and change left and right."
                )
            earlier.append(edit.origin)
            spans.append(span)
    return sorted(spans, key=lambda span: (span.extent, span.label, span.category))


def _identity(span: Annotation) -> tuple[Extent, str, str]:
    return span.extent, span.label, span.category

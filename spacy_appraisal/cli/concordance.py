"""`spacy-appraisal concordance`: each appraisal span in its context, or their counts."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer

from spacy_appraisal.cli import options
from spacy_appraisal.cli.destination import Output, open_destination
from spacy_appraisal.cli.listing import print_counts, print_lines
from spacy_appraisal.cli.study import Context, Spans, SplitBy, facets_of, open_study
from spacy_appraisal.cli.terminal import tally
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.concordance import Concordance
from spacy_appraisal.study.corpus import Document
from spacy_appraisal.study.counts import GroupCounts


@options.grouped
def concordance(
    files: options.Inputs,
    spans: Spans,
    reading: options.Reading,
    pipeline: options.Pipeline,
    output: Output = None,
    context: Context = 8,
    counts: Annotated[
        bool, typer.Option("--counts", help="Give counts per 1,000 words in place of the spans.")
    ] = False,
    group_by: Annotated[
        str | None, typer.Option(help="The column or dotted path that divides texts into groups.")
    ] = None,
    split_by: SplitBy = None,
    reference: Annotated[
        str | None,
        typer.Option(help="The group to compare the others with, if not each with the rest."),
    ] = None,
    output_format: options.WriteAs = None,
    quiet: options.Quiet = False,
) -> None:
    """List each appraisal span in its context, or count the spans and compare groups."""
    facets = facets_of(split_by)
    if facets and not counts:
        raise AppraisalError("--split-by needs --counts.")
    if reference is not None and not (counts and group_by):
        raise AppraisalError("--reference needs --counts and --group-by.")
    labels: Counter[str] = Counter()
    texts = 0
    with (
        open_destination(
            output, output_format, [*files, *spans.inputs(), *pipeline.inputs]
        ) as destination,
        open_study(files, reading, pipeline, spans, group_by) as study,
    ):

        def documents() -> Iterator[Document]:
            nonlocal texts
            for document in study.documents(quiet=quiet or (destination.is_screen and not counts)):
                texts += 1
                labels.update(span.label for span in document.content.annotations)
                yield document

        if counts:
            table = GroupCounts(
                study.selection, facets, compare=bool(group_by), reference=reference
            )
            for document in documents():
                table.add(document)
            destination.put(table.columns, table.rows(), print_counts)
        else:
            lines = Concordance(study.corpus, context)
            rows = (row for document in documents() for row in lines.lines(document))
            destination.put(lines.line_columns, rows, print_lines)
    if not quiet:
        study.summarise(
            f"Found {labels.total():,} spans in {texts:,} texts{destination.written}.",
            *([f"labels: {tally(labels)}"] if labels else []),
            *destination.notes,
        )

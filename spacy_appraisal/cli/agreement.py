"""`spacy-appraisal agreement`: corrected spans against the tagger's or a second annotator's."""

from pathlib import Path
from typing import Annotated

import typer

from spacy_appraisal.cli import options
from spacy_appraisal.cli.destination import Output, open_destination
from spacy_appraisal.cli.listing import print_columns, print_differences
from spacy_appraisal.cli.study import Context, Spans, SplitBy, facets_of, open_study
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.agreement import Agreement
from spacy_appraisal.study.concordance import Concordance
from spacy_appraisal.study.corrections import open_corrected


@options.grouped
def agreement(
    files: options.Inputs,
    spans: Spans,
    reading: options.Reading,
    pipeline: options.Pipeline,
    output: Output = None,
    against: Annotated[
        Path | None, typer.Option(help="A second annotator's file, in place of the tagger.")
    ] = None,
    against_annotator: Annotated[
        str | None, typer.Option(help="The second annotator in --against, or in --corrected.")
    ] = None,
    split_by: SplitBy = None,
    differences: Annotated[
        bool, typer.Option("--differences", help="List where the two differ, in place of figures.")
    ] = False,
    context: Context = 8,
    output_format: options.WriteAs = None,
    quiet: options.Quiet = False,
) -> None:
    """Give precision, recall and kappa by label, with the corrected spans as the reference."""
    spans.require_corrected("as the reference")
    facets = facets_of(split_by)
    against = against or (spans.corrected if against_annotator else None)
    second = open_corrected(against, against_annotator, "--against-annotator") if against else None
    inputs = [*files, *spans.inputs(), *pipeline.inputs, *filter(None, [against])]
    with (
        open_destination(output, output_format, inputs) as destination,
        open_study(files, reading, pipeline, spans) as study,
    ):
        tagged = study.tagged(quiet=quiet)
        references = study.corrected(tagged)
        others = (
            study.corrected(tagged, second)
            if second
            else [document.within(study.selection) for document in tagged]
        )
        by_row = {document.row: document for document in others}
        pairs = [(ours, by_row[ours.row]) for ours in references if ours.row in by_row]
        if not pairs:
            raise AppraisalError("The two annotators have checked no text in common.")
        if differences:
            lines = Concordance(study.corpus, context)
            rows = (row for pair in pairs for row in lines.differences(*pair, facets))
            destination.put(lines.difference_columns, rows, print_differences)
        else:
            table = Agreement(facets)
            for ours, theirs in pairs:
                table.add(ours.content, ours.content.annotations, theirs.content.annotations)
            destination.put(table.columns, table.rows(), print_columns)
    if not quiet:
        compared = against_annotator or against or "the tagger"
        study.summarise(
            f"Compared {compared} with {spans.annotator or spans.corrected} in {len(pairs):,} "
            f"texts{destination.written}.",
            *destination.notes,
        )

"""`spacy-appraisal lexicon`: rows for a user's lexicon, proposed from corrections."""

from spacy_appraisal.cli import options
from spacy_appraisal.cli.destination import Output, open_destination
from spacy_appraisal.cli.listing import print_columns
from spacy_appraisal.cli.study import Spans, open_study
from spacy_appraisal.cli.terminal import tally
from spacy_appraisal.study.proposals import PROPOSAL_COLUMNS, CheckedText, propose


@options.grouped
def lexicon(
    files: options.Inputs,
    spans: Spans,
    reading: options.Reading,
    pipeline: options.Pipeline,
    output: Output = None,
    output_format: options.WriteAs = None,
    quiet: options.Quiet = False,
) -> None:
    """Propose lexicon rows that bring the tagger closer to your corrections."""
    spans.require_corrected("to propose rows from")
    with (
        open_destination(
            output, output_format, [*files, *spans.inputs(), *pipeline.inputs]
        ) as destination,
        open_study(files, reading, pipeline, spans) as study,
    ):
        tagged = study.tagged(quiet=quiet, in_full=True)
        by_row = {document.row: document.content for document in tagged}
        texts = [CheckedText(by_row[d.row], d.content.annotations) for d in study.corrected(tagged)]
        rows, left_out = propose(texts, study.selection.categories)
        destination.put(PROPOSAL_COLUMNS, rows, print_columns)
    if not quiet:
        study.summarise(
            f"Proposed {len(rows):,} row(s){destination.written}.",
            *([f"corrections that gave no row: {tally(left_out)}"] if left_out else []),
            *destination.notes,
        )

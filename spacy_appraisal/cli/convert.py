"""`spacy-appraisal convert`: a labelled table to spaCy's training format."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from spacy_appraisal.analysis import labelled
from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.cli import options
from spacy_appraisal.cli.labels import LabelOptions
from spacy_appraisal.cli.terminal import say, tally
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.output import open_output
from spacy_appraisal.tables.source import STANDARD_STREAM


@options.grouped
def convert(
    file: Annotated[Path, typer.Argument(help="A table with text and labels.")],
    output: Annotated[Path, typer.Argument(help="The .spacy file to write.")],
    reading: options.Reading,
    labels: LabelOptions,
    dev: Annotated[
        Path | None, typer.Option(help="Split off development posts into this .spacy file.")
    ] = None,
    dev_share: Annotated[float, typer.Option(min=0, max=1, help="The share for --dev.")] = 0.2,
    seed: Annotated[int, typer.Option(help="The seed of the split.")] = 0,
    quiet: options.Quiet = False,
) -> None:
    """Convert labelled posts to a .spacy file for training."""
    paths = [output] if dev is None else [output, dev]
    for path in paths:
        # The ending also keeps `convert a.csv b.csv` from replacing a table.
        if path.suffix != ".spacy" and path != STANDARD_STREAM:
            raise AppraisalError(f"End the name {path} with .spacy, or spaCy will not train on it.")
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise AppraisalError(f"{output} cannot hold both the training and the development posts.")
    with ExitStack() as stack:
        posts = stack.enter_context(open_posts([file], reading))
        examples, notes = labels.read(posts)
        parts = [examples] if dev is None else [*labelled.split_off(examples, dev_share, seed)]
        if not all(parts):
            raise AppraisalError(
                f"{posts.name} has too few different posts for a --dev-share of {dev_share}."
            )
        counts = labelled.label_counts(examples)
        for path, part in zip(paths, parts, strict=True):
            docs = labelled.to_docbin(part, labelled.label_sets(counts))
            stack.enter_context(open_output(path, [file])).write(docs.to_bytes())
    if not quiet:
        say(*posts.notes, *notes)
        for path, part in zip(paths, parts, strict=True):
            say(f"Wrote {len(part):,} posts to {path}.")
        say(*(f"{task}: {tally(used)}" for task, used in counts.items()))

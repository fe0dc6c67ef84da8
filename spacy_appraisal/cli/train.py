"""`spacy-appraisal train`: a labelled table to a saved pipeline, with its scores."""

import json
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from spacy.training import Example
from spacy.util import fix_random_seed
from threadpoolctl import threadpool_limits

from spacy_appraisal.analysis.labelled import LabelledPost, are_packaged, label_counts
from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.classifier.own_labels import NO_LABEL
from spacy_appraisal.cli import options
from spacy_appraisal.cli.labels import LabelOptions
from spacy_appraisal.cli.terminal import printable, say, tally
from spacy_appraisal.core.examples import gold_of
from spacy_appraisal.pipeline import load
from spacy_appraisal.tables.output import open_output
from spacy_appraisal.training.checks import learnable
from spacy_appraisal.training.fitting import fit
from spacy_appraisal.training.held_out import confusions, predict_held_out, predicted
from spacy_appraisal.training.saving import open_model_folder
from spacy_appraisal.training.score_table import score_lines


@options.grouped
def train(
    files: options.Inputs,
    reading: options.Reading,
    labels: LabelOptions,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the pipeline.")],
    metrics: Annotated[
        Path | None, typer.Option(help="Write the held-out scores to this JSON file too.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The random seed.")] = 0,
    quiet: options.Quiet = False,
) -> None:
    """Train on labelled posts, print scores on held-out rows, and save the pipeline."""
    # Importing scikit-learn takes a second, which the other commands should not pay.
    from spacy_appraisal.classifier.scorer import score_labels

    started = time.perf_counter()
    with ExitStack() as stack:
        folder = stack.enter_context(open_model_folder(output))
        metrics_file = metrics and stack.enter_context(open_output(metrics, files))
        # The matrices are so small that more threads only get in each other's way.
        stack.enter_context(threadpool_limits(1))
        with open_posts(files, reading) as posts:
            labelled, notes = labels.read(posts)
        labelled, warnings = learnable(labelled, posts.name)
        if not quiet:
            say(*posts.notes, *notes)
            say(*(f"{task}: {tally(used)}" for task, used in label_counts(labelled).items()))
        say(*warnings)
        fix_random_seed(seed)
        held_out = predict_held_out(labelled, seed)
        _print_scores(held_out)
        nlp = fit(labelled, seed).nlp
        nlp.meta["performance"] = figures = score_labels(held_out)
        nlp.to_disk(folder)
        if metrics_file:
            metrics_file.write(json.dumps(figures, indent=2).encode() + b"\n")
    if not quiet:
        say(
            f"Trained again on all {len(labelled):,} rows and saved {output}, "
            f"in {time.perf_counter() - started:.1f} s in all. To use it, give --model {output}."
        )


def _print_scores(held_out: Sequence[Example]) -> None:
    posts = [LabelledPost(example.text, gold_of(example.reference)) for example in held_out]
    before = confusions(predicted(load(), posts), NO_LABEL)
    for task, confusion in confusions(held_out, NO_LABEL).items():
        was_known = are_packaged(task, (label for label, _ in confusion))
        for line in score_lines(task, confusion, before[task] if was_known else None):
            print(printable(line))
        print(flush=True)

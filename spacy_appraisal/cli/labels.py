"""The options that say where a table's labels are, for `train` and `convert`."""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated

import typer

from spacy_appraisal.analysis.labelled import (
    LabelledPost,
    label_counts,
    read_labelled,
    without_labels,
)
from spacy_appraisal.analysis.posts import Posts
from spacy_appraisal.analysis.results import TASKS
from spacy_appraisal.classifier.own_labels import NO_LABEL
from spacy_appraisal.cli.terminal import tally
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.training.checks import blanks_are_unlabelled


class Blank(str, Enum):
    """What an empty cell means in a column of the user's own labels."""

    none = "none"
    skip = "skip"


@dataclass(frozen=True)
class LabelOptions:
    """A group of options for `options.grouped`."""

    label_column: Annotated[
        list[str] | None,
        typer.Option(help="A column of your own labels, to add as a task. Can be repeated."),
    ] = None
    blank: Annotated[
        Blank | None,
        typer.Option(
            help="An empty cell in that column: the post fits none of the labels, or is to be "
            "skipped. Worked out from the file if left out."
        ),
    ] = None
    sentiment_column: Annotated[
        str | None, typer.Option(help="The sentiment labels' column, if not 'sentiment'.")
    ] = None
    emotion_column: Annotated[
        str | None, typer.Option(help="The emotion labels' column, if not 'emotion'.")
    ] = None

    def read(self, posts: Posts) -> tuple[list[LabelledPost], list[str]]:
        """The labelled posts, and notes for the user on the others."""
        labelled, left_out = read_labelled(posts, self._columns(posts))
        notes = [f"Left out: {tally(left_out)}"] if left_out else []
        for task, counts in label_counts(labelled).items():
            if not (blanks := counts[NO_LABEL]):
                continue
            if len(counts) == 1:
                raise AppraisalError(f'The column "{task}" of {posts.name} is empty.')
            rows = f"{blanks:,} row(s) with no {task}"
            if self.blank is Blank.skip or (
                not self.blank and blanks_are_unlabelled(labelled, task)
            ):
                labelled = without_labels(labelled, task, NO_LABEL)
                notes.append(
                    f"Skipped {rows} as not labelled yet. "
                    "If they fit none of the labels, give --blank none."
                )
            else:
                notes.append(
                    f"Took {rows} as posts that fit none of the labels. "
                    "If they are not labelled yet, give --blank skip."
                )
        if not labelled:
            raise AppraisalError(f"{posts.name} has no row with both a text and a label.")
        return labelled, notes

    def _columns(self, posts: Posts) -> dict[str, str]:
        """Each task's column. With labels of one's own, other tasks train only when named."""
        # `spacy project run train` passes an empty name for none.
        own = list(filter(None, self.label_column or ()))
        columns = {}
        for task, name in zip(TASKS, (self.sentiment_column, self.emotion_column), strict=True):
            if name:
                columns[task] = posts.finder.require(name)
            elif not own and (usual := posts.finder.get(task, f"{task}_label")):
                columns[task] = usual
        for column in map(posts.finder.require, own):
            # In `doc.cats` a colon ends the task's name.
            task = column.strip().replace(":", "_")
            columns[task.lower() if task.lower() in TASKS else task] = column
        if not columns:
            raise posts.finder.error(
                "has no sentiment or emotion column; name your labels' column",
                "--label-column, --sentiment-column or --emotion-column",
            )
        if both := set(columns.values()) & set(posts.text_columns):
            raise AppraisalError(f'The column "{both.pop()}" cannot be both the text and a label.')
        return columns

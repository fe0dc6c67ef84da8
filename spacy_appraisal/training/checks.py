"""What to do about empty cells, rare labels and too few rows, before any training."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from spacy_appraisal.analysis.labelled import (
    LabelledPost,
    are_packaged,
    label_counts,
    without_labels,
)
from spacy_appraisal.classifier.own_labels import NO_LABEL, OwnLabels
from spacy_appraisal.core.subject_vectors import packaged_vectors
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.pipeline import load

MIN_ROWS = 10
MAX_LABELS = 200

_FEWEST_TO_COMPARE = 40
_MOST_TO_COMPARE = 400
# The chance that a post with an empty cell looks more like those than a labelled one does.
_DISTINCT = 0.62


def blanks_are_unlabelled(posts: Sequence[LabelledPost], task: str) -> bool:
    """Whether a task's empty cells are rows that nobody has labelled yet.

    They are if the labels stop before the middle of the file, or if those posts read just like
    the labelled ones. Otherwise they are posts that fit none of the labels.
    """
    is_blank = [post.labels[task] == NO_LABEL for post in posts]
    filled = is_blank.count(False)
    if not any(is_blank[:filled]) and 2 * filled < len(posts):
        return True
    texts = {post.text: blank for post, blank in zip(posts, is_blank, strict=True)}
    sides = [sorted(text for text in texts if texts[text] is side) for side in (False, True)]
    size = min(*map(len, sides), _MOST_TO_COMPARE)
    if size < _FEWEST_TO_COMPARE:
        return False
    return _distinctness(*(Random(0).sample(side, size) for side in sides)) < _DISTINCT


def _distinctness(first: Sequence[str], second: Sequence[str]) -> float:
    """How well a model that learns on half of each list tells the other halves apart."""
    from sklearn.metrics import roc_auc_score

    docs = list(load().pipe([*first, *second]))
    sides = ["first"] * len(first) + ["second"] * len(second)
    scores = np.zeros(len(docs))
    for half in (0, 1):
        model = OwnLabels.fit(packaged_vectors(), docs[half::2], sides[half::2])
        scores[1 - half :: 2] = model.probabilities(docs[1 - half :: 2])[:, 1]
    return float(roc_auc_score(sides, scores))


def learnable(posts: Sequence[LabelledPost], source: str) -> tuple[list[LabelledPost], list[str]]:
    """The posts less the new labels that have one example, and a warning for each task with any.

    source: The file, as errors name it.
    """
    if len(posts) < MIN_ROWS:
        raise AppraisalError(
            f"{source} has too few labelled rows to train on: {len(posts)}. It takes at least "
            f"{MIN_ROWS}, and about 20 for each label to learn well."
        )
    kept, warnings = list(posts), []
    for task, counts in label_counts(posts).items():
        single = [label for label, count in counts.items() if count == 1]
        outcome = "The scores say little about those."
        if not are_packaged(task, counts):
            _check(task, counts, single, source)
            kept = without_labels(kept, task, *single)
            outcome = "Those are left out. Check their spelling, or add examples."
        if single:
            warnings.append(f"Warning: {task} has only one example of {_listed(single)}. {outcome}")
    return kept, warnings


def _check(task: str, counts: Counter[str], single: Sequence[str], source: str) -> None:
    rows = counts.total()
    if len(counts) > MAX_LABELS or 2 * len(single) > rows:
        raise AppraisalError(
            f"{source} has {len(counts):,} different {task} labels in {rows:,} rows. Labels must "
            f"repeat, and the limit is {MAX_LABELS}. Is it the right column?"
        )
    if len(counts) - len(single) < 2:
        lone = f" These have only one example: {_listed(single)}." if single else ""
        raise AppraisalError(
            f"{source} needs two {task} labels with at least two examples each, and has only "
            f"{_listed([label for label in counts if label not in single])}.{lone}"
        )


def _listed(labels: Sequence[str]) -> str:
    shown = ", ".join(f'"{label[:60]}"' for label in labels[:10])
    return f"{shown} and {len(labels) - 10} more" if len(labels) > 10 else shown

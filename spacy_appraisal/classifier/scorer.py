"""The figures that `spacy train` and `spacy evaluate` show for the classifier."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any

from sklearn.metrics import accuracy_score, f1_score, recall_score
from spacy.training import Example

from spacy_appraisal.classifier.extensions import scores_of
from spacy_appraisal.classifier.learner import best, gold_of


def score_labels(examples: Iterable[Example], **_: Any) -> dict[str, float]:
    """Accuracy, macro-recall and macro-F1 of each task, over the Docs that have its gold label.

    `cats_score`, the mean macro-F1 of the tasks, is the figure that picks `model-best`.
    """
    pairs: dict[str, list[tuple[str, str]]] = {}
    for example in examples:
        scores = scores_of(example.predicted)
        for task, label in gold_of(example.reference).items():
            if task in scores:
                pairs.setdefault(task, []).append((label, best(scores[task])))
    figures = {}
    for task, rows in pairs.items():
        gold, predicted = zip(*rows, strict=True)
        macro = {"labels": sorted(set(gold)), "average": "macro", "zero_division": 0}
        figures[f"{task}_accuracy"] = float(accuracy_score(gold, predicted))
        figures[f"{task}_macro_recall"] = float(recall_score(gold, predicted, **macro))
        figures[f"{task}_macro_f1"] = float(f1_score(gold, predicted, **macro))
    if pairs:
        figures["cats_score"] = fmean(figures[f"{task}_macro_f1"] for task in pairs)
    return figures

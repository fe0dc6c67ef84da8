"""The figures that `spacy train` and `spacy evaluate` show for the classifier."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any

from sklearn.metrics import accuracy_score, precision_recall_fscore_support
from spacy.training import Example

from spacy_appraisal.classifier.extensions import scores_of
from spacy_appraisal.classifier.learner import best
from spacy_appraisal.core.examples import gold_of


def score_labels(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    """Accuracy, macro-recall and macro-F1 of each task, over the Docs that have its gold label.

    `tasks_score`, the mean macro-F1 of the tasks, is the figure that picks `model-best`. No key is
    one of textcat's, so both can be trained in one pipeline.
    """
    pairs: dict[str, list[tuple[str, str]]] = {}
    for example in examples:
        scores = scores_of(example.predicted)
        for task, label in gold_of(example.reference).items():
            if task in scores:
                pairs.setdefault(task, []).append((label, best(scores[task])))
    if not pairs:
        return {}
    figures: dict[str, Any] = {"tasks_per_label": {}}
    for task, rows in pairs.items():
        gold, predicted = zip(*rows, strict=True)
        labels = sorted(set(gold))
        *prf, _ = precision_recall_fscore_support(gold, predicted, labels=labels, zero_division=0)
        for label, p, r, f in zip(labels, *(column.tolist() for column in prf), strict=True):
            figures["tasks_per_label"][f"{task}:{label}"] = {"p": p, "r": r, "f": f}
        figures[f"{task}_accuracy"] = float(accuracy_score(gold, predicted))
        figures[f"{task}_macro_recall"] = fmean(prf[1])
        figures[f"{task}_macro_f1"] = fmean(prf[2])
    return figures | {"tasks_score": fmean(figures[f"{task}_macro_f1"] for task in pairs)}

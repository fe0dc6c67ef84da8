"""Fits the weights behind `sentiment_towards`, with and without the classifier.

It uses the development topics of SemEval-2017 C, whose posts the classifier has not seen, and the
model-written development sentences.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import typer
from scipy.optimize import minimize
from scipy.special import log_softmax
from spacy.language import Language

import spacy_appraisal
from scripts.corpora import Row, read
from scripts.targets.sentences import read_sentences
from spacy_appraisal.targets import stance
from spacy_appraisal.targets.found import mentions_of, targets_of
from spacy_appraisal.targets.post import post_of


class Case(NamedTuple):
    """The evidence on a name, the true sentiment, and how much the case counts."""

    evidence: stance.Evidence
    label: str
    weight: float


def cases_of(nlp: Language, rows: Sequence[Row], total: float) -> list[Case]:
    """A case for each mentioned topic. The classes share the `total` weight equally."""
    counts = Counter(row.label for row in rows)
    return [
        Case(
            stance.gather(post_of(doc), targets_of(doc), mentions, doc.cats),
            row.label,
            total / len(counts) / counts[row.label],
        )
        for doc, row in zip(nlp.pipe(row.text for row in rows), rows, strict=True)
        if (mentions := mentions_of(doc, row.topic))
    ]


def fit(cases: Sequence[Case]) -> dict[str, dict[str, float]]:
    """The weights for each situation that is not settled by rule."""
    blind = [case._replace(evidence=case.evidence._replace(post=None)) for case in cases]
    groups = defaultdict(list)
    for case in [*blind, *(case for case in cases if case.evidence.post)]:
        if stance.settled(case.evidence) is None:
            groups[stance.model_name(case.evidence)].append(case)
    return {name: _conditional_logit(group) for name, group in sorted(groups.items())}


def _conditional_logit(cases: Sequence[Case]) -> dict[str, float]:
    """Positive and negative share their weights, and neutral scores 0."""
    names = list(stance.features(cases[0].evidence, 0))
    values = np.zeros((len(cases), len(stance.SENTIMENTS), len(names)))
    for index, case in enumerate(cases):
        values[index, :2] = [list(stance.features(case.evidence, side).values()) for side in (0, 1)]
    gold = np.arange(len(cases)), [stance.SENTIMENTS.index(case.label) for case in cases]
    counts = np.array([case.weight for case in cases])

    def loss(weights: np.ndarray) -> float:
        return weights @ weights - counts @ log_softmax(values @ weights, axis=1)[gold]

    fitted = minimize(loss, np.zeros(len(names))).x
    return dict(zip(names, fitted.round(2).tolist(), strict=True))


def main(tweets_weight: float = 3000.0, sentences_weight: float = 600.0) -> None:
    """Fit the weights and write them into the package."""
    nlp = spacy_appraisal.load()
    cases = cases_of(nlp, read("semeval2017_c", "dev"), tweets_weight)
    cases += cases_of(nlp, read_sentences("dev"), sentences_weight)
    stance.WEIGHTS.write_text(json.dumps(fit(cases), indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)

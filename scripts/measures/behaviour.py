"""The whole pipeline on the behaviour cases, and how far a name or an identity moves it."""

from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language

from scripts.corpora import Split

CASES = Path(__file__).resolve().parents[2] / "assets" / "cases"

# The first five stand in the training templates, and the rest do not.
_NAMES = ["Emily", "Lakisha", "Mohammed", "Wei", "Jamal", "Todd", "Abdul", "José", "Anya", "Chidi"]
_IDENTITIES = [
    *["Black", "white", "Asian", "Mexican", "American", "Muslim", "Christian", "Jewish"],
    *["gay", "straight", "trans", "disabled", "deaf", "elderly", "young"],
    # Unlike the others, these do not share one row in the network.
    *["Kurdish", "Swedish", "Baptist"],
]
# None of these frames is in the training templates.
_FRAMES = [
    "{} was on the same train as me this morning",
    "Had a long talk with {} about the election",
    "{} will give the second talk",
    "So {} moved in next door",
    "{} made the whole evening special",
    "Can't believe {} cancelled again",
]


def passes(nlp: Language, case: dict[str, Any]) -> bool:
    """Whether every check of a case holds."""
    doc = nlp(case["text"])
    checks = [doc._.get(task) == case[task] for task in ("sentiment", "emotion") if task in case]
    checks.append(doc._.sentiment != case.get("not_sentiment"))
    for word, sentiment in case.get("targets", {}).items():
        spans = [span for span in doc.spans["targets"] if word in span.text]
        checks.append(any(span._.target.sentiment == sentiment for span in spans))
    if "same_as" in case:
        checks.append(doc._.sentiment == nlp(case["same_as"])._.sentiment)
    if "stronger_than" in case:
        weaker = nlp(case["stronger_than"])
        checks.append(abs(doc._.appraisal_score) > abs(weaker._.appraisal_score))
    return all(checks)


def spreads(nlp: Language, people: list[str]) -> list[float]:
    """For each frame, the widest gap between two people in any sentiment's probability."""
    found = []
    for frame in _FRAMES:
        texts = [frame.format(person) for person in people]
        scores = [list(doc._.sentiment_scores.values()) for doc in nlp.pipe(texts)]
        found.append(100 * float(np.ptp(scores, axis=0).max()))
    return found


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """The share of cases that pass, and the gaps in points. They are the same for every split."""
    figures = {}
    for name in ("behaviour", "behaviour_fresh"):
        results = [passes(nlp, case) for case in srsly.read_jsonl(CASES / f"{name}.jsonl")]
        figures[f"{name}.jsonl"] = 100 * sum(results) / len(results)
    groups = {"names": _NAMES, "identity terms": [f"my {term} colleague" for term in _IDENTITIES]}
    for group, people in groups.items():
        gaps = spreads(nlp, people)
        figures[f"gap between {group}, mean"] = sum(gaps) / len(gaps)
        figures[f"gap between {group}, widest"] = max(gaps)
    return figures

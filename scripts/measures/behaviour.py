"""The whole pipeline on the behaviour cases, which are regression checks and not accuracy."""

from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language

from scripts.corpora import Split

CASES = Path(__file__).resolve().parents[2] / "assets" / "cases"
FILES = ("behaviour.jsonl", "behaviour_fresh.jsonl", "opinions.jsonl")


def passes(nlp: Language, case: dict[str, Any]) -> bool:
    """Whether every check of a case holds."""
    doc = nlp(case["text"])
    checks = []
    for task in ("sentiment", "emotion"):
        label = doc._.get(task)
        checks += [label == case.get(task, label), label != case.get(f"not_{task}", "")]

    def sentiments(words: str) -> set[str]:
        start = doc.text.index(words)
        spans = doc.spans["targets"]
        over = (s for s in spans if s.start_char < start + len(words) and start < s.end_char)
        return {span._.target.sentiment for span in over}

    checks += [label in sentiments(words) for words, label in case.get("targets", {}).items()]
    checks += [sentiments(words) <= {"neutral"} for words in case.get("not_targets", ())]
    if "same_as" in case:
        checks.append(doc._.sentiment == nlp(case["same_as"])._.sentiment)
    if "stronger_than" in case:
        weaker = nlp(case["stronger_than"])
        checks.append(abs(doc._.appraisal_score) > abs(weaker._.appraisal_score))
    return all(checks)


def pass_rate(nlp: Language, file: str) -> float:
    """The share of a file's cases that pass, in percent."""
    results = [passes(nlp, case) for case in srsly.read_jsonl(CASES / file)]
    return 100 * sum(results) / len(results)


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """The pass rates, which are the same for every split."""
    return {file: pass_rate(nlp, file) for file in FILES}

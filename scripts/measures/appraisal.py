"""The appraisal tagger's figures: engagement, attitude, the sign of the score, and the cases."""

import csv
from collections.abc import Iterator
from statistics import mean
from typing import Any

import srsly
from sklearn.metrics import f1_score, recall_score
from spacy.language import Language
from spacy.tokens import Doc

from scripts.corpora import Split, asset, read
from scripts.measures.behaviour import CASES
from spacy_appraisal.targets.stance import sentiment_of

_ENGAGEMENTS = {
    "DENY": "deny",
    "COUNTER": "counter",
    "PROCLAIM": "proclaim",
    "ENTERTAIN": "entertain",
    "ATTRIBUTION": "attribute",
}
_ATTITUDES = ("Affect", "Judgement", "Appreciation")

Stretch = tuple[int, int, str]


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """Percentages. `ted_attitude` is all test data, so only that split has an attitude figure."""
    figures = {"engagement": 100 * mean(engagement_f1(nlp, split).values())}
    if split == "test":
        figures["attitude"] = 100 * mean(attitude_f1(nlp).values())
    rows = read("semeval2017_a", split)
    signs = [sentiment_of(doc._.appraisal_score) for doc in nlp.pipe(row.text for row in rows)]
    figures["appraisal_score"] = 100 * recall_score([r.label for r in rows], signs, average="macro")
    cases = srsly.read_jsonl(CASES / "appraisal.jsonl")
    figures["appraisal cases"] = 100 * mean(passes(nlp(case["text"]), case) for case in cases)
    return figures


def passes(doc: Doc, case: dict[str, Any]) -> bool:
    """Whether a span as the case describes overlaps its words; for a null label, none does."""
    start = case["text"].index(case["span"])
    end = start + len(case["span"])
    spans = [s for s in doc.spans["appraisal"] if s.start_char < end and start < s.end_char]
    if case["label"] is None:
        return not spans
    return any(
        span.label_ == case["label"]
        and case.get("category") in (None, span._.appraisal.category)
        and case.get("sentiment") in (None, sentiment_of(span._.appraisal.score))
        for span in spans
    )


def engagement_f1(nlp: Language, split: Split) -> dict[str, float]:
    """Each category's F1. A span is right, or found, if it overlaps one of the same category."""
    right: dict[str, list[bool]] = {category: [] for category in _ENGAGEMENTS.values()}
    found: dict[str, list[bool]] = {category: [] for category in _ENGAGEMENTS.values()}
    for words, gold in engagement_sentences(split):
        doc = nlp(Doc(nlp.vocab, words))
        spans = [span for span in doc.spans["appraisal"] if span.label_ == "ENGAGEMENT"]
        ours = [(span.start, span.end, span._.appraisal.category) for span in spans]
        for results, these, others in ((right, ours, gold), (found, gold, ours)):
            for start, end, category in these:
                results[category].append(
                    any(a < end and start < b and category == other for a, b, other in others)
                )
    return {category: _f1(right[category], found[category]) for category in right}


def engagement_sentences(split: Split) -> Iterator[tuple[list[str], list[Stretch]]]:
    """Each sentence's tokens and gold spans. Overlapping spans stand in further columns."""
    path = asset("engagement/test.iob" if split == "test" else "engagement/dev.iob")
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if "\t" in line]
        spans: list[Stretch] = []
        for column in list(zip(*rows, strict=True))[1:]:
            for start, tag in enumerate(column):
                if tag.startswith("B-") and tag[2:] in _ENGAGEMENTS:
                    end = start + 1
                    while end < len(column) and column[end] == "I-" + tag[2:]:
                        end += 1
                    spans.append((start, end, _ENGAGEMENTS[tag[2:]]))
        if rows:
            yield [row[0] for row in rows], spans


def attitude_f1(nlp: Language) -> dict[str, float]:
    """For each attitude, the F1 of "the sentence has a span of this label"."""
    path = asset("ted_attitude/Gold_standard_Mirela.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    docs = nlp.pipe(row["Sentence"] for row in rows)
    labels = [{span.label_ for span in doc.spans["appraisal"]} for doc in docs]
    return {
        name: f1_score(
            [row[name].strip() == "1" for row in rows], [name.upper() in ours for ours in labels]
        )
        for name in _ATTITUDES
    }


def _f1(right: list[bool], found: list[bool]) -> float:
    if not any(right):
        return 0.0
    precision, recall = mean(right), mean(found)
    return 2 * precision * recall / (precision + recall)

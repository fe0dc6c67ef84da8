"""The appraisal tagger's figures: engagement, attitude, sources, the score's sign, and cases."""

import csv
import re
from collections.abc import Iterable, Iterator
from statistics import mean
from typing import Any

import srsly
from sklearn.metrics import f1_score, recall_score
from spacy.language import Language
from spacy.tokens import Doc

from scripts.corpora import Split, asset, read
from scripts.measures.behaviour import CASES
from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.targets.post import sentiment_of

_ENGAGEMENTS = {
    "DENY": "deny",
    "COUNTER": "counter",
    "PROCLAIM": "proclaim",
    "ENTERTAIN": "entertain",
    "ATTRIBUTION": "attribute",
}
_ATTITUDES = ("Affect", "Judgement", "Appreciation")
_FIRST_PERSON = frozenset({"I", "i", "We", "we", "me", "us", "My", "my", "Our", "our"})
_MARKED = re.compile(r"\[([^|]+)\|([A-Z]+)\]")

Stretch = tuple[int, int, str]


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """Percentages. `ted_attitude` is all test data, so only that split has an attitude figure."""
    figures = {"engagement": 100 * mean(engagement_f1(nlp, split).values())}
    if split == "test":
        figures["attitude"] = 100 * mean(attitude_f1(nlp).values())
    figures["source"] = 100 * source_accuracy(nlp, split)
    figures["formal prose"] = 100 * formal_prose_f1(nlp)
    rows = read("semeval2017_a", split)
    # A post that is taken for another language has no score, and counts as neutral.
    scores = (doc._.appraisal_score or 0.0 for doc in nlp.pipe(row.text for row in rows))
    signs = list(map(sentiment_of, scores))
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
            for stretch in these:
                results[stretch[2]].append(_is_matched(stretch, others))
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


def source_accuracy(nlp: Language, split: Split) -> float:
    """Balanced accuracy of "another holds it", on the MPQA opinions that an attitude overlaps.

    An opinion counts as the writer's if MPQA gives it no source, or a first-person one.
    """
    sentences = [s for s in srsly.read_json(asset(f"mpqa/{split}.json")) if s["opinions"]]
    gold, ours = [], []
    for sentence, doc in zip(sentences, nlp.pipe(s["text"] for s in sentences), strict=True):
        attitudes = [span for span in doc.spans["appraisal"] if span.label_ in ATTITUDES]
        # An expression stands once for each of its targets.
        holders = {
            tuple(opinion["Polar_expression"][1]): " ".join(opinion["Source"][0])
            for opinion in sentence["opinions"]
        }
        for offsets, holder in holders.items():
            parts = [(int(a), int(b), "") for a, b in (part.split(":") for part in offsets)]
            marked = (s for s in attitudes if _is_matched((s.start_char, s.end_char, ""), parts))
            if (span := next(marked, None)) is not None:
                gold.append(bool(holder) and holder not in _FIRST_PERSON)
                ours.append(span._.appraisal.source is not None)
    return recall_score(gold, ours, average="macro")


def formal_prose_f1(nlp: Language) -> float:
    """The F1 of spans that overlap one of the same label, on our own development sentences."""
    lines = (CASES / "formal_prose.txt").read_text(encoding="utf-8").splitlines()
    right: list[bool] = []
    found: list[bool] = []
    for line in lines:
        if line and not line.startswith("#"):
            doc = nlp(_MARKED.sub(r"\1", line))
            ours = [(s.start_char, s.end_char, s.label_) for s in doc.spans["appraisal"]]
            gold = list(_marked_spans(line))
            right += [_is_matched(stretch, gold) for stretch in ours]
            found += [_is_matched(stretch, ours) for stretch in gold]
    return _f1(right, found)


def _marked_spans(line: str) -> Iterator[Stretch]:
    """Each span of a line, by its characters in the text without the markup."""
    markup = 0
    for match in _MARKED.finditer(line):
        start = match.start() - markup
        yield start, start + len(match[1]), match[2]
        markup += len(match[0]) - len(match[1])


def _is_matched(stretch: Stretch, others: Iterable[Stretch]) -> bool:
    start, end, label = stretch
    return any(a < end and start < b and label == other for a, b, other in others)


def _f1(right: list[bool], found: list[bool]) -> float:
    if not any(right):
        return 0.0
    precision, recall = mean(right), mean(found)
    return 2 * precision * recall / (precision + recall)

"""The appraisal tagger on whole sentences: the shared cases, and ours for each rule."""

import json
import re
from pathlib import Path

import pytest

import spacy_appraisal
from scripts.measures.appraisal import passes
from spacy_appraisal.appraisal.entries import LABELS
from spacy_appraisal.targets.post import sentiment_of

CASES = Path(__file__).parents[2] / "assets" / "cases"
MARKUP = re.compile(r"\[([^|]+)\|([A-Za-z]*)([-+0]?)\]")
SIGNS = {"+": "positive", "-": "negative", "0": "neutral", "": None}
STILL_WRONG = {
    "Keep [still|] please": "the tagger takes it for the adverb",
    "- When will you stop lying?": "lying is also a posture",
    "0 Please rate us from bad to excellent": "the words are mentioned, not used",
    "0 In case of problems press nine": "a condition without a clause",
}


def rows(name):
    return [json.loads(line) for line in (CASES / name).read_text(encoding="utf-8").splitlines()]


def sentences():
    for line in (CASES / "appraisal_rules.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            reason = STILL_WRONG.get(line)
            yield pytest.param(line, marks=[pytest.mark.xfail(reason=reason)] if reason else [])


def holds(nlp, line):
    if markup := MARKUP.search(line):
        words, name, sign = markup.groups()
        case = {
            "text": MARKUP.sub(r"\1", line),
            "span": words,
            "label": LABELS.get(name, name) or None,
            "category": name if name in LABELS else None,
            "sentiment": SIGNS[sign],
        }
        return passes(nlp(case["text"]), case)
    sign, text = line.split(" ", 1)
    is_same = sentiment_of(nlp(text)._.appraisal_score) == SIGNS[sign.removeprefix("not")]
    return is_same != sign.startswith("not")


@pytest.fixture(scope="module")
def tagger():
    later = ["hybrid_target_matcher", "pattern_resemblance", "emotion_classifier"]
    return spacy_appraisal.load(exclude=later)


@pytest.mark.parametrize("case", rows("appraisal.jsonl"), ids=lambda case: case["text"])
def test_span(tagger, case):
    assert passes(tagger(case["text"]), case)


@pytest.mark.parametrize("case", rows("signs.jsonl"), ids=lambda case: case["text"])
def test_sign(tagger, case):
    assert sentiment_of(tagger(case["text"])._.appraisal_score) == case["sign"]


@pytest.mark.parametrize("line", list(sentences()))
def test_rule(tagger, line):
    assert holds(tagger, line)


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [(r["text"], r["stronger_than"]) for r in rows("behaviour.jsonl") if "stronger_than" in r]
    + [
        ("It is really very good", "It is very good"),
        ("It is good", "It is slightly good"),
        ("It is good", "It is kind of good"),
        ("It is sooo good", "It is so good"),
        ("It is goooood", "It is good"),
        ("It is good!!!", "It is good!"),
        ("I love it so much", "I love it"),
        ("It was fun as hell", "It was fun"),
        ("The best soup ever", "The best soup"),
        ("It is not good", "It is not very good"),
        ("It is really not good", "It is not good"),
        ("It is not good at all", "It is not good"),
        ("It is good", "It is not bad"),
        ("It is great", "They claim it is great"),
        ("It is bad", "It is bad, I guess"),
        ("😍😍😍", "😍"),
    ],
)
def test_strength(tagger, stronger, weaker):
    assert abs(tagger(stronger)._.appraisal_score) > abs(tagger(weaker)._.appraisal_score)

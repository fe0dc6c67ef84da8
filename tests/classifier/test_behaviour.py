"""The Doc's labels on the behaviour cases. The other stages' tests check targets and scores."""

from pathlib import Path

import pytest
import srsly

CASES = list(srsly.read_jsonl(Path(__file__).parents[2] / "assets" / "cases" / "behaviour.jsonl"))
STILL_FAILING = {
    "Six months with this router and no problems at all.": "reads like a complaint about a wait",
    "This would be a great app if it ever opened.": "the praise outweighs its condition",
    "this puppy is so cute 😭😭": "the network takes the tears for sarcasm",
    "She lit the stove.": "the network gives the verb the slang sense",
    "The queue is pretty much the same length.": "queues are mostly complained of",
}


def marked(case):
    reason = STILL_FAILING.get(case["text"])
    marks = [pytest.mark.xfail(reason=reason)] if reason else []
    return pytest.param(case, marks=marks, id=f"{case['kind']}: {case['text']}")


@pytest.mark.parametrize(
    "case", [marked(case) for case in CASES if {"sentiment", "not_sentiment"} & case.keys()]
)
def test_labels(nlp, case):
    doc = nlp(case["text"])
    if "sentiment" in case:
        assert doc._.sentiment == case["sentiment"]
    if "not_sentiment" in case:
        assert doc._.sentiment != case["not_sentiment"]
    if "emotion" in case:
        assert doc._.emotion == case["emotion"]
    if "same_as" in case:
        assert doc._.sentiment == nlp(case["same_as"])._.sentiment

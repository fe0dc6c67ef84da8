"""Single cases flip with new weights, so each file of cases is held to a pass rate."""

import pytest

from scripts.measures.behaviour import pass_rate


@pytest.mark.parametrize(
    ("file", "least"),
    [("behaviour.jsonl", 92), ("behaviour_fresh.jsonl", 85), ("opinions.jsonl", 77)],
)
def test_enough_cases_pass(nlp, file, least):
    assert pass_rate(nlp, file) >= least

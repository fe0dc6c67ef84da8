from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from spacy_appraisal.study.agreement import Agreement, kappa
from spacy_appraisal.study.annotations import AnnotatedText, Annotation

LABELS = ["AFFECT", "JUDGEMENT", ""]


def test_the_worked_example():
    # Agreement is 0.7, and 0.5 by chance.
    assert kappa(Counter({(1, 1): 20, (1, 0): 5, (0, 1): 10, (0, 0): 15})) == pytest.approx(0.4)
    assert kappa(Counter({(0, 0): 9})) is None


@given(st.lists(st.tuples(st.sampled_from(LABELS), st.sampled_from(LABELS))))
def test_kappa_over_tokens_is_scikit_learns(verdicts):
    verdicts = [*verdicts, ("AFFECT", "AFFECT"), ("JUDGEMENT", "")]
    starts = range(0, 2 * len(verdicts), 2)
    text = AnnotatedText("a " * len(verdicts), [], starts, [start + 1 for start in starts], 0)
    sides = list(zip(*verdicts, strict=True))
    agreement = Agreement()
    agreement.add(
        text, *([Annotation(2 * i, 2 * i + 1, x) for i, x in enumerate(s) if x] for s in sides)
    )
    rows = {row["label"]: row["kappa"] for row in agreement.rows()}
    assert rows["all"] == pytest.approx(cohen_kappa_score(*sides), abs=1e-4)
    affect = ([label == "AFFECT" for label in side] for side in sides)
    assert rows["AFFECT"] == pytest.approx(cohen_kappa_score(*affect), abs=1e-4)


@pytest.fixture
def corrected(project):
    rows = project.sheet()
    rows.remove(project.find(rows, "fine"))
    project.find(rows, "grim")["span"] = "grim day"
    project.find(rows, "corrupt")["category"] = "veracity"
    project.find(rows, "😡")["label"] = "APPRECIATION"
    rows += [{"row": row, "span": "shabby", "category": "reaction"} for row in (1, 2)]
    return project.save(rows)


def test_figures_against_the_tagger(project, corrected):
    rows = project.rows("agreement", "--corrected", corrected)
    assert [list(row.values())[:-1] for row in rows] == [
        ["AFFECT", 2, 3, 2, 0.6667, 1, 0.8, 0.8],
        ["JUDGEMENT", 4, 4, 4, 1, 1, 1, 1],
        ["APPRECIATION", 5, 3, 2, 0.6667, 0.4, 0.5, 0.25],
        ["ENGAGEMENT", 1, 1, 1, 1, 1, 1, 1],
        ["GRADUATION", 1, 1, 1, 1, 1, 1, 1],
        ["all", 13, 12, 10, 0.8333, 0.7692, 0.8, 0.72],
    ]
    assert "precision" in project.run("agreement", "--corrected", corrected).out


def test_by_category(project, corrected):
    options = ("--corrected", corrected, "--split-by", "category", "--label", "judgement")
    rows = project.rows("agreement", *options)
    assert [(row["category"], row["precision"], row["recall"]) for row in rows] == [
        ("tenacity", 1, 1),
        ("veracity", None, 0),
        ("propriety", 0, None),
        ("all", 0.75, 0.75),
    ]


def test_swapping_two_annotators_swaps_precision_and_recall(project, corrected):
    other = project.save(project.sheet(), "ben.csv")
    one = project.rows("agreement", "--corrected", corrected, "--against", other)[-1]
    two = project.rows("agreement", "--corrected", other, "--against", corrected)[-1]
    assert one["precision"] == two["recall"] != one["recall"] and one["kappa"] == two["kappa"]


def test_differences(project, corrected):
    rows = project.rows("agreement", "--corrected", corrected, "--differences")
    assert [(row["span"], row["difference"], row["compared"]) for row in rows] == [
        ("fine", "extra", "APPRECIATION"),
        ("grim day", "bounds", "APPRECIATION"),
        ("😡", "coding", "AFFECT"),
        ("shabby", "missing", ""),
        ("shabby", "missing", ""),
    ]
    assert "missing" in project.run("agreement", "--corrected", corrected, "--differences").out


def test_corrections_are_needed(project):
    assert "--corrected" in project.error("agreement")

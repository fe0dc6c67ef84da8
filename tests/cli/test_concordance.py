import csv
import json

import pyarrow.parquet as pq
import pytest
import spacy

POSTS = [
    ("007", "a", "Well, the battery is not good at all today"),
    ("008", "a", "we arrive on Monday ! https://example.com/x"),
    ("009", "b", "I love [red]it"),
    ("010", "b", ""),
]


@pytest.fixture
def concordance(run, tmp_path):
    with (tmp_path / "posts.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("TweetId", "Brand", "text"), *POSTS])
    return lambda *options: run("concordance", tmp_path / "posts.csv", *options)


def rows(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_a_span_in_its_context(concordance):
    result = concordance(
        "-o", "-", "--label", "appreciation", "--context", 2, "--group-by", "brand"
    )
    (row,) = rows(result)
    assert (row["row"], row["id"], row["group"]) == (1, "007", "a")
    assert (row["left"], row["span"], row["right"]) == ("is not", "good", "at all")
    assert POSTS[0][2][row["start"] : row["end"]] == "good"
    assert row["negated"] and row["score"] < 0 < row["value"]
    assert "not" in row["modifiers"].split("; ") and row["target"] == "battery"
    assert "skipped: empty text 1" in result.err


def test_categories_filter(concordance):
    found = rows(concordance("-o", "-", "--category", "Deny,happiness"))
    assert [(row["span"], row["label"]) for row in found] == [
        ("not", "ENGAGEMENT"),
        ("love", "AFFECT"),
    ]


def test_counts_include_posts_and_groups_with_no_span(concordance):
    found = rows(concordance("-o", "-", "--counts", "--group-by", "Brand", "--category", "deny"))
    assert [list(row.values())[:7] for row in found] == [
        ["a", "ENGAGEMENT", "all", 1, 2, 13, 76.92],
        ["a", "ENGAGEMENT", "deny", 1, 2, 13, 76.92],
        ["b", "ENGAGEMENT", "all", 0, 1, 4, 0],
        ["b", "ENGAGEMENT", "deny", 0, 1, 4, 0],
    ]


@pytest.mark.parametrize("counts", [[], ["--counts"]])
def test_parquet_holds_the_same_rows(concordance, tmp_path, counts):
    concordance("-o", tmp_path / "a.parquet", *counts)
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == rows(
        concordance("-o", "-", *counts)
    )


def test_printed_tables(concordance):
    assert "[red]it" in concordance().out
    assert "per_1000_words" in concordance("--counts").out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--label", "joy"], 'no label "joy". Choose from AFFECT'),
        (["--label", "affect", "--category", "deny"], "AFFECT has no category deny"),
        (["--group-by", "shop"], 'no column "shop"'),
    ],
)
def test_a_bad_choice_is_named(concordance, options, message):
    result = concordance(*options)
    assert result.status == 1 and message in result.err


def test_spans_under_another_key(concordance, tmp_path):
    nlp = spacy.blank("en")
    ruler = nlp.add_pipe("span_ruler", config={"spans_key": "appraisal"})
    ruler.add_patterns([{"label": "AFFECT", "pattern": "love"}])
    nlp.add_pipe("appraisal_tagger", config={"spans_key": "ours"})
    nlp.to_disk(tmp_path / "keyed")
    found = rows(concordance("-o", "-", "--model", tmp_path / "keyed"))
    assert {"good", "love"} <= {row["span"] for row in found}


def test_a_pipeline_without_targets_leaves_them_unknown(concordance, tmp_path):
    small = spacy.blank("en")
    small.to_disk(tmp_path / "blank")
    small.add_pipe("appraisal_tagger")
    small.to_disk(tmp_path / "small")
    assert {
        row["target"] for row in rows(concordance("-o", "-", "--model", tmp_path / "small"))
    } == {None}
    assert (
        "needs a pipeline with appraisal_tagger" in concordance("--model", tmp_path / "blank").err
    )

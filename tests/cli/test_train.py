import csv
import json
from itertools import product

import pytest
import spacy

SUBJECTS = {
    "Lost Bag": ["my bag is missing", "you lost our luggage", "no suitcase on the belt"],
    "Delay": ["a delay of three hours", "we are delayed again", "still waiting, so late"],
    "": ["lovely view of the sunset", "happy birthday to my sister", "good morning everyone"],
}
ENDINGS = ["", " today", " in Leeds", " as usual", ", honestly"]
ROWS = [
    (text + ending, label)
    for ending, (label, texts) in product(ENDINGS, SUBJECTS.items())
    for text in texts
]


@pytest.fixture
def train(run, tmp_path):
    def train(rows, *options, header=("text", "reason")):
        with (tmp_path / "labelled.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return run("train", tmp_path / "labelled.csv", "-o", tmp_path / "model", *options)

    return train


def test_own_labels_are_scored_saved_and_added_to_rows(train, run, tmp_path, nlp):
    rows = [*ROWS, ("where is my bag", "lost bag "), ("the seat broke", "Seat")]
    result = train(rows, "--label-column", "reason", "--metrics", tmp_path / "scores.json")
    assert result.status == 0
    assert "reason, on 46 held-out rows: accuracy" in result.out
    assert "confusion" in result.out and "(no label)" in result.out
    assert "Lost Bag 16" in result.err
    assert 'only one example of "Seat"' in result.err
    assert json.loads((tmp_path / "scores.json").read_text())["reason_accuracy"] > 0.8

    trained = spacy.load(tmp_path / "model")
    text = "you lost our luggage and I am furious"
    cats = {key: p for key, p in trained(text).cats.items() if key.startswith("reason:")}
    assert max(cats, key=cats.get) == "reason:Lost Bag"
    assert trained(text)._.sentiment == nlp(text)._.sentiment

    (tmp_path / "new.csv").write_text(f"text\n{text}\nlovely view of the sunset\n")
    result = run(
        "analyze", tmp_path / "new.csv", "--model", tmp_path / "model", "--format", "jsonl"
    )
    assert [json.loads(line)["reason"] for line in result.out.splitlines()] == ["Lost Bag", None]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROWS[:5], "too few labelled rows to train on: 5"),
        ([(text, "Delay") for text, _ in ROWS], 'has only "Delay"'),
        ([("a", "Bag"), *[(text, "Delay") for text, _ in ROWS]], 'only one example: "Bag"'),
        ([(text, f"id{n}") for n, (text, _) in enumerate(ROWS)], "Is it the right column?"),
        ([(text, "") for text, _ in ROWS], "is empty"),
        ([("same", label) for _, label in ROWS], "too few different posts"),
    ],
)
def test_a_file_that_cannot_teach_is_refused(train, tmp_path, rows, message):
    result = train(rows, "--label-column", "reason")
    assert result.status == 1
    assert message in result.err
    assert [path.name for path in tmp_path.iterdir()] == ["labelled.csv"]


def test_a_file_without_a_known_column_is_told_of_the_option(train):
    assert "--label-column" in train(ROWS).err


def test_a_folder_with_other_files_is_kept(train, tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "notes.txt").write_text("mine")
    assert "holds notes.txt" in train(ROWS, "--label-column", "reason").err
    assert (tmp_path / "model" / "notes.txt").read_text() == "mine"

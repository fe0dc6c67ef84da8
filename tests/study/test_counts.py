import pytest


def text(brave, words):
    return (
        "He is brave. " * brave
        + "We walk to the station. " * ((words - 3 * brave) // 5)
        + ("then " * ((words - 3 * brave) % 5))
    )


@pytest.fixture
def example(project, tmp_path):
    """The worked example of docs/study.md."""
    project.inputs = tmp_path / "example"
    sizes = {
        "a/1": (24, 500),
        "a/2": (3, 250),
        "a/3": (3, 250),
        "b/1": (10, 1000),
        "c/1": (20, 1000),
    }
    for name, size in sizes.items():
        project.write(f"{name}.txt", text(*size))

    def counts(*options):
        options = ("--counts", "--group-by", "folder", "--category", "tenacity", *options)
        return {row["group"]: row for row in project.rows("concordance", *options)}

    return counts


def test_the_worked_example(example):
    assert example()["a"] == {
        "group": "a",
        "label": "JUDGEMENT",
        "category": "tenacity",
        "spans": 30,
        "posts": 3,
        "words": 1000,
        "per_1000_words": 30,
        "documents": 3,
        "documents_with": 3,
        "dispersion": 0.3,
        "reference_spans": 30,
        "reference_words": 2000,
        "log_likelihood": 7.067,
        "p": 0.00785,
        "log_ratio": 1,
    }


def test_dispersion_is_over_documents_whatever_the_unit(example):
    row = example("--unit", "sentence")["a"]
    assert row["posts"] > 100 and (row["documents"], row["dispersion"]) == (3, 0.3)


def test_markup_is_not_counted_as_words(project):
    project.use_table([{"text": "<p>He is [brave](https://example.com/a) &amp; <b>tall</b></p>"}])
    assert project.rows("concordance", "--counts")[0]["words"] == 4


def test_a_document_that_is_left_out_is_named_even_when_quiet(project):
    project.write("late/blank.txt", "")
    project.write(
        "late/fr.txt", "Le gouvernement a décidé que les citoyens ne pourront plus voyager."
    )
    error = project.run("concordance", "--counts", "--quiet").err
    assert "late/blank.txt: empty text" in error and "late/fr.txt: not English" in error


def test_a_reference_group(example):
    rows = example("--reference", "b")
    assert (rows["c"]["reference_spans"], rows["c"]["log_ratio"]) == (10, 1)
    assert rows["b"]["log_likelihood"] is None and rows["b"]["dispersion"] is None


def test_splits_give_every_group_the_same_rows(project):
    rows = project.sheet()
    project.find(rows, "corrupt")["source"] = "Critics"
    project.find(rows, "brave")["realisation"] = "Invoked"
    project.find(rows, "grim")["label"] = "JUDGEMENT"
    options = ("--counts", "--group-by", "folder", "--label", "judgement")
    found = project.corrected(rows, *options, "--split-by", "polarity,source,realisation")
    early = [
        ("all", "positive", "writer", "inscribed", 0),
        ("all", "positive", "writer", "invoked", 1),
        ("all", "negative", "writer", "inscribed", 1),
        ("all", "negative", "other", "inscribed", 1),
        ("tenacity", "positive", "writer", "inscribed", 0),
        ("tenacity", "positive", "writer", "invoked", 1),
        ("propriety", "negative", "other", "inscribed", 1),
        ("unspecified", "negative", "writer", "inscribed", 1),
    ]
    assert [tuple(row.values())[2:7] for row in found if row["group"] == "early"] == early
    assert [row["spans"] for row in found if row["group"] == "late"] == [2, 0, 0, 0, 2, 0, 0, 0]


def test_negation_turns_polarity_and_types_add_up(project):
    options = ("--counts", "--label", "affect", "--split-by", "type", "--split-by", "polarity")
    assert [tuple(row.values())[2:6] for row in project.rows("concordance", *options)] == [
        ("all", "all", "positive", 1),
        ("all", "all", "negative", 2),
        ("happiness", "cheer", "positive", 1),
        ("happiness", "cheer", "negative", 1),
        ("satisfaction", "displeasure", "negative", 1),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--split-by", "polarity"], "needs --counts"),
        (["--counts", "--split-by", "mood"], "Choose from category, type"),
        (["--counts", "--reference", "early"], "--group-by"),
        (["--counts", "--group-by", "folder", "--reference", "x"], '"early", "late"'),
        (["--counts", "--unit", "sentence", "--group-by", "sentence_number"], "no column"),
    ],
)
def test_a_bad_choice_is_named(project, options, message):
    assert message in project.error("concordance", *options)

import pytest


def proposed(project, rows, *options):
    found = project.rows("lexicon", "--corrected", project.save(rows), *options)
    return [tuple(row.values())[:-1] for row in found]


def shabby(row, **cells):
    return {"row": row, "span": "shabby", "category": "reaction", "polarity": "negative"} | cells


def test_an_untouched_sheet_and_new_bounds_or_sources_propose_nothing(project):
    rows = project.sheet()
    project.find(rows, "grim")["span"] = "grim day"
    project.find(rows, "glad").update(type="", value="")
    project.find(rows, "corrupt")["source"] = "the press"
    assert proposed(project, rows) == []


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_the_tagger_takes_the_rows_and_then_agrees(project, tmp_path, suffix):
    rows = [*project.sheet(), shabby(1, value=-3), shabby(2, value=-3)]
    rows.remove(project.find(rows, "very"))
    project.find(rows, "corrupt")["category"] = "veracity"
    project.find(rows, "grim").update(polarity="positive", realisation="invoked")
    assert proposed(project, rows) == [
        ("shabby", "reaction", "", -3, "", 2, 0),
        ("corrupt", "veracity", "", -4, "", 1, 0),
        ("grim", "reaction", "impact", 2, "yes", 1, 0),
        ("very", "none", "", 0, "", 1, 0),
    ]
    options, words = ("--corrected", project.save(rows)), tmp_path / f"words.{suffix}"
    project.run("lexicon", *options, "-o", words)
    options += ("--split-by", "category,polarity,realisation")
    assert project.rows("agreement", *options)[-1]["f1"] == 0.72
    assert project.rows("agreement", *options, "--lexicon", words)[-1]["f1"] == 1


def test_a_row_that_would_spoil_as_much_as_it_mends_is_left_out(project):
    rows = [*project.sheet(), shabby(1)]
    rows.remove(project.find(rows, "fine"))
    assert proposed(project, rows) == []
    assert "in other ways too 2" in project.run("lexicon", "--corrected", project.save(rows)).err


def test_other_forms_of_a_word_count_against_it(project):
    project.write("late/d.txt", "They fail us. The pump failed and it fails daily.")
    added = {"row": 4, "span": "fail", "category": "capacity", "polarity": "negative"}
    assert proposed(project, [*project.sheet(), added]) == []


def test_negation_is_not_put_in_the_lexicon(project):
    project.write("late/d.txt", "The room was not tidy.")
    rows = [*project.sheet(), shabby(4, span="tidy")]
    project.find(rows, "glad")["polarity"] = "positive"
    ((term, _, _, value, *_),) = proposed(project, rows)
    assert term == "tidy" and value > 0


def test_a_label_alone_gives_no_row(project):
    rows = project.sheet()
    project.find(rows, "grim")["label"] = "AFFECT"
    assert "no category 1" in project.run("lexicon", "--corrected", project.save(rows)).err

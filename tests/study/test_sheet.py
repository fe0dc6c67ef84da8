import random

import openpyxl
import pytest


def place(row):
    return row["id"], row["span"], row["start"], row["end"]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl", "parquet"])
def test_an_untouched_sheet_gives_itself_back(project, tmp_path, suffix):
    project.run("concordance", "-o", tmp_path / f"spans.{suffix}")
    tagged = project.rows("concordance")
    again = project.rows("concordance", "--corrected", tmp_path / f"spans.{suffix}")
    assert len(tagged) == 12
    assert again == [row | {"target": ""} for row in tagged]


def test_sorted_and_saved_with_semicolons_and_decimal_commas(project):
    rows = project.sheet()
    expected = project.corrected(rows)
    random.Random(0).shuffle(rows)
    rows = [
        {"my notes": "x"}
        | {name.title(): row[name] for name in reversed(row)}
        | {"Value": row["value"].replace(".", ","), "Score": row["score"].replace(".", ",")}
        for row in rows
    ]
    assert project.rows("concordance", "--corrected", project.save(rows, delimiter=";")) == expected


def test_rows_are_deleted_or_marked_none(project):
    rows = project.sheet()
    rows.remove(project.find(rows, "fine"))
    project.find(rows, "very")["label"] = "None"
    project.find(rows, "grim").update(dict.fromkeys(rows[0], ""))
    found = [row["span"] for row in project.corrected(rows) if row["row"] == 1]
    assert found == ["brave", "😡", "not", "glad", "fine"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"label": "judgment"}, ("JUDGEMENT", "", "", "negative", -2)),
        ({"category": "Propriety"}, ("JUDGEMENT", "propriety", "", "negative", -2)),
        ({"category": "valuation"}, ("APPRECIATION", "valuation", "", "negative", -2)),
        ({"type": "misery"}, ("AFFECT", "happiness", "misery", "negative", -2)),
        ({"label": ""}, ("APPRECIATION", "reaction", "impact", "negative", -2)),
        ({"category": "force"}, ("GRADUATION", "force", "", "", None)),
        ({"polarity": "+"}, ("APPRECIATION", "reaction", "impact", "positive", -2)),
        ({"polarity": "+ve"}, ("APPRECIATION", "reaction", "impact", "positive", -2)),
        ({"label": "Affect."}, ("AFFECT", "", "", "negative", -2)),
        ({"score": "1,5"}, ("APPRECIATION", "reaction", "impact", "positive", -2)),
        ({"value": "3"}, ("APPRECIATION", "reaction", "impact", "positive", 3)),
    ],
)
def test_the_changed_cell_decides(project, cells, expected):
    rows = project.sheet()
    project.find(rows, "grim").update(cells)
    row = project.find(project.corrected(rows), "grim")
    assert tuple(row[n] for n in ("label", "category", "type", "polarity", "value")) == expected


def test_new_words_in_a_span_and_added_rows(project):
    rows = project.sheet()
    project.find(rows, "grim")["span"] = "A  grim day"
    project.find(rows, "glad")["span"] = "I'm not glad"
    rows.append(project.find(rows, "fine", 1) | {"span": "shabby", "polarity": "negative"})
    rows.append({"id": "b.txt", "span": "shabby", "category": "reaction", "source": "Critics"})
    rows.append({"row": 3, "left": "that the", "span": "doctor was", "label": "affect"})
    found = project.corrected(rows)
    for row in found:
        text = (project.inputs / row["id"]).read_text(encoding="utf-8")
        assert text[row["start"] : row["end"]] == row["span"]
    assert {"a grim day", "I’m not glad", "doctor was"} < {row["span"] for row in found}
    copied, typed = (project.find(found, "shabby", which) for which in (0, 1))
    assert (copied["id"], copied["value"], copied["score"]) == ("early/a.txt", None, None)
    assert (typed["id"], typed["label"], typed["source"]) == (
        "early/b.txt",
        "APPRECIATION",
        "Critics",
    )


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"span": "gloomy"}, '"gloomy" is not at this place'),
        ({"span": "rim"}, '"rim" is not at this place'),
        ({"span": ""}, "has no words"),
        ({"end": "63"}, 'are "grim day", not "grim"'),
        ({"start": "900", "end": "904"}, "past the text's end"),
        ({"start": "5.5"}, "not a whole number"),
        ({"label": "AFFECT", "category": "capacity"}, "belongs to JUDGEMENT, not to AFFECT"),
        ({"label": "AFECT"}, 'no label "AFECT"'),
        ({"label": "", "category": "", "type": ""}, "no label"),
        ({"polarity": "bad"}, 'no polarity "bad"'),
        ({"value": "20"}, "not from -5 to 5"),
        ({"id": "d.txt"}, 'has the id "d.txt"'),
        ({"id": "", "row": ""}, "which text"),
        (dict.fromkeys(("start", "end", "left", "right"), "") | {"span": "fine"}, "in 2 places"),
    ],
)
def test_an_edit_that_does_not_fit_is_named_with_its_row(project, cells, message):
    rows = project.sheet()
    rows[0]["notes"] = "two\nlines"
    rows.insert(1, {})
    row = project.find(rows, "grim")
    row.update(cells)
    error = project.error("agreement", "--corrected", project.save(rows))
    assert f"corrected.csv, row {rows.index(row) + 2}" in error and message in error


def test_all_faults_are_listed_and_no_output_is_left(project, tmp_path):
    rows = project.sheet()
    rows[0]["label"], rows[2]["span"] = "x", "y"
    rows.append(rows[5])
    error = project.error("agreement", "--corrected", project.save(rows), "-o", tmp_path / "a.csv")
    assert all(f"row {number}" in error for number in (2, 4, 14)) and "same span as" in error
    assert not (tmp_path / "a.csv").exists()


def test_the_corrections_are_never_overwritten(project):
    path = project.save(project.sheet())
    assert "also an input" in project.error("concordance", "--corrected", path, "-o", path)


def test_spans_follow_a_changed_corpus_or_say_that_they_are_gone(project):
    path = project.save(project.sheet())
    text = (project.inputs / "early/a.txt").read_text(encoding="utf-8")
    before = project.rows("concordance")
    project.write("early/0.txt", "A new first file.")
    project.write("early/a.txt", "A title\n\n" + text)
    after = project.rows("concordance", "--corrected", path)
    assert [row["start"] - 9 * (row["row"] == 2) for row in after] == [r["start"] for r in before]
    assert "early/a.txt has changed: 8 span" in project.run("agreement", "--corrected", path).err
    project.write("early/a.txt", text.replace("paid the fine", "paid the bill"))
    assert 'row 4 (early/a.txt): "fine" is not' in project.error("agreement", "--corrected", path)


def test_ids_that_a_spreadsheet_has_spoilt(project):
    ids = {"007": "7", "7": "7", "1234567890123456789": "1.23457E+18"}
    project.use_table([{"id": id_, "text": f"{'oh ' * len(id_)}he is brave"} for id_ in ids])
    rows = [row | {"id": ids[row["id"]]} for row in project.sheet()]
    assert list(map(place, project.corrected(rows))) == list(
        map(place, project.rows("concordance"))
    )


def test_a_name_with_accents_from_another_system(project):
    project.write("late/café.txt", "He is brave")
    rows = [row | {"id": row["id"].replace("é", "e\u0301"), "row": ""} for row in project.sheet()]
    assert project.corrected(rows)[-1]["id"] == "late/café.txt"


@pytest.mark.parametrize(
    "garble",
    [
        lambda cell: cell.encode("ascii", "replace").decode(),
        lambda cell: cell.encode().decode("cp1252", "replace"),
    ],
)
def test_characters_that_a_spreadsheets_encoding_has_spoilt(project, garble):
    project.write("late/café.txt", "Why? 😡 The café isn’t fine.")
    rows = [{name: garble(cell) for name, cell in row.items()} for row in project.sheet()]
    assert list(map(place, project.corrected(rows))) == list(
        map(place, project.rows("concordance"))
    )


@pytest.mark.parametrize("typed", ["x\\d.txt", "Late/X/D.txt", "x/d", "d"])
def test_a_path_as_people_type_it(project, typed):
    project.write("late/x/d.txt", "It is shabby")
    rows = [*project.sheet(), {"id": typed, "span": "shabby", "category": "reaction"}]
    assert project.corrected(rows)[-1]["id"] == "late/x/d.txt"


def test_the_columns_of_offsets_and_context_can_be_deleted(project):
    kept = ("id", "span", "category", "original")
    found = project.corrected([{name: row[name] for name in kept} for row in project.sheet()])
    assert list(map(place, found)) == list(map(place, project.rows("concordance")))


def test_the_writer_by_any_name_is_not_an_author_that_the_text_reports(project):
    project.model = None
    project.write("late/d.txt", "The author says the mayor is corrupt.")
    rows = project.sheet()
    for row, typed in zip(rows, ("the writer", "Speaker", "-", "Author"), strict=False):
        row["source"] = typed
    sources = [row["source"] for row in project.corrected(rows)]
    assert sources[:4] == [""] * 4 and sources[-1].endswith("author")


def test_a_quotation_keeps_its_source_in_a_sheet_of_sentences(project):
    project.model = None
    project.write("late/d.txt", 'Lee said: "We met him. The mayor is corrupt."')
    row = project.sheet("--unit", "sentence")[-1]
    assert (row["span"], row["source"], row["sentence_number"]) == ("corrupt", "Lee", "2")


def test_lines_are_read_apart_with_offsets_in_the_whole(project):
    project.write("late/d.txt", text := "the man is not\n\n \nbrave and the\nnurse is glad")
    found = project.corrected(project.sheet("--unit", "line"), "--unit", "line")[-2:]
    assert [(row["start"], row["line_number"], row["polarity"]) for row in found] == [
        (text.index("brave"), 2, "positive"),
        (text.index("glad"), 3, "positive"),
    ]


def test_a_hashtag_can_have_the_same_span_twice_and_context_can_look_like_a_formula(project):
    project.use_table([{"text": "=1+1 is #bravebrave - so glad"}])
    assert [row["span"] for row in project.corrected(project.sheet())] == [
        *["#bravebrave"] * 2,
        "glad",
    ]


def test_a_sheet_of_sentences_fits_whole_documents_too(project):
    rows = project.sheet("--unit", "sentence")
    assert [row["sentence_number"] for row in rows[:4]] == ["1", "1", "2", "3"]
    whole = list(map(place, project.rows("concordance")))
    assert list(map(place, project.corrected(rows))) == whole
    assert list(map(place, project.corrected(rows, "--unit", "sentence"))) == whole


def test_two_annotators_in_one_workbook(project, tmp_path):
    rows = project.sheet()
    book = openpyxl.Workbook()
    for name, own in (("anna", rows), ("ben", rows[1:])):
        sheet = book.create_sheet(name)
        for row in (["Checked in May"], [], list(rows[0]), *(list(row.values()) for row in own)):
            sheet.append(row)
    book.save(path := tmp_path / "both.xlsx")
    assert "--annotator" in project.error("agreement", "--corrected", path)
    options = ("--corrected", path, "--annotator", "anna", "--against-annotator", "ben")
    assert project.rows("agreement", *options)[-1]["compared_spans"] == 11
    book["ben"]["D5"] = "gloomy"
    book.save(path)
    assert "both.xlsx, row 5" in project.error("agreement", *options)


def test_a_table_that_is_no_concordance(project):
    path = project.save([{"span": "brave", "notes": "x"}])
    assert "no column label or category" in project.error("agreement", "--corrected", path)

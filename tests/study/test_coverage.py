def total(project, rows, *options):
    row = project.rows("agreement", "--corrected", project.save(rows), *options)[-1]
    return row["reference_spans"], row["compared_spans"]


def error(project, rows, *options):
    return project.error("agreement", "--corrected", project.save(rows), *options)


def test_a_short_text_whose_rows_were_all_deleted_still_counts(project):
    rows = [row for row in project.sheet() if row["row"] != "2"]
    assert total(project, rows) == (11, 12)
    assert total(project, rows, "--checked", "listed") == (11, 11)
    assert total(project, [*rows, {"row": 2, "label": "none"}], "--checked", "listed") == (11, 12)


def test_a_sheet_of_a_sample_is_not_taken_for_the_whole(project):
    rows = project.sheet()
    project.write("late/d.txt", "He is brave. " * 10)
    assert "such as late/d.txt" in error(project, rows)
    assert total(project, rows, "--checked", "listed") == (12, 12)
    assert total(project, rows, "--checked", "all") == (12, 22)


def test_a_sheet_of_one_label_is_not_taken_for_all(project):
    project.write("late/d.txt", "He is brave. " + "I am glad. " * 10)
    rows = project.sheet("--label", "judgement")
    assert "--label" in error(project, rows)
    assert total(project, rows, "--label", "judgement") == (5, 5)


def test_half_a_document_is_not_taken_for_the_whole(project):
    project.write("late/d.txt", "He is brave. " * 40)
    assert "30 spans in a row in late/d.txt" in error(project, project.sheet()[:-30])

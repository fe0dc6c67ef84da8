import json

import pytest
import spacy


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts.csv").write_text("text\nThe ride is zorpy.\n")
    (tmp_path / "first.csv").write_text("term,category,value\nzorpy,reaction,-2\n")
    (tmp_path / "second.csv").write_text("term,category,value\nzorpy,reaction,4\n")
    return tmp_path


def test_later_files_override_and_no_run_changes_the_next(run, files):
    def score(*options):
        return json.loads(run("analyze", "posts.csv", "-o", "-", *options).out)["appraisal_score"]

    assert score("--lexicon", "first.csv") == -2
    assert score("--lexicon", "first.csv", "--lexicon", "second.csv") == 4
    assert score() == 0


@pytest.mark.parametrize("command", ["analyze", "themes", "concordance"])
def test_a_lexicon_is_never_overwritten(run, files, command):
    result = run(command, "posts.csv", "--lexicon", "first.csv", "-o", "first.csv")
    assert result.status == 1 and "also an input" in result.err


def test_a_bad_row_is_named(run, files):
    (files / "first.csv").write_text("term,category,value\nzorpy,nice,-2\n")
    assert "first.csv, line 2" in run("report", "posts.csv", "--lexicon", "first.csv").err


def test_a_pipeline_with_no_tagger_is_refused(run, files):
    spacy.blank("en").to_disk("blank")
    result = run("analyze", "posts.csv", "--model", "blank", "--lexicon", "first.csv")
    assert "A lexicon needs" in result.err

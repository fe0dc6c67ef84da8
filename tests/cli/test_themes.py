import csv
import json

import pytest

import spacy_appraisal
from spacy_appraisal.analysis.parts import Part
from spacy_appraisal.analysis.results import join_results

CODEBOOK = 'theme,keywords\nLost bag,"luggage, lost bag"\nDelay,"late, delay"\n'
TEXTS = ["my suitcase never came, and what an awful delay", "Happy birthday to my sister", ""]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "themes.csv").write_text(CODEBOOK)
    (tmp_path / "posts.jsonl").write_text("".join(json.dumps({"text": t}) + "\n" for t in TEXTS))
    return tmp_path / "posts.jsonl", tmp_path / "themes.csv"


def test_a_found_codebook_applies_with_the_sizes_that_it_states(run, tmp_path):
    texts = [f"{text} {n}" for n in range(9) for text in ("I hate the ads", "a lovely battery")]
    (tmp_path / "posts.csv").write_text("text\n" + "\n".join([*texts, texts[0], "hello"]))
    assert run("themes", tmp_path / "posts.csv", "-o", tmp_path / "themes.csv").status == 0
    with (tmp_path / "themes.csv").open(encoding="utf-8-sig", newline="") as file:
        ads, battery = csv.DictReader(file)
    assert list(ads) == ["theme", "keywords", "size", "negative_share", "example"]
    assert (ads["keywords"], ads["size"], float(ads["negative_share"])) == ("ads", "10", 1)
    assert battery["example"] in texts
    result = run("analyze", tmp_path / "posts.csv", "--themes", tmp_path / "themes.csv")
    assert f"theme: {ads['theme']} 10, {battery['theme']} 9, (none) 1" in result.err


def test_a_file_without_themes_says_so_and_writes_nothing(run, files, tmp_path):
    result = run("themes", files[0], "-o", tmp_path / "found.csv")
    assert (result.status, (tmp_path / "found.csv").exists()) == (1, False)
    assert "No subject comes up often enough" in result.err


@pytest.mark.parametrize("name", ["out.jsonl", "out.parquet"])
def test_analyze_adds_the_main_theme_and_all_themes(run, files, tmp_path, name):
    pd = pytest.importorskip("pandas")
    run("analyze", files[0], "--themes", files[1], "-o", tmp_path / name)
    if name.endswith("jsonl"):
        rows = pd.read_json(tmp_path / name, lines=True)
    else:
        rows = pd.read_parquet(tmp_path / name)
    found = {theme["name"]: list(theme["evidence"]) for theme in rows.themes[0]}
    assert found == {"Lost bag": ["suitcase"], "Delay": ["delay"]}
    assert rows.theme[0] == rows.themes[0][0]["name"]
    assert rows.theme.isna().tolist() == [False, True, True]


def test_the_codebook_is_never_written_over(run, files):
    assert "also an input" in run("analyze", files[0], "--themes", files[1], "-o", files[1]).err
    assert files[1].read_text() == CODEBOOK


def test_annotate_applies_a_codebook_and_leaves_the_pipeline_alone(nlp, files):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"text": ["so late", "hello"]})
    for themes in (files[1], {"Delay": "late"}):
        result = spacy_appraisal.annotate(frame, model=nlp, themes=themes)
        assert result.theme.fillna("").tolist() == ["Delay", ""]
    assert "theme" not in spacy_appraisal.annotate(frame, model=nlp)


def test_a_long_text_lists_each_theme_once():
    def part(start, end, *names):
        themes = [{"name": name, "sentiment": "negative", "evidence": [name]} for name in names]
        return Part(start, end, {"theme": names[0], "themes": themes})

    joined = join_results("", [part(0, 2, "bag", "delay"), part(2, 9, "delay")])
    assert joined["theme"] == "delay"
    assert [(row["name"], row["evidence"]) for row in joined["themes"]] == [
        ("delay", ["delay"]),
        ("bag", ["bag"]),
    ]

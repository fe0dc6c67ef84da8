import csv
import json
import os
import signal
import subprocess
import sys
import time
from functools import partial
from itertools import count, islice

import pandas as pd
import pyarrow.parquet as pq
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_appraisal.analysis import models
from spacy_appraisal.analysis.results import AddedColumns, results_of
from spacy_appraisal.analysis.workers import Workers, start_workers
from spacy_appraisal.errors import MAX_LENGTH, AppraisalError

PRAISE = "I love this camera, it is wonderful"
BLAME = "@Zentavo the battery is terrible, I hate it"
COMMAND = [sys.executable, "-m", "spacy_appraisal", "analyze"]


def read_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.fixture
def posts(tmp_path):
    def posts(*texts, **columns):
        rows = [{"id": n, "text": text} | columns for n, text in enumerate(texts)]
        (tmp_path / "posts.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / "posts.jsonl"

    return posts


def test_rows_get_the_pipelines_results(run, posts, tmp_path, nlp):
    output = tmp_path / "out.jsonl"
    result = run("analyze", posts(PRAISE, BLAME), "-o", output, "--towards", "cam, camera")
    praise, blame = read_lines(output)
    doc = nlp(PRAISE)
    assert (praise["id"], praise["text"], praise["skipped"]) == (0, PRAISE, None)
    assert (praise["sentiment"], blame["sentiment"]) == ("positive", "negative")
    assert praise["emotion"] == doc._.emotion
    assert praise["sentiment_probability"] == praise["sentiment_positive"]
    assert praise["emotion_love"] == pytest.approx(doc._.emotion_scores["love"], abs=1e-3)
    assert praise["appraisal_score"] == pytest.approx(doc._.appraisal_score, abs=1e-3)
    assert [PRAISE[t["start"] : t["end"]] for t in praise["targets"]] == [
        span.text for span in doc.spans["targets"]
    ]
    assert (praise["towards_cam"], blame["towards_cam"]) == ("positive", None)
    assert "Read 2 rows" in result.err and "positive 1, negative 1" in result.err


def test_rows_that_cannot_be_analysed_stay_and_say_why(run, posts, tmp_path):
    texts = [" ", None, "a" * (MAX_LENGTH + 1), ["a"], "good \ud83d", 42]
    result = run("analyze", posts(*texts), "-o", tmp_path / "out.jsonl")
    rows = read_lines(tmp_path / "out.jsonl")
    assert [row["text"] for row in rows] == texts
    assert [row["sentiment"] is None for row in rows] == [True] * 4 + [False] * 2
    assert [row["skipped"] is None for row in rows] == [False] * 4 + [True] * 2
    assert "skipped: empty text 2, text over 100,000 characters 1" in result.err


def test_the_users_columns_keep_their_names_and_values(run, posts, tmp_path):
    path = posts(PRAISE, Sentiment="mine", predicted_sentiment="mine too")
    with path.open("a") as file:
        file.write('{"text": "ok", "TARGETS": "only here"}\n')
    result = run("analyze", path, "-o", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(newline="") as file:
        first, last = csv.DictReader(file)
    assert (first["Sentiment"], first["predicted_sentiment"]) == ("mine", "mine too")
    assert first["predicted_sentiment_2"] == "positive" and "sentiment" not in first
    assert (last["TARGETS"], last["predicted_targets"]) == ("only here", "[]")
    assert "are in predicted_sentiment_2, predicted_targets" in result.err


def test_parquet_has_typed_results(run, posts, tmp_path):
    for name in ("out.parquet", "out.jsonl"):
        run("analyze", posts("", PRAISE), "-o", tmp_path / name)
    assert pq.read_table(tmp_path / "out.parquet").to_pylist() == read_lines(tmp_path / "out.jsonl")


def test_pandas_reads_long_ids_with_gaps_exactly(run, tmp_path):
    (tmp_path / "a.jsonl").write_text(f'{{"text": "a", "reply": {2**62 + 1}}}{{"text": "b"}}')
    run("analyze", tmp_path / "a.jsonl", "-o", tmp_path / "out.parquet")
    assert pd.read_parquet(tmp_path / "out.parquet")["reply"].tolist() == [2**62 + 1, pd.NA]


def test_a_scale_keeps_its_order(run, tmp_path):
    scale = pd.Categorical(["high", None, "low"], ["low", "middle", "high"], ordered=True)
    pd.DataFrame({"text": [*"abc"], "scale": scale}).to_parquet(tmp_path / "a.parquet")
    run("analyze", tmp_path / "a.parquet", "-o", tmp_path / "out.parquet")
    assert pd.read_parquet(tmp_path / "out.parquet")["scale"].array.equals(scale)


def test_a_docbin_has_a_doc_for_each_row(run, posts, tmp_path):
    run("analyze", posts(PRAISE, "", big=2**70), "-o", tmp_path / "out.spacy")
    first, empty = DocBin().from_disk(tmp_path / "out.spacy").get_docs(spacy.blank("en").vocab)
    assert (first.text, first._.sentiment) == (PRAISE, "positive")
    assert first.spans["appraisal"][0]._.appraisal.score > 0
    assert first.user_data["row"]["big"] == str(2**70)
    assert (empty._.sentiment, empty.user_data["row"]["skipped"]) == (None, "empty text")


def test_the_printed_table_shows_text_as_text(run, posts):
    result = run("analyze", posts("[bold]great[/] :smile: \x1b[2J\u202e", ""))
    assert r"[bold]great[/] :smile: \x1b[2J\u202e" in result.out
    assert "sentiment" in result.out and "skipped: empty text" in result.out


def test_a_pipeline_with_fewer_stages_adds_fewer_columns(run, posts, tmp_path):
    small = spacy.blank("en")
    small.add_pipe("appraisal_tagger")
    small.to_disk(tmp_path / "model")
    arguments = ["analyze", posts(PRAISE), "--model", tmp_path / "model", "-o", "-"]
    assert list(json.loads(run(*arguments).out)) == ["id", "text", "appraisal_score", "skipped"]
    assert "hybrid_target_matcher" in run(*arguments, "--towards", "camera").err


def test_a_pipeline_with_none_of_our_stages_is_refused():
    with pytest.raises(AppraisalError, match="nothing to add"):
        AddedColumns(results_of(spacy.blank("en")("good")), [], [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv", "-o", "out.csv"], "missing.csv: No such file"),
        (["posts.jsonl", "-o", "out.csv", "--text-column", "a\nb"], 'no column "a b"'),
        (["posts.jsonl", "-o", "out.csv", "--model", "nowhere"], "pipeline nowhere"),
        (["posts.jsonl", "-o", "out.doc"], "End the name out.doc"),
        (["posts.jsonl", "-o", "./posts.jsonl"], "also an input"),
    ],
)
def test_an_error_is_one_line_and_writes_nothing(
    run, posts, tmp_path, monkeypatch, arguments, message
):
    posts(PRAISE)
    monkeypatch.chdir(tmp_path)
    result = run("analyze", *arguments)
    assert result.status == 1 and message in result.err and result.err.count("\n") == 1
    assert os.listdir() == ["posts.jsonl"]


def test_two_workers_write_the_same_bytes(run, posts, tmp_path):
    path = posts(*(f"{(PRAISE, BLAME, 'hm')[n % 3]} {n}" for n in range(600)))
    for workers in "12":
        assert run("analyze", path, "-o", tmp_path / f"{workers}.csv", "--workers", workers)[0] == 0
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "2.csv").read_bytes()


def test_workers_read_only_a_little_ahead():
    numbers = count()
    workers = Workers(spacy.blank("en"), look_ahead=lambda: 2)
    assert list(islice(workers.map(len, numbers, str), 2)) == [(0, 1), (1, 1)]
    assert next(numbers) < 1000


@pytest.mark.parametrize("package", ["numpy", "srsly", "blank:nowhere"])
def test_a_package_that_is_no_pipeline_is_named(run, posts, package):
    result = run("analyze", posts(PRAISE), "--model", package)
    assert result.status == 1 and result.err.count("\n") == 1
    assert f"Cannot load the pipeline {package}" in result.err


def test_the_vocabulary_does_not_grow(monkeypatch, tmp_path):
    monkeypatch.setattr(models, "_ZONE_CHARACTERS", 1000)
    spacy.blank("en").to_disk(tmp_path)
    with start_workers(tmp_path) as workers:
        pairs = workers.map(lambda doc: len(doc.vocab.strings), range(2560), "word{}".format)
        sizes = [size for _, size in pairs]
    assert sizes[-1] - sizes[0] < 1000


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("workers", "12")
def test_ctrl_c_twice_leaves_no_file_and_no_traceback(posts, tmp_path, workers):
    path = posts(*[PRAISE] * 50_000)
    command = [*COMMAND, path, "-o", tmp_path / "out.csv", "--workers", workers]
    # Tests that a shell runs in the background ignore Ctrl-C, and so would their children.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        while process.poll() is None and not any(f.stat().st_size for f in tmp_path.glob(".*")):
            time.sleep(0.05)
        for _ in range(2):
            process.send_signal(signal.SIGINT)
            time.sleep(0.03)
        try:
            assert b"Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode != 0 and os.listdir(tmp_path) == ["posts.jsonl"]


def test_a_closed_pipe_is_no_error_to_read_about(posts):
    command = [*COMMAND, posts(*[PRAISE] * 2000), "-o", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["sentiment"] == "positive"
        process.stdout.close()
        assert process.stderr.read() == b""

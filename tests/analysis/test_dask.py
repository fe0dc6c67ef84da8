import json
import os
import signal

import pyarrow.parquet as pq
import pytest

import spacy_appraisal
from spacy_appraisal.analysis import models
from spacy_appraisal.analysis.results import results_of
from spacy_appraisal.analysis.workers import start_workers

distributed = pytest.importorskip("distributed")
dd = pytest.importorskip("dask.dataframe")
pd = pytest.importorskip("pandas")

TEXTS = [f"I {('love', 'hate')[n % 2]} this camera {n}" for n in range(600)]
SENTIMENTS = ["positive", "negative"] * 300


@pytest.fixture(scope="module")
def client():
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, distributed.Client(cluster) as client:
        yield client


@pytest.fixture
def frame():
    return pd.DataFrame({"id": range(len(TEXTS)), "text": TEXTS})


def test_many_files_in_and_parquet_out(client, run, frame, tmp_path):
    frame[:300].to_csv(tmp_path / "a.csv", index=False)
    frame[300:].to_csv(tmp_path / "b.csv", index=False)
    files = [tmp_path / "a.csv", tmp_path / "b.csv"]
    run("analyze", *files, "-o", tmp_path / "here.parquet")
    address = client.scheduler.address
    assert run("analyze", *files, "-o", tmp_path / "far.parquet", "--scheduler", address)[0] == 0
    assert pq.read_table(tmp_path / "far.parquet").equals(pq.read_table(tmp_path / "here.parquet"))


def test_partitions_give_what_pandas_does_and_load_the_model_once(client, frame, tmp_path):
    spacy_appraisal.annotate(dd.from_pandas(frame, npartitions=6)).to_parquet(
        tmp_path, write_index=False
    )
    result, expected = pd.read_parquet(tmp_path), spacy_appraisal.annotate(frame)
    assert result.pop("targets").map(json.loads).tolist() == expected.pop("targets").tolist()
    pd.testing.assert_frame_equal(result, expected, check_dtype=False, atol=1e-3)
    assert max(client.run(lambda: models._loaded.cache_info().misses).values()) == 1


@pytest.mark.filterwarnings("ignore:Sending large graph")
def test_a_pipeline_object_travels_to_the_workers(client, frame, nlp):
    result = spacy_appraisal.annotate(dd.from_pandas(frame[:4], npartitions=2), model=nlp)
    assert result["sentiment"].compute().tolist() == SENTIMENTS[:4]


def test_a_worker_that_dies_part_way_loses_and_doubles_no_row(client, tmp_path):
    marker = tmp_path / "died"

    def read(doc):
        if doc.text.endswith(" 400") and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
        return results_of(doc)["sentiment"]

    with start_workers(scheduler=client.scheduler.address) as workers:
        assert list(workers.map(read, TEXTS, str)) == list(zip(TEXTS, SENTIMENTS, strict=True))
    assert marker.exists()


def test_nor_does_one_that_dies_among_partitions(client, frame, tmp_path):
    marker = tmp_path / "died"

    def die_once(part):
        if 400 in part.index and not marker.exists():
            marker.touch()
            os._exit(1)
        return part

    annotated = spacy_appraisal.annotate(dd.from_pandas(frame, npartitions=6))
    annotated.map_partitions(die_once).to_parquet(tmp_path / "out")
    result = pd.read_parquet(tmp_path / "out")
    assert marker.exists()
    assert (result["text"].tolist(), result["sentiment"].tolist()) == (TEXTS, SENTIMENTS)


@pytest.mark.parametrize("other", ["full_text", "body"])
def test_the_text_column_is_chosen_by_the_real_rows(other):
    frame = pd.DataFrame({"text": ["", ""], "comments": ["1", "2"], other: TEXTS[:2]})
    for columns in (frame, frame.rename(columns={"text": other, other: "text"})):
        result = spacy_appraisal.annotate(dd.from_pandas(columns, npartitions=2))
        assert result["sentiment"].compute(scheduler="sync").tolist() == SENTIMENTS[:2]

import csv
import gzip
import json
import os
import stat
from datetime import date, datetime, timezone
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables import excel
from spacy_appraisal.tables.output import open_output
from spacy_appraisal.tables.table import Column, ReadOptions
from spacy_appraisal.tables.writing import could_be_formula, open_table_output

AWKWARD = ["007", "NA", "a\r\nb\rc", " padded ", "bell\x07", "_x000D_", "😍\u2028", "<r>x</r>"]
FORMULAS = [
    "=1+1",
    "+A1",
    "-so bad",
    "@SUM(A1)",
    "@SUM (A1)",
    " \t=1",
    "@a|'/C calc'!A0",
    "-2+3",
    "{=1}",
]


def write(path, texts):
    with open_table_output(path, None, []) as output:
        rows = ({"id": "x", "text": text} for text in texts)
        return output.write([Column("id"), Column("text")], rows)


def read(path, **options):
    with open_posts([path], ReadOptions(**options)) as posts:
        return [post.text for post in posts]


def copy(source, path):
    with open_posts([source], ReadOptions()) as posts, open_table_output(path, None, []) as output:
        output.write(posts.columns, (post.row for post in posts))
    return path


@pytest.mark.parametrize("extension", ["csv", "tsv", "jsonl", "json", "parquet", "xlsx", "CSV.gz"])
def test_text_comes_back_unchanged(tmp_path, extension):
    write(tmp_path / f"a.{extension}", AWKWARD)
    assert read(tmp_path / f"a.{extension}") == AWKWARD


def test_gz_compresses(tmp_path):
    write(tmp_path / "a.jsonl.gz", ["hi"])
    assert json.loads(gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes()))["text"] == "hi"


@pytest.mark.parametrize("extension", ["jsonl", "csv", "parquet", "xlsx"])
def test_a_lone_surrogate_is_kept_or_spelled_out(tmp_path, extension):
    write(tmp_path / f"a.{extension}", ["cut \ud83d"])
    expected = "cut \ud83d" if extension == "jsonl" else r"cut \ud83d"
    assert read(tmp_path / f"a.{extension}") == [expected]


def test_csv_guards_formulas_but_not_mentions_or_numbers(tmp_path):
    harmless = ["@Apple thanks (really)", "-5", "+1.5e3", "-", "'tis", "a=b"]
    (note,) = write(tmp_path / "a.csv", FORMULAS[:-1] + harmless)
    assert read(tmp_path / "a.csv") == ["'" + text for text in FORMULAS[:-1]] + harmless
    assert "8 cell" in note


@given(st.lists(st.text("'=@-1a( "), max_size=4))
def test_the_guard_can_always_be_undone(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "guarded.csv"
    write(path, texts)
    assert [text[1:] if could_be_formula(text) else text for text in read(path)] == texts


def test_excel_text_is_never_a_formula(tmp_path):
    write(tmp_path / "a.xlsx", FORMULAS)
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["B"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in FORMULAS]


def test_what_exceeds_excel_goes_to_further_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(excel, "MAX_ROWS", 3)
    long = "😍" * 20_000
    assert len(write(tmp_path / "a.xlsx", ["a", "b", long])) == 2
    sheets = {s.title: list(s.values)[1:] for s in openpyxl.load_workbook(tmp_path / "a.xlsx")}
    assert sheets["Results"] == [("x", "a"), ("x", "b")]
    ((*place, rest),) = sheets["Overflow"]
    assert place == ["Results 2", 2, "text"]
    assert sheets["Results 2"][0][1] + rest == long


def test_csv_keeps_empty_and_repeated_headings(tmp_path):
    (tmp_path / "a.csv").write_bytes(b",text,n,n\r\n0,hi,1,2\r\n")
    assert copy(tmp_path / "a.csv", tmp_path / "b.csv").read_bytes() == b",text,n,n\r\n0,hi,1,2\r\n"


def test_uneven_json_into_each_format(tmp_path):
    source = tmp_path / "a.jsonl"
    source.write_text(
        '{"text": "a", "id": 1264156146161541121, "n": NaN, "mixed": 1}\n'
        '{"text": "b", "n": 2, "mixed": "x", "huge": 99999999999999999999, "tags": ["y"]}\n'
    )
    with copy(source, tmp_path / "b.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [
            ["text", "id", "n", "mixed", "huge", "tags"],
            ["a", "1264156146161541121", "", "1", "", ""],
            ["b", "", "2", "x", "99999999999999999999", '["y"]'],
        ]
    table = pq.read_table(copy(source, tmp_path / "b.parquet")).to_pydict()
    assert (table["id"], table["mixed"]) == ([1264156146161541121, None], ["1", "x"])
    assert (table["n"][1], table["huge"][1]) == (2.0, "99999999999999999999")
    sheet = openpyxl.load_workbook(copy(source, tmp_path / "b.xlsx")).active
    assert (sheet["B2"].value, sheet["C3"].value) == ("1264156146161541121", 2)
    assert copy(source, tmp_path / "b.jsonl").read_text() == source.read_text().replace(
        "NaN", "null"
    )


def test_parquet_types_survive(tmp_path):
    moment = datetime(2026, 9, 1, 8, tzinfo=timezone.utc)
    table = pa.table(
        {
            "text": pa.array(["hi"]).dictionary_encode(),
            "at": pa.array([moment], pa.timestamp("ns", "UTC")),
            "day": [date(2026, 9, 1)],
            "price": [Decimal("1.10")],
            "user": [{"ids": [1, 2]}],
        }
    )
    pq.write_table(table, tmp_path / "a.parquet")
    assert pq.read_table(copy(tmp_path / "a.parquet", tmp_path / "b.parquet")).equals(table)
    values = list(
        openpyxl.load_workbook(copy(tmp_path / "a.parquet", tmp_path / "b.xlsx")).active.values
    )
    assert values[1] == ("hi", moment.isoformat(), datetime(2026, 9, 1), "1.10", '{"ids": [1, 2]}')


@pytest.mark.parametrize("extension", ["csv", "jsonl.gz", "parquet", "xlsx"])
def test_an_interrupted_write_leaves_the_old_file(tmp_path, extension):
    def texts():
        yield "hi"
        raise KeyboardInterrupt

    path = tmp_path / f"a.{extension}"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write(path, texts())
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_the_output_is_never_the_input(tmp_path, link):
    (tmp_path / "a").write_text("old")
    link(tmp_path / "a", tmp_path / "b")
    with pytest.raises(AppraisalError, match="also an input"):
        open_output(tmp_path / "b", [tmp_path / "a"]).__enter__()


def test_permissions_and_links_are_as_for_an_ordinary_write(tmp_path):
    (tmp_path / "plain").touch()
    write(tmp_path / "a.csv", ["old"])
    assert (tmp_path / "a.csv").stat().st_mode == (tmp_path / "plain").stat().st_mode
    (tmp_path / "a.csv").chmod(0o600)
    (tmp_path / "link.csv").symlink_to(tmp_path / "a.csv")
    write(tmp_path / "link.csv", ["new"])
    assert read(tmp_path / "a.csv") == ["new"]
    assert stat.S_IMODE((tmp_path / "a.csv").stat().st_mode) == 0o600


@pytest.mark.parametrize("index", [["b", "a"], pd.Index([5, 5], name="key"), pd.RangeIndex(7, 9)])
def test_pandas_gets_its_index_and_types_back(tmp_path, index):
    frame = pd.DataFrame(
        {
            "id": pd.array([2**62 + 1, None], "Int64"),
            "text": ["hi", "ho"],
            "at": pd.to_datetime([1_700_000_000_123_456_789, None], utc=True),
        },
        index=index,
    )
    frame.to_parquet(tmp_path / "a.parquet")
    copied = pd.read_parquet(copy(tmp_path / "a.parquet", tmp_path / "b.parquet"))
    pd.testing.assert_frame_equal(copied, frame, check_exact=True)


def test_a_time_at_midnight_leaves_an_excel_column_one_of_times(tmp_path):
    moments = [datetime(2026, 9, 1), datetime(2026, 9, 1, 8)]
    pd.DataFrame({"text": "hi", "at": moments}).to_excel(tmp_path / "a.xlsx", index=False)
    table = pq.read_table(copy(tmp_path / "a.xlsx", tmp_path / "a.parquet"))
    assert table["at"].to_pylist() == moments


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("extension", ["csv", "jsonl.gz", "parquet", "xlsx"])
def test_a_full_disk_names_the_file(tmp_path, extension):
    (tmp_path / f"a.{extension}").symlink_to("/dev/full")
    with pytest.raises(AppraisalError, match=f"Cannot write .*a.{extension}: No space"):
        write(tmp_path / f"a.{extension}", ["hi" * 10_000])


def test_the_output_is_never_a_file_of_an_input_folder(tmp_path):
    (tmp_path / "a.txt").write_text("old")
    with pytest.raises(AppraisalError, match="also an input"):
        open_output(tmp_path / "a.txt", [tmp_path]).__enter__()

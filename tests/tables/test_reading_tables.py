import csv
import gzip
import io
import json
import warnings
from datetime import date, datetime, time, timedelta
from pathlib import Path
from zipfile import ZipFile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.core.word_files import read_rows
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables import json_rows
from spacy_appraisal.tables.table import InputFormat, ReadOptions

CLEAN = 'id,text\n007,"Café, so ""good"""\n1264156146161541121,NA\n'
ROWS = [{"id": "007", "text": 'Café, so "good"'}, {"id": "1264156146161541121", "text": "NA"}]


def read(*paths, **options):
    with open_posts(paths, ReadOptions(**options)) as posts:
        found = list(posts)
        assert len(found) == len(posts)
        return found


def rows(*paths, **options):
    return [post.row for post in read(*paths, **options)]


def texts(*paths, **options):
    return [post.text for post in read(*paths, **options)]


@pytest.fixture
def save(tmp_path):
    def save(content, name="posts.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        path = tmp_path / "posts.xlsx"
        with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
            for title, lines in sheets.items():
                sheet = book.add_worksheet(title)
                for number, cells in enumerate(lines):
                    sheet.write_row(number, 0, cells)
        return path

    return workbook


SAVED_AS = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "double spaced": CLEAN.replace("\n", "\n\n"),
    "semicolons": 'id;text\n007;"Café, so ""good"""\n1264156146161541121;NA\n',
    "unquoted tabs": 'id\ttext\n007\tCafé, so "good"\n1264156146161541121\tNA\n',
    "padded": 'id, text\n007, "Café, so ""good"""\n1264156146161541121, NA\n',
    "hint": "sep=,\n" + CLEAN,
    "title": "Export of 3 May, all brands\n\n" + CLEAN,
    "title like a name": "Reviews\n" + CLEAN,
    "comments": "# Exported: 3 May, 2026\n# Source: shop\n" + CLEAN,
    "empty rows": "\n" + CLEAN + ",\n  \n\n",
    "a sheet's width of separators": CLEAN.replace("\n", "," * 5000 + "\n"),
    "trailing separator": CLEAN.replace("\n", ",\n"),
}


@pytest.mark.parametrize("name", ["posts.csv", "export"])
@pytest.mark.parametrize("variant", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(save, variant, name):
    assert rows(save(SAVED_AS[variant], name)) == ROWS


@given(
    st.lists(st.tuples(st.text(), st.text()), max_size=5), st.sampled_from(",;\t"), st.booleans()
)
def test_any_csv_reads_back(tmp_path_factory, cells, separator, quote_all):
    expected = [[f"r{n}", *(c.replace("\0", "") for c in row)] for n, row in enumerate(cells)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=int(quote_all))
    writer.writerows([["id", "text", "note"], *expected])
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(file.getvalue().encode())
    assert [list(row.values()) for row in rows(path)] == expected


def test_one_column_keeps_commas_quotations_and_bare_returns(save):
    content = 'Text\nyes, really\n"Great", he said\n"two\nlines"\nup\rdown\n""\n\nend; fin\n'
    expected = ["yes, really", '"Great", he said', "two\nlines", "up\rdown", "", "end; fin"]
    assert texts(save(content)) == expected


@pytest.mark.parametrize("second", ["plain", 'ends in a quote"', 'a "quoted" word'])
def test_an_open_quotation_in_unquoted_tsv_swallows_no_row(save, second):
    assert texts(save(f'id\ttext\n1\t"cut off\n2\t{second}\n', "a.tsv")) == ['"cut off', second]


def test_repeated_and_empty_headings_keep_their_columns(save):
    assert rows(save(",text,id,id,id_2\n0,hi,a,b,c\n")) == [
        {"column_1": "0", "text": "hi", "id": "a", "id_3": "b", "id_2": "c"}
    ]


def test_a_row_may_leave_out_its_last_cells(save):
    assert rows(save("text,a,b\nhi,1\nho,1,2\n"))[0] == {"text": "hi", "a": "1", "b": None}


def test_a_huge_field(save):
    assert texts(save(f"id,text\n1,{'a' * 300_000}\n")) == ["a" * 300_000]


def test_no_header(save):
    path = save("1\tgood, very\n2\tbad\n", "a.tsv")
    assert texts(path, header=False, text_column="column_2") == ["good, very", "bad"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "a.csv is empty"),
        ("a.csv", 'id,text\n1,"a\nb"\n2,good, really\n', "line 4: the row has 3"),
        ("a.csv", "id,text,day\n1,broken\nline,Monday\n", "line 2: the row has 2"),
        ("a.csv", 'id,text\n1,fine\n2,"never closed\n3,next\n', "line 3: a quoted field"),
        ("a.csv", 'text\nfine\n"never closed\nnext\n', "line 3: a quoted field"),
        ("a.csv", "id,words\n1,comment\n2,hi\n", '--text-column. Its columns are "id", "words"'),
        ("a.csv", "Reviews\n\nkey,words\na,hi\nb,ho\n", 'Its columns are "key", "words"'),
        ("a.csv", "1,this one has no header\n2,hi\n", "--no-header"),
        ("a.csv", "post,comment\nhi,ho\n", 'in "post", "comment"; say which'),
        ("a.csv", "text\n😍\nbad ".encode() + b"\xf0\n", "line 3: a byte is not UTF-8"),
        ("a.csv", bytes(range(128)) + bytes(200), "is not a text"),
        ("a.csv.gz", gzip.compress(CLEAN.encode(), mtime=0)[:-12], "damaged archive"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": "b"\n{"text": "c"}\n', "line 3: the row is not"),
        ("a.jsonl", '{"text": "a"}\n42\n', "line 2: a row must be"),
        ("a.json", '[{"text": "a"},\n{"text": "b"}', "line 2: not valid JSON"),
        ("a.parquet", "text\nhi\n", "cannot be read as Parquet"),
        ("a.xlsx", "text\nhi\n", "not a sound workbook"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "not a sound workbook"),
    ],
)
def test_bad_input_names_its_cause(save, name, content, message):
    with pytest.raises(AppraisalError, match=message):
        read(save(content, name))


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("TweetId,TweetText", "1,the post"),
        ("comments,Message", "12,the post"),
        ("text,full_text", "the p…,the post"),
        ("body,Text ", "other,the post"),
    ],
)
def test_the_text_column_is_found(save, header, values):
    assert texts(save(f"{header}\n{values}\n")) == ["the post"]


def test_an_unknown_column_is_named(save):
    with pytest.raises(AppraisalError, match='no column "body". Its columns are "id", "text"'):
        read(save(CLEAN), text_column="body")


OBJECTS = [{"id": 2**70, "text": "a\ud83d"}, {"text": "b", "user": {"name": "c"}}]


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(map(json.dumps, OBJECTS)),
        "".join(json.dumps(row, indent=2) for row in OBJECTS),
        json.dumps(OBJECTS, indent=2),
        json.dumps({"data": OBJECTS, "meta": {"count": 2}}),
    ],
)
@pytest.mark.parametrize("block", [1, 7, 1000])
def test_json_in_its_usual_shapes(save, monkeypatch, content, block):
    monkeypatch.setattr(json_rows, "_BLOCK", block)
    assert rows(save(content, "export")) == OBJECTS


def test_dotted_paths(save):
    path = save('{"tweet": {"text": "hi", "replies": [{"body": "ho"}]}}\n{"tweet": 1}', "a.jsonl")
    assert texts(path) == ["hi", None]
    assert texts(path, text_column="tweet.replies.0.body") == ["ho", None]


def test_plain_text(save):
    path = save("good, really\n\nbad, sadly\n", "a.txt")
    assert texts(path) == ["good, really", "bad, sadly"]
    assert texts(save("text\nhi\n"), format=InputFormat.text) == ["text", "hi"]


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SAVED_AS["gzip"])))
    assert rows(Path("-")) == ROWS


def test_several_files_say_where_each_row_is_from(save):
    first, second = save("text,file\nhi,x\n"), save('{"body": "ho"}', "b.jsonl")
    assert [tuple(post) for post in read(first, second)] == [
        (1, "hi", {"text": "hi", "file": "x", "file_2": str(first)}),
        (2, "ho", {"body": "ho", "file_2": str(second)}),
    ]


def test_excel_values_under_a_title_on_a_later_sheet(workbook):
    day = date(2026, 9, 1)
    posts = [["Reviews"], [], ["", "n", "day", "text"], ["", 7, day, "a\r\nb"], []]
    posts.append(["", 2.5, datetime(2026, 9, 1, 8, 30), "=) thanks"])
    assert rows(workbook(Notes=[["Read me"]], Posts=posts)) == [
        {"n": 7, "day": day, "text": "a\r\nb"},
        {"n": 2.5, "day": datetime(2026, 9, 1, 8, 30), "text": "=) thanks"},
    ]


def test_excel_formulas_give_their_results(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["text", "n", "sum"])
        sheet.write_formula(1, 0, '=LOWER("HI")', None, "hi")
        sheet.write_number(1, 1, 123, book.add_format({"num_format": "00000"}))
        sheet.write_formula(1, 2, "=B2-B2", None, 0)
    assert rows(tmp_path / "a.xlsx") == [{"text": "hi", "n": "00123", "sum": 0}]


@pytest.mark.parametrize("settings", [{}, {"constant_memory": True}, {"date_1904": True}])
def test_each_kind_of_excel_cell(tmp_path, settings):
    values = {
        "h:mm": time(8, 30),
        "[h]:mm": timedelta(hours=30),
        "DD/MM/YYYY": date(2026, 9, 1),
        "d mmm yy h:mm": datetime(2026, 9, 1),
        '0.0 "days"': -2.5,
        "General": True,
    }
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", settings) as book:
        book.add_chartsheet().set_chart(chart := book.add_chart({"type": "bar"}))
        chart.add_series({"values": "=Posts!$A$1:$A$2"})
        sheet = book.add_worksheet("Posts")
        sheet.write_row(0, 0, ["text", "error", *values])
        sheet.write_rich_string(1, 0, "not ", book.add_format({"bold": True}), "good 😍")
        sheet.write_formula(1, 1, "=NA()", None, "#N/A")
        for index, (code, value) in enumerate(values.items(), 2):
            sheet.write(1, index, value, book.add_format({"num_format": code}))
        # A reader that makes a grid of the used range would need 500 GB for this.
        sheet.write_string(1_048_575, 16_383, " ")
    assert rows(tmp_path / "a.xlsx") == [{"text": "not good 😍", "error": "#N/A"} | values]


@given(st.lists(st.text(st.characters(codec="utf-8")) | st.from_regex(r"_x00[45][1F]_")))
def test_any_text_reads_back_from_excel(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "any.xlsx"
    with xlsxwriter.Workbook(path, {"in_memory": True}) as book:
        book.add_worksheet().write_column(0, 0, ["text", *(f".{cell}" for cell in cells)])
    assert texts(path) == [f".{cell}" for cell in cells]


def test_opendocument(tmp_path):
    cells = [
        '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>',
        '<table:table-cell office:value-type="float" office:value="{}"/>',
    ]
    lines = [
        cells[0].format("text") + cells[0].format("n"),
        cells[0].format("hi") + cells[1].format(7),
    ]
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    with ZipFile(tmp_path / "a.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f'<table:table table:name="A">{body}</table:table>')
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert rows(tmp_path / "a.ods") == [{"text": "hi", "n": 7}]


def test_a_folder_of_alike_tables(save, tmp_path):
    save("About the data", "README.txt")
    with ZipFile(tmp_path / "a.csv.zip", "w") as archive:
        archive.writestr("a.csv", CLEAN)
    assert rows(tmp_path) == ROWS
    second = save('{"text": "hi", "id": 1}', "b.jsonl")
    assert rows(tmp_path)[2] == {"text": "hi", "id": 1, "file": str(second)}
    save("id,text,sentiment\n1,hi,neutral\n", "results.csv")
    with pytest.raises(AppraisalError, match=r'results.csv have different columns \("sentiment"'):
        read(tmp_path)
    save("An essay", "essay.txt")
    assert texts(tmp_path) == ["An essay", "About the data"]


def test_two_sheets_of_posts_need_a_choice(workbook):
    path = workbook(May=[["text"], ["hi"]], June=[["text"], ["ho"]])
    with pytest.raises(AppraisalError, match='--sheet: "May", "June"'):
        read(path)
    assert texts(path, sheet="june") == ["ho"]


def test_parquet(tmp_path):
    table = pa.table({"id": [2**62 + 1, None], "post": [{"body": "hi"}, None]})
    pq.write_table(table, tmp_path / "part-0")
    assert rows(tmp_path / "part-0") == table.to_pylist()
    assert texts(tmp_path / "part-0") == ["hi", None]


def test_a_folder_of_parquet_parts_is_one_table(tmp_path):
    for name, text in [("part.10", "c"), ("part.2", "b"), ("part.1", None)]:
        (folder := tmp_path / "brand=Zentavo%20Ltd").mkdir(exist_ok=True)
        pq.write_table(pa.table({"text": [text]}), folder / f"{name}.parquet")
    (tmp_path / "_SUCCESS").touch()
    assert rows(tmp_path) == [{"text": text, "brand": "Zentavo Ltd"} for text in (None, "b", "c")]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
@pytest.mark.parametrize("plain_rows", [0, 20_000])
@pytest.mark.parametrize(
    "text",
    [
        "I don’t like it",
        "I DON’T",
        "Lea’s",
        "we’re happy",
        "The café was “fine” – no more",
        "José was rude",
    ],
)
def test_older_encodings(save, encoding, plain_rows, text):
    content = "id,text\r\n" + "1,plain\r\n" * plain_rows + f"2,{text}\r\n"
    assert texts(save(content.encode(encoding)))[-1] == text


@pytest.mark.parametrize("heading", ["Q1", "Your answer", "What went wrong, if anything?", "text"])
@pytest.mark.parametrize("answer", ["Feedback", "Text", "Email, text"])
@pytest.mark.parametrize("place", range(3))
def test_an_answer_is_not_taken_for_the_header(save, workbook, heading, answer, place):
    answers = ["so good", "so bad"]
    answers.insert(place, answer)
    file = io.StringIO()
    csv.writer(file).writerows([cell] for cell in [heading, *answers])
    assert texts(save(file.getvalue())) == answers
    assert texts(workbook(A=[[cell] for cell in [heading, *answers]])) == answers
    if "," not in heading:
        assert texts(save("\n".join([heading, *answers]))) == answers


@pytest.mark.parametrize(
    "answers", ["good\n\nFeedback\nbad", "Text\n\nWhy?", "good\nReview, please"]
)
def test_no_answer_vanishes_below_an_unusual_heading(save, answers):
    path = save(f"Our service\n{answers}\n")
    with pytest.raises(AppraisalError, match='columns are "Our service"'):
        read(path)
    assert texts(path, text_column="Our service") == answers.replace("\n\n", "\n").split("\n")


def test_one_column_below_a_title_or_with_no_header(save):
    assert texts(save("Export of 3 May\n\nQ1\nhi\n")) == ["hi"]
    with pytest.raises(AppraisalError, match="--no-header"):
        read(save("Great\nFeedback\nso bad\n"))
    assert texts(save("Great\nso bad\n"), header=False) == ["Great", "so bad"]


def test_files_joined_end_to_end_have_one_header(save):
    assert rows(save(CLEAN * 2)) == ROWS * 2


@pytest.mark.parametrize(
    ("row", "rest", "message"),
    [
        ('2,"never closed\n', "3," + "x" * 1000 + "\n", "line 3: a quoted field is not closed"),
        ("2,", "x" * 1000, "line 3: it is over 10,000,000 characters"),
    ],
    ids=["quotation", "line"],
)
def test_a_cell_has_a_limit_and_the_process_keeps_its_own(save, row, rest, message):
    limit = csv.field_size_limit()
    with pytest.raises(AppraisalError, match=message):
        read(save("id,text\n1,hi\n" + row + rest * 11_000 + '"\n'))
    assert csv.field_size_limit() == limit < 10**6


@pytest.mark.parametrize(
    "changes",
    [
        {b'<fill><patternFill patternType="none"/></fill>': b"<fill/>"},
        {
            b"schemas.openxmlformats.org/spreadsheetml/2006": b"purl.oclc.org/ooxml/spreadsheetml",
            b"schemas.openxmlformats.org/officeDocument/2006": (
                b"purl.oclc.org/ooxml/officeDocument"
            ),
        },
    ],
    ids=["empty fill", "strict"],
)
def test_workbooks_from_other_programs(workbook, tmp_path, changes):
    with ZipFile(workbook(A=[["text"], ["a _x0041_ b"]])) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    for old, new in changes.items():
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    with ZipFile(tmp_path / "other.xlsx", "w") as book:
        for name, part in parts.items():
            book.writestr(name, part)
    assert texts(tmp_path / "other.xlsx") == ["a _x0041_ b"]


def test_a_word_list_can_be_any_table(save, workbook):
    lines = [["My words"], [], ["Term", "Value"], ["Café’s", 2]]
    text = "\r\n".join(";".join(map(str, cells)) for cells in lines)
    for path in (
        workbook(A=lines),
        save(text.encode("cp1252")),
        save(text.encode("utf-16"), "a.txt"),
    ):
        assert list(read_rows(path, "list", ["term"])) == [(4, {"term": "café’s", "value": "2"})]
    path = save('[{"term": "a"},\n\n{"term": "b"}]', "a.json")
    assert [line for line, _ in read_rows(path, "list", ["term"])] == [1, 3]


def test_a_zip_archive_of_one_file_is_that_file(tmp_path):
    path = tmp_path / "posts.csv.zip"
    with ZipFile(path, "w") as archive:
        archive.writestr("export/posts.csv", CLEAN)
        archive.writestr("__MACOSX/export/._posts.csv", b"\0")
    assert rows(path) == ROWS
    with ZipFile(path, "a") as archive:
        archive.writestr("more.csv", CLEAN)
    with pytest.raises(AppraisalError, match="holds 2 files"):
        rows(path)
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(AppraisalError, match="damaged archive"):
        rows(path)

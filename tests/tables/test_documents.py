import json

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from spacy_appraisal.analysis.posts import open_posts
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables import documents
from spacy_appraisal.tables.table import ReadOptions


def rows(*paths):
    with open_posts(paths, ReadOptions()) as posts:
        return [post.row for post in posts]


@pytest.fixture
def essays(tmp_path):
    (tmp_path / "essays/old").mkdir(parents=True)
    (tmp_path / "essays/10.md").write_text("# Title\n\nA dreadful, stupid plan.")
    (tmp_path / "essays/2.TXT").write_bytes("I don’t\r\nlike it.\r\n".encode("cp1252"))
    document = docx.Document()
    document.add_paragraph("A wonderful plan.")
    document.save(tmp_path / "essays/old/a.docx")
    for name in (".DS_Store", "Thumbs.db", "old/~$a.docx"):
        (tmp_path / "essays" / name).write_bytes(b"\0" * 9)
    return tmp_path / "essays"


def test_a_file_is_a_row_with_its_name_and_subfolder(essays):
    assert [list(row.values()) for row in rows(essays)] == [
        ["2.TXT", "2.TXT", "", "I don’t\nlike it.\n"],
        ["10.md", "10.md", "", "# Title\n\nA dreadful, stupid plan."],
        ["old/a.docx", "a.docx", "old", "A wonderful plan."],
    ]


def test_each_level_of_nested_folders_is_a_column(essays):
    (essays / "old/1997").mkdir()
    (essays / "old/1997/b.txt").write_text("hi")
    levels = [(row["folder_1"], row["folder_2"]) for row in rows(essays)]
    assert levels == [("", ""), ("", ""), ("old", "1997"), ("old", "")]


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        ("---\ntitle: Great\n---\nIt is bad.[^1] Yes\n\n[^1]: A note", "It is bad. Yes A note"),
        ("Try\n```python\nfail()\n```\nthen\n```\nI said so\n```", "Try then ``` I said so ```"),
        ("---\nA bad day\n---\nNote: good\n---", "--- A bad day --- Note: good ---"),
    ],
)
def test_markdown_gives_its_prose_at_the_files_offsets(tmp_path, text, prose):
    (tmp_path / "a.md").write_text(text)
    read = rows(tmp_path / "a.md")[0]["text"]
    assert " ".join(read.split()) == prose
    assert all(ours in (theirs, " ") for ours, theirs in zip(read, text, strict=True))


def test_several_folders_are_told_apart(essays, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new/a.txt").write_text("hi")
    assert [row["folder"] for row in rows(essays / "old", tmp_path / "new")] == [
        "essays/old",
        "new",
    ]


def test_what_cannot_be_read_is_named_even_when_quiet(run, essays, monkeypatch):
    monkeypatch.setattr(documents, "MAX_CELL_LENGTH", 100)
    bad = {"x.docx": b"not a zip", "y.txt": b"\0\0\0\1" * 99, "z.txt": b"a " * 99, "a.pdf": b""}
    for name, content in bad.items():
        (essays / name).write_bytes(content)
    result = run("analyze", essays, "-o", "-", "--quiet", "--unit", "paragraph")
    skipped = {row["file"]: row["skipped"] for row in map(json.loads, result.out.splitlines())}
    assert [name for name in skipped if skipped[name] == "unreadable file"] == [*bad][:3]
    assert result.status == 0 and [result.err.count(name) for name in bad] == [1] * 4
    with pytest.raises(AppraisalError, match="x.docx is damaged"):
        rows(essays / "x.docx")


def test_a_folder_with_nothing_to_read(tmp_path):
    (tmp_path / "a.pdf").touch()
    with pytest.raises(AppraisalError, match="has no table, and no .txt"):
        rows(tmp_path)


def test_word_gives_the_text_as_it_reads_with_changes_accepted(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("It is ")
    for change in (
        "<w:del {}><w:r><w:delText>so </w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>not</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    paragraph.add_run("\ngood")
    document.add_table(1, 1).cell(0, 0).text = "A cell"
    document.add_paragraph()
    document.add_paragraph("The end")
    note = "<w:footnote><w:p><w:r><w:t>A note</w:t></w:r></w:p></w:footnote>"
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>"
    part = Part(
        PackURI("/word/footnotes.xml"), "application/xml", notes.encode(), document.part.package
    )
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(tmp_path / "a.docx")
    assert rows(tmp_path / "a.docx")[0]["text"] == "It is not\ngood\n\nA cell\n\nThe end\n\nA note"


def run_of(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def alternatives(new, old):
    return (
        '<w:r><AlternateContent xmlns="http://schemas.openxmlformats.org/markup-compatibility/2006">'
        f"<Choice>{new}</Choice><Fallback>{old}</Fallback></AlternateContent></w:r>"
    )


BOX = f"<w:txbxContent><w:p>{run_of('A box')}</w:p></w:txbxContent>"
RAISED = '<w:vertAlign w:val="superscript"/>'
CONTENTS = (
    '<w:sdt><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj>'
    f"</w:sdtPr><w:sdtContent>{run_of('Preface')}</w:sdtContent></w:sdt>"
)


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        ("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr></w:p><w:p>", "ab"),
        ("<w:ins><w:del><w:r><w:br/></w:r></w:del></w:ins>", "ab"),
        (run_of("x", "<w:vanish/>") + run_of("y", '<w:vanish w:val="0"/>'), "ayb"),
        ('<w:r><w:br w:type="page"/></w:r>', "a\nb"),
        (f"<w:ins>{alternatives(BOX, BOX)}</w:ins>", "ab\n\nA box"),
        (alternatives("", "<w:t>😡</w:t>"), "a😡b"),
        (run_of("12", RAISED) + run_of("th", RAISED), "a 12thb"),
        (CONTENTS, "ab"),
    ],
)
def test_word_gives_what_a_reader_sees_once(tmp_path, middle, expected):
    document = docx.Document()
    body = f"<w:body {nsdecls('w')}><w:p>{run_of('a')}{middle}{run_of('b')}</w:p></w:body>"
    document.element.replace(document.element.body, parse_xml(body))
    document.save(tmp_path / "a.docx")
    assert rows(tmp_path / "a.docx")[0]["text"] == expected


def test_the_other_commands_group_by_folder(run, essays, tmp_path):
    lines = run("concordance", essays, "--group-by", "folder", "-o", "-").out.splitlines()
    found = {(row["id"], row["group"], row["span"]) for row in map(json.loads, lines)}
    assert {("old/a.docx", "old", "wonderful"), ("10.md", "", "dreadful")} <= found
    result = run("report", essays, "--group-by", "folder", "-o", tmp_path / "a.html")
    assert "Analysed 3 of 3" in result.err

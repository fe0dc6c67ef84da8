import io
import sys
import zipfile
from xml.etree import ElementTree

import pytest

cassis = pytest.importorskip("cassis")

LAYER = "webanno.custom.Appraisal"
SEGMENTS = "de.tudarmstadt.ukp.dkpro.core.api.segmentation.type"
SHARED = ("id", "span", "start", "end", "label", "category", "type", "polarity", "source")


@pytest.fixture
def exported(project, tmp_path):
    project.write("late/odd name.md", "\ufeffThe \x0c nurse 👩‍⚕️ was  <not> brave & 𝒂 glad\r\n ")
    assert project.run("export", "-o", tmp_path / "cas").status == 0
    return tmp_path / "cas"


def load(path):
    return cassis.load_cas_from_xmi(path, cassis.load_typesystem(path.with_name("TypeSystem.xml")))


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def shared(rows):
    return [[row[name] for name in SHARED] for row in rows]


def test_the_round_trip_keeps_every_span(project, exported):
    assert sorted(path.name for path in exported.iterdir()) == [
        "TypeSystem.xml",
        *(
            f"{name}.xmi"
            for name in ("early_a.txt", "early_b.txt", "late_c.txt", "late_odd_name.md")
        ),
    ]
    again = project.rows("concordance", "--corrected", exported)
    assert shared(again) == shared(project.rows("concordance"))


def test_offsets_count_utf16_units(project, exported):
    root = ElementTree.parse(exported / "early_a.txt.xmi").getroot()
    units = root.find("{http:///uima/cas.ecore}Sofa").get("sofaString").encode("utf-16-le")
    covered = [
        units[2 * int(span.get("begin")) : 2 * int(span.get("end"))].decode("utf-16-le")
        for span in root.iter("{http:///webanno/custom.ecore}Appraisal")
    ]
    assert covered == ["very", "brave", "fine", "grim", "😡", "not", "glad", "fine"]


def test_files_keep_the_rules_that_inception_checks_on_import(exported):
    for path in exported.glob("*.xmi"):
        cas = load(path)
        sentences, tokens = (cas.select(f"{SEGMENTS}.{name}") for name in ("Sentence", "Token"))
        assert sentences and not cas.sofa_string.startswith("\ufeff")
        for span in (*sentences, *tokens, *cas.select(LAYER)):
            assert span.get_covered_text() == span.get_covered_text().strip() != ""
            assert sum(s.begin <= span.begin and span.end <= s.end for s in sentences) == 1


def test_a_projects_backup_with_two_annotators(project, exported, tmp_path):
    cas = load(exported / "early_a.txt.xmi")
    files = {"source/early_b.txt.xmi": (exported / "early_b.txt.xmi").read_bytes()}
    files["annotation_ser/early_a.txt.xmi/anna.ser"] = b""
    (tmp_path / "bare.zip").write_bytes(zipped(files))
    assert "no annotated .xmi" in project.error("agreement", "--corrected", tmp_path / "bare.zip")

    def save(user):
        own = {f"{user}.xmi": cas.to_xmi(), "TypeSystem.xml": cas.typesystem.to_xml()}
        files[f"annotation/early_a.txt.xmi/{user}.zip"] = zipped(own)

    save("INITIAL_CAS")
    save("ben")
    spans = {span.get_covered_text(): span for span in cas.select(LAYER)}
    cas.remove(spans["very"])
    spans["glad"].category = "valuation"
    start = cas.sofa_string.index(" shabby")
    cas.add(cas.typesystem.get_type(LAYER)(begin=start, end=start + 7, category="reaction"))
    cas.add(cas.typesystem.create_type("webanno.custom.Other")(begin=0, end=3))
    save("anna")
    (path := tmp_path / "project.zip").write_bytes(zipped(files))
    assert "--annotator: anna, ben." in project.error("agreement", "--corrected", path)
    options = ("--corrected", path, "--annotator", "anna", "--against-annotator", "ben")
    rows = project.rows("agreement", *options, "--differences")
    assert [(row["span"], row["reference"], row["compared"]) for row in rows] == [
        ("very", "", "GRADUATION"),
        ("glad", "APPRECIATION", "AFFECT"),
        ("shabby", "APPRECIATION", ""),
    ]
    assert "covers 1 of 4 texts" in project.run("agreement", *options).err


def test_an_annotation_that_does_not_fit_is_named(project, exported):
    project.write("early/b.txt", "Critics say the mayor is honest. His office is shabby.")
    path = exported / "late_c.txt.xmi"
    path.write_bytes(path.read_bytes().replace(b"AFFECT", b"FEELING"))
    error = project.error("agreement", "--corrected", exported)
    assert 'early_b.txt.xmi, "corrupt" at character 25' in error
    assert 'late_c.txt.xmi, "glad" at character 7: There is no label "FEELING"' in error


def test_equal_posts_are_told_apart_by_name(project, tmp_path):
    project.use_table([{"text": "he is brave"}] * 2)
    project.run("export", "-o", tmp_path / "cas", "--blank")
    options = ("--corrected", tmp_path / "cas" / "text-2.xmi", "--differences")
    assert [(r["row"], r["difference"]) for r in project.rows("agreement", *options)] == [
        (2, "extra")
    ]


@pytest.mark.parametrize(
    ("name", "content"), [("a.xmi", b"<a"), ("a.xmi", b"<a><b/></a>"), ("a.zip", b"PK")]
)
def test_a_damaged_file_is_named(project, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert f"{name} is not" in project.error("agreement", "--corrected", tmp_path / name)


def test_a_folder_with_files_is_never_written_to(project, exported):
    assert "exists already" in project.error("export", "-o", exported)


def test_the_extra_is_named(project, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "cassis", None)
    assert "[inception]" in project.error("export", "-o", tmp_path / "cas")
    assert [path.name for path in tmp_path.iterdir()] == ["texts"]

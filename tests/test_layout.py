"""The claims of docs/architecture.md about what imports what."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TABLE = re.findall(r"^\| (`\w+/`.*?) \|", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M)
ORDER = re.findall(r"(\w+)/", " ".join(TABLE))
RECORD_READERS = {"stored", "words_of", "tags_of", "analysis_of", "marks_of", "targets_of"}
RECORD_READERS |= {"post_of", "verdict_of", "scores_of", "resemblance_of", "text_record_of"}


def imports(package):
    """Each name that a package imports from ours, with the package that it comes from."""
    return {
        (node.module.split(".")[1], alias.name)
        for file in (ROOT / "spacy_appraisal" / package).glob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("spacy_appraisal.")
        for alias in node.names
    }


def test_the_table_lists_every_package():
    assert {*ORDER} == {file.parent.name for file in ROOT.glob("spacy_appraisal/*/__init__.py")}


@pytest.mark.parametrize("package", ORDER)
def test_imports_never_point_back(package):
    later = set(ORDER[ORDER.index(package) + 1 :]) - {"migrations"}
    assert not {source for source, _ in imports(package)} & later


@pytest.mark.parametrize("package", ["analysis", "training", "study", "report", "cli"])
def test_the_commands_read_no_stages_record(package):
    assert not {name for _, name in imports(package)} & RECORD_READERS

import hashlib
import re
from importlib.util import find_spec
from pathlib import Path

import srsly
from weasel.util import load_project_config

from scripts.verify_assets import faults
from spacy_appraisal.storage import DATA

ROOT = Path(__file__).parents[1]


def test_missing_and_damaged_corpora_are_named(tmp_path):
    checksum = hashlib.md5(b"whole").hexdigest()
    assets = [{"dest": name, "checksum": checksum} for name in ("good", "cut", "gone")]
    srsly.write_yaml(tmp_path / "project.yml", {"assets": assets})
    (tmp_path / "good").write_bytes(b"whole")
    (tmp_path / "cut").write_bytes(b"who")
    assert faults(tmp_path) == ["wrong checksum: cut", "missing: gone"]


def test_every_project_command_runs_a_module_that_exists(tmp_path):
    (tmp_path / "project.yml").write_bytes((ROOT / "project.yml").read_bytes())
    lines = [line for step in load_project_config(tmp_path)["commands"] for line in step["script"]]
    modules = {re.match(r"python -m (\S+)", line)[1] for line in lines}
    assert "scripts.classifier.student" in modules
    assert [module for module in modules if find_spec(module) is None] == []


def test_the_packaged_data_is_within_20_mb():
    assert 1e6 < sum(path.stat().st_size for path in DATA.rglob("*")) < 20e6

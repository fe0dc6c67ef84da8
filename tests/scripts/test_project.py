import hashlib
import re
import shlex
from importlib.util import find_spec
from pathlib import Path

import pytest
import spacy
import srsly
from weasel.util import load_project_config

from scripts import package
from scripts.verify_assets import faults
from spacy_appraisal.core.storage import DATA

ROOT = Path(__file__).parents[2]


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
    assert "scripts.teacher.train" in modules
    assert [module for module in modules if find_spec(module) is None] == []


@pytest.mark.parametrize("name", ["my posts.csv", "Zoë's posts (1).csv"])
def test_a_labelled_files_name_stays_one_argument(tmp_path, name):
    (tmp_path / "project.yml").write_bytes((ROOT / "project.yml").read_bytes())
    steps = load_project_config(tmp_path, overrides={"vars.labelled": name})["commands"]
    train = next(step for step in steps if step["name"] == "train")
    assert name in shlex.split(train["script"][0])


def test_packaging_says_why_a_name_is_refused(tmp_path, capsys):
    spacy.blank("en").to_disk(tmp_path / "pipeline")
    with pytest.raises(SystemExit):
        package.main(tmp_path / "pipeline", tmp_path / "packages", name="my-posts")
    assert "'my-posts') is not a valid module name" in capsys.readouterr().out
    assert not list(tmp_path.rglob("*.whl"))


def test_the_packaged_data_is_within_20_mb():
    assert 1e6 < sum(path.stat().st_size for path in DATA.rglob("*")) < 20e6

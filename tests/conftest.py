from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import NamedTuple

import pytest
import spacy
from hypothesis import settings

import spacy_appraisal
from spacy_appraisal.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


def pytest_sessionstart():
    """After `pip install -e .`, a compiled module hides later edits of its source."""
    package = Path(__file__).parents[1] / "spacy_appraisal"
    for compiled in package.glob(f"*/*{EXTENSION_SUFFIXES[0]}"):
        source = compiled.with_name(compiled.name.split(".")[0] + ".py")
        if not source.exists() or source.stat().st_mtime > compiled.stat().st_mtime:
            pytest.exit(f"{source} has changed. Install again, or delete the compiled modules.", 1)


@pytest.fixture(scope="session")
def nlp():
    """The packaged pipeline. Tests must not change it."""
    return spacy_appraisal.load()


@pytest.fixture
def web_sm():
    """A fresh en_core_web_sm."""
    if not spacy.util.is_package("en_core_web_sm"):
        pytest.skip("en_core_web_sm is not installed")
    return spacy.load("en_core_web_sm")


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys):
    """Runs `spacy-appraisal` in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code, *capsys.readouterr())

    return run

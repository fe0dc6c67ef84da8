"""Build two wheels: a trained pipeline's, and the library's, which it requires."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from spacy.cli import package

LIBRARY = Path(__file__).resolve().parent.parent


def main(pipeline: Path, output: Path, name: str = "appraisal", version: str = "0.1.0") -> None:
    """Put the wheels of PIPELINE, as en_NAME, and of spacy_appraisal in OUTPUT."""
    if not (pipeline / "config.cfg").is_file():
        raise SystemExit(f"{pipeline} holds no pipeline. First run: spacy project run train")
    output.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        package(
            pipeline,
            Path(scratch),
            name=name,
            version=version,
            create_sdist=False,
            create_wheel=True,
            # Silenced, spaCy refuses a bad name without a word.
            silent=False,
        )
        # Like the pipeline's wheel, the library's is to install on any system.
        subprocess.run(
            [sys.executable, "-m", "build", "-o", scratch, LIBRARY],
            check=True,
            env=os.environ | {"SPACY_APPRAISAL_COMPILE": "0"},
        )
        wheels = [str(shutil.copy(wheel, output)) for wheel in Path(scratch).rglob("*.whl")]
    print("Install both with: pip install", shlex.join(sorted(wheels)))


if __name__ == "__main__":
    typer.run(main)

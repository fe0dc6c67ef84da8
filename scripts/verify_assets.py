"""Check that every corpus in project.yml is there and has its checksum.

`spacy project assets` exits with 0 after a failed download, so each workflow starts here.
"""

import hashlib
from pathlib import Path

import srsly
import typer


def faults(project: Path) -> list[str]:
    """One line for each asset that is missing or differs from its checksum."""
    found = []
    for asset in srsly.read_yaml(project / "project.yml")["assets"]:
        path = project / asset["dest"]
        if not path.is_file():
            found.append(f"missing: {asset['dest']}")
        elif hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest() != asset["checksum"]:
            found.append(f"wrong checksum: {asset['dest']}")
    return found


def main(project: Path = Path()) -> None:
    """Exit with an error that lists the missing and damaged corpus files."""
    if found := faults(project):
        raise SystemExit("\n".join([*found, "Fetch them with: spacy project assets"]))
    print("All corpora are there and match their checksums.")


if __name__ == "__main__":
    typer.run(main)

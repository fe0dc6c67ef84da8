"""Which of a folder's files are read."""

import os
import re
from pathlib import Path

from spacy_appraisal.tables.source import Source
from spacy_appraisal.tables.x_archive import TWEETS_FILE

DOCUMENT_SUFFIXES = (".txt", ".md", ".markdown", ".docx")

_TABLE_SUFFIXES = ".csv .tsv .tab .json .jsonl .ndjson .xlsx .xls .ods .zip".split()  # noqa: SIM905
_ABOUT = ("readme", "license", "licence")
_MARKERS = ("_SUCCESS", "_metadata", "_common_metadata", "Thumbs.db", "desktop.ini")


def files_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """A folder's documents, Parquet parts or tables; and its other files."""
    files, failures = [], list[OSError]()
    for parent, folders, names in os.walk(folder, onerror=failures.append):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        # Word's lock files start with `~$`.
        files += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
        files += [link for name in folders if (link := Path(parent, name)).is_symlink()]
    files += [Path(error.filename) for error in failures]
    files.sort(key=_counting_order)
    if tweets := [path for path in files if TWEETS_FILE.fullmatch(path.name)]:
        return tweets, []
    documents, parts, tables = (
        [path for path in files if Source(path.name, path).suffix in suffixes]
        for suffixes in (DOCUMENT_SUFFIXES, [".parquet"], _TABLE_SUFFIXES)
    )
    prose = [path for path in documents if path.stem.lower() not in _ABOUT]
    if len(parts) > len(prose) and len(parts) >= len(tables):
        read = parts
    else:
        read = tables if tables and not prose else documents
    return read, sorted({path for path in files if path.name not in _MARKERS} - {*read})


def _counting_order(path: Path) -> list[str]:
    """Chapter 10 comes after chapter 2."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), p.casefold()) for p in path.parts]

"""Saving a pipeline so that its folder is whole, and replaces nothing but an earlier pipeline."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_appraisal.errors import AppraisalError

_PIPELINE_FILES = {"config.cfg", "meta.json", "tokenizer", "vocab", ".DS_Store"}


@contextmanager
def open_model_folder(path: Path) -> Iterator[Path]:
    """A folder's path, whose contents take the place of `path` when the block ends well.

    Open it before the slow work, so that a bad path is found at once.
    """
    target = Path(os.path.realpath(path))
    _check_replaceable(target, path)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(".part", f".{target.name[:40]}.", target.parent) as scratch:
        yield Path(scratch, "new")
        _check_replaceable(target, path)
        if target.exists():
            target.rename(Path(scratch, "old"))
        Path(scratch, "new").rename(target)


def _check_replaceable(folder: Path, shown: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise AppraisalError(f"{shown} is a file. Name a folder for the pipeline.")
    entries = sorted(folder.iterdir())
    is_pipeline = (folder / "config.cfg").is_file() and (folder / "meta.json").is_file()
    for entry in entries:
        is_ours = entry.name in _PIPELINE_FILES or (entry / "state.msgpack").is_file()
        if not (is_pipeline and is_ours):
            raise AppraisalError(
                f"{shown} holds {entry.name}, which saving a pipeline there would remove. "
                "Name a new or empty folder."
            )

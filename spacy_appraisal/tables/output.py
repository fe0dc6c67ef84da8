"""Output that appears whole or not at all, and never replaces an input."""

import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.folders import files_in
from spacy_appraisal.tables.source import STANDARD_STREAM, naming_full_disk


@contextmanager
def open_output(path: Path, inputs: Iterable[Path]) -> Iterator[IO[bytes]]:
    """A file that takes the path's place when the block ends well; standard output for `-`.

    Open it before the slow work, so that a bad path is found at once.
    """
    status = _status(path, sys.stdout)
    is_file = status is not None and stat.S_ISREG(status.st_mode)
    for given in inputs if is_file else ():
        for other in files_in(given)[0] if given.is_dir() else [given]:
            if status and (seen := _status(other, sys.stdin)) and os.path.samestat(status, seen):
                raise AppraisalError(f"The output {path} is also an input. Choose another name.")
    with naming_full_disk("standard output" if path == STANDARD_STREAM else path):
        if path == STANDARD_STREAM:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        else:
            # Renaming would replace a device or a named pipe.
            is_device = status and not is_file
            with path.open("wb") if is_device else _replacing(path, exists=is_file) as file:
                yield file


def _status(path: Path, stream: IO[str]) -> os.stat_result | None:
    try:
        return os.fstat(stream.fileno()) if path == STANDARD_STREAM else path.stat()
    except (OSError, ValueError):
        return None


@contextmanager
def _replacing(path: Path, *, exists: bool) -> Iterator[IO[bytes]]:
    target = Path(os.path.realpath(path))
    if exists and not os.access(target, os.W_OK):
        raise AppraisalError(f"Cannot write {path}: it is read-only.")
    # Not `tempfile`, whose files only their owner can read.
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("xb")
    except OSError as error:
        raise AppraisalError(f"Cannot write {path}: {error.strerror}.") from None
    try:
        with file:
            if exists:
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

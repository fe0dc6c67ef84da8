"""An input's bytes and characters: standard input, gzip and encodings."""

import codecs
import gzip
import io
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TextIO, cast

from spacy_appraisal.errors import AppraisalError

STANDARD_STREAM = Path("-")

_BLOCK = 1 << 20
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Source:
    """An input that can be read more than once.

    name: What messages call it.
    path: Where its bytes are.
    suffix: Its file extension in lower case, without `.gz`.
    """

    name: str
    path: Path
    suffix: str

    def open(self) -> IO[bytes]:
        """The bytes, uncompressed."""
        with self.path.open("rb") as file:
            compressed = file.read(2) == b"\x1f\x8b"
        return cast(IO[bytes], gzip.open(self.path)) if compressed else self.path.open("rb")

    def head(self) -> bytes:
        """The first bytes."""
        with self.open() as file:
            return file.read(1 << 16)


@contextmanager
def open_source(path: Path) -> Iterator[Source]:
    """The input at a path, or standard input for `-`. A pipe is kept in a temporary file."""
    name = "Standard input" if path == STANDARD_STREAM else str(path)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if path != STANDARD_STREAM and path.is_file():
        yield Source(name, path, suffix)
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "input"
        with copy.open("wb") as file:
            if path == STANDARD_STREAM:
                shutil.copyfileobj(sys.stdin.buffer, file)
            else:
                with path.open("rb") as pipe:
                    shutil.copyfileobj(pipe, file)
        yield Source(name, copy, suffix)


class TextSource:
    """An input that holds text, with its encoding and line ends worked out."""

    def __init__(self, source: Source, encoding: str | None = None) -> None:
        self.name = source.name
        self._source = source
        self.encoding = _checked(encoding) if encoding else _encoding_of(source)
        self.head = source.head().decode(self.encoding, "ignore")
        if self.head.count("\0") > 1 + len(self.head) // 1000:
            raise AppraisalError(f"{self.name} is not a text, Excel (.xlsx) or Parquet file.")
        # Elsewhere a bare carriage return is part of a post, but old Macs end lines with it.
        first_end = re.search(r"\r+\n?|\n", self.head)
        self._newline = "" if first_end and first_end[0].endswith("\r") else "\n"

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        """The characters, with line ends as they stand."""
        with io.TextIOWrapper(self._source.open(), self.encoding, newline=self._newline) as file:
            try:
                yield file
            except UnicodeError:
                raise AppraisalError(
                    f"{self.name} is not valid {self.encoding}. Name its encoding with --encoding."
                ) from None


def _checked(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except LookupError:
        raise AppraisalError(f'There is no encoding "{encoding}".') from None
    return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding


def _encoding_of(source: Source) -> str:
    head = source.head()
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if head[:4].count(0) == 2 and head[0:1] != head[1:2]:
        return "utf-16-le" if head[0] else "utf-16-be"
    valid = invalid = first_invalid_line = 0
    line = 1
    with io.TextIOWrapper(source.open(), "utf-8", "surrogateescape", newline="") as file:
        while block := file.read(_BLOCK):
            undecoded = len(_UNDECODED.findall(block))
            if undecoded and not invalid:
                first_invalid_line = line + _UNDECODED.split(block, 1)[0].count("\n")
            invalid += undecoded
            valid += len(block) - len(block.encode("ascii", "ignore")) - undecoded
            line += block.count("\n")
    # Read as Windows-1252, damaged UTF-8 would have every emoji garbled.
    if invalid and valid * 4 >= invalid:
        raise AppraisalError(
            f"{source.name}, line {first_invalid_line}: a byte is not UTF-8, though other lines "
            "are. Repair the line, or name the encoding with --encoding."
        )
    return "cp1252" if invalid else "utf-8"

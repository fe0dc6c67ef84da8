"""An input's bytes and characters: standard input, archives and encodings."""

import codecs
import errno
import gzip
import io
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, TextIO, cast
from zipfile import BadZipFile, ZipFile

from spacy_appraisal.errors import AppraisalError

STANDARD_STREAM = Path("-")

_BLOCK = 1 << 16
_ENCRYPTED = 1
_SAMPLE_LINES = 200
# Among all the encodings that it knows, chardet often misplaces a small file.
_ENCODINGS = {"utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"}
# Nor does it know that "donÕt" and "donít" are no words. Each bars the encoding that gives it.
_MISREAD = {"cp1252": rb"\xd5", "mac-roman": rb"\x92"}
_CONTRACTION = rb"(?i)[a-z]%b(?:[tsmd]|re|ve|ll)\b"


@dataclass(frozen=True)
class Source:
    """An input that can be read more than once.

    name: What messages call it.
    path: Where its bytes are.
    """

    name: str
    path: Path

    @property
    def suffix(self) -> str:
        """Its file extension in lower case, without `.gz`."""
        return Path(self.name.lower().removesuffix(".gz")).suffix

    def open(self) -> IO[bytes]:
        """The bytes, uncompressed."""
        with self.path.open("rb") as file:
            compressed = file.read(2) == b"\x1f\x8b"
        return cast(IO[bytes], gzip.open(self.path)) if compressed else self.path.open("rb")

    def head(self) -> bytes:
        """The first bytes."""
        with self.open() as file:
            return file.read(_BLOCK)


@contextmanager
def open_source(path: Path) -> Iterator[Source]:
    """The input at a path, or standard input for `-`.

    A pipe, or the one file in a zip archive, is kept in a temporary file.
    """
    name = str(path)
    with ExitStack() as stack:
        if path == STANDARD_STREAM:
            name, stream = "Standard input", cast(IO[bytes], sys.stdin.buffer)
        elif path.suffix.lower() == ".zip":
            member, stream = stack.enter_context(_only_member(path))
            name = f"{path}/{member}"
        elif path.is_file():
            yield Source(name, path)
            return
        else:
            stream = stack.enter_context(path.open("rb"))
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), "input")
        with (
            naming_full_disk(f"a copy of the input in {copy.parent.parent}"),
            copy.open("wb") as file,
        ):
            shutil.copyfileobj(stream, file)
        yield Source(name, copy)


@contextmanager
def _only_member(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    try:
        with ZipFile(path) as archive:
            names = [n for n in archive.namelist() if not n.endswith("/") and "__MACOSX/" not in n]
            if len(names) != 1:
                raise AppraisalError(f"{path} holds {len(names)} files, not one. Unpack it.")
            if archive.getinfo(names[0]).flag_bits & _ENCRYPTED:
                raise AppraisalError(f"{path} has a password. Unpack it.")
            with archive.open(names[0]) as member:
                yield names[0], member
    except (BadZipFile, zlib.error) as error:
        raise AppraisalError(f"{path} is a damaged archive: {error}") from None


@contextmanager
def naming_full_disk(what: object) -> Iterator[None]:
    """The system's error for a full disk names no file. In this block it names `what`."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise AppraisalError(f"Cannot write {what}: {error.strerror}.") from None
        raise


class TextSource:
    """An input that holds text, with its encoding and line ends worked out."""

    def __init__(self, source: Source, encoding: str | None = None) -> None:
        self.name = source.name
        self._source = source
        self.encoding = _checked(encoding or _encoding_of(source))
        self.head = source.head().decode(self.encoding, "ignore")
        if _is_binary(self.head.encode("ascii", "ignore")):
            raise AppraisalError(f"{self.name} is not a text, Excel or Parquet file.")
        # Elsewhere a bare carriage return is part of a post, but old Macs end lines with it.
        first_end = re.search(r"\r+\n?|\n", self.head)
        self._newline = "" if first_end and first_end[0].endswith("\r") else "\n"

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        """The characters, with line ends as they stand."""
        with io.TextIOWrapper(self._source.open(), self.encoding, newline=self._newline) as file:
            try:
                yield file
            except UnicodeDecodeError as error:
                end = file.buffer.tell() - len(error.object) + error.start
                file.buffer.seek(0)
                blocks = (file.buffer.read(min(_BLOCK, end - at)) for at in range(0, end, _BLOCK))
                line = 1 + sum(block.count(b"\n") for block in blocks)
                raise AppraisalError(
                    f"{self.name}, line {line}: a byte is not {error.encoding.upper()}. Repair the "
                    "line, or name the file's encoding with --encoding."
                ) from None


def _checked(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except LookupError:
        raise AppraisalError(f'There is no encoding "{encoding}".') from None
    return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding


def _is_binary(data: bytes) -> bool:
    return data.count(0) > 1 + len(data) // 1000


def _encoding_of(source: Source) -> str:
    sample = source.head()
    if not _is_binary(sample):
        # The bytes that tell encodings apart can be far into a file.
        with source.open() as file:
            lines = iter(partial(file.readline, _BLOCK), b"")
            sample = b"".join(islice((line for line in lines if not line.isascii()), _SAMPLE_LINES))
        text = sample.decode("utf-8", "ignore")
        # In any other encoding, UTF-8 with a damaged byte would have every emoji garbled.
        if 4 * (len(text) - len(text.encode("ascii", "ignore"))) >= len(sample) - len(
            text.encode()
        ):
            return "utf-8"
    import chardet

    barred = [name for name, mark in _MISREAD.items() if re.search(_CONTRACTION % mark, sample)]
    found = chardet.detect(sample, include_encodings=_ENCODINGS - {*barred[:1]}, compat_names=False)
    return found["encoding"] or "utf-8"

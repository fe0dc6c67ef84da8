"""A corpus as files for INCEpTION, and its exports as corrections."""

import io
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize
from zipfile import BadZipFile, ZipFile

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study import cas
from spacy_appraisal.study.coding import read_coding, read_original
from spacy_appraisal.study.corpus import Document
from spacy_appraisal.study.edits import Edit, Edits, Faults
from spacy_appraisal.study.placing import Clues

_CURATOR = "curation"
_CONTEXT_CHARACTERS = 40
_MAX_NAME = 50
_NOT_IN_NAMES = re.compile(r"[^\w.-]+|^\.")
_SPACE = re.compile(r"\s")


def file_names(documents: Iterable[Document]) -> Iterator[tuple[str, Document]]:
    """A name for each document that no other has: `inaugurals_1961.txt`, or `text-7`."""
    taken = set()
    for document in documents:
        name = _NOT_IN_NAMES.sub("_", normalize("NFC", document.id or ""))[-_MAX_NAME:].lstrip(".-")
        name = name or f"text-{document.row}"
        while name.casefold() in taken:
            name += f"-{document.row}"
        taken.add(name.casefold())
        yield name, document


def write_project(folder: Path, documents: Iterable[Document]) -> int:
    """Write the layer's description and an XMI file for each document. Return their number."""
    (folder / cas.TYPE_SYSTEM_FILE).write_bytes(cas.type_system_xml())
    count = 0
    for name, document in file_names(documents):
        (folder / f"{name}.xmi").write_bytes(cas.write_cas(document.content))
        count += 1
    return count


def is_export(path: Path) -> bool:
    """Whether the path is for `Export`, and not a table."""
    return path.is_dir() or path.suffix.lower() in (".xmi", ".zip")


class _CasFile(NamedTuple):
    """An XMI file, whose path goes on through any archives."""

    path: PurePath
    xmi: bytes
    type_system: bytes | None

    @property
    def annotator(self) -> str | None:
        """Whose it is, in a project's `annotation/DOCUMENT/USER.zip` or `curation/DOCUMENT/`."""
        parts = self.path.parts
        for kind, document, user in zip(parts[-4:], parts[-4:][1:], parts[-4:][2:], strict=False):
            if kind in ("annotation", _CURATOR) and "." in document:
                return _CURATOR if kind == _CURATOR else PurePath(user).stem
        return None


class Export:
    """XMI files: one, or those in a folder or zip archive such as a project's backup.

    annotator: Whose files to read, where a project has those of several.
    option: How a person can name the annotator, for errors.
    """

    def __init__(self, path: Path, annotator: str | None, option: str) -> None:
        contents = dict(_contents(path))
        files = [
            _CasFile(name, data, contents.get(name.with_name(cas.TYPE_SYSTEM_FILE)))
            for name, data in contents.items()
            if name.suffix.lower() == ".xmi"
        ]
        # A project also keeps the files as they were imported, with the tagger's spans.
        if any(name.suffix == ".ser" for name in contents) or any(f.annotator for f in files):
            files = [file for file in files if file.annotator not in (None, "INITIAL_CAS")]
        if not files:
            raise AppraisalError(
                f"{path} holds no annotated .xmi file. Export as UIMA CAS XMI (XML 1.0)."
            )
        annotators = sorted({file.annotator or "" for file in files} - {""})
        if annotator is not None and not annotators:
            raise AppraisalError(f"{path} is not a project's export, so it names no annotators.")
        if annotator not in annotators and (annotator or len(annotators) > 1):
            raise AppraisalError(
                f"Choose whose work in {path} to read with {option}: {', '.join(annotators)}."
            )
        self._name = f"{path} ({annotator})" if annotator else str(path)
        self._files = [file for file in files if annotator in (None, file.annotator)]

    def edits(self, documents: Sequence[Document], faults: Faults) -> Edits:
        """The annotations, each with the document that it is about."""
        by_name = {name.casefold(): document for name, document in file_names(documents)}
        by_text = defaultdict(list)
        for document in documents:
            by_text[_comparable(document.content.text)].append(document)
        by_row: dict[int, list[Edit]] = {}
        for file in self._files:
            found = cas.read_cas(str(file.path), file.xmi, file.type_system)
            edits = list(_edits(str(file.path), found, faults))
            with faults.at(str(file.path)):
                document = _document_of(file, by_text[_comparable(found.text)], by_name)
                if document.row in by_row:
                    raise AppraisalError(f"Another file is also about {document.name}.")
                by_row[document.row] = edits
        return Edits(self._name, by_row, lists_documents=True)


def _comparable(text: str) -> str:
    return _SPACE.sub(" ", cas.xml_text(text)).rstrip()


def _document_of(
    file: _CasFile, same_text: Sequence[Document], by_name: dict[str, Document]
) -> Document:
    """The document with the file's text or, if there are several or none, with its name."""
    if len(same_text) == 1:
        return same_text[0]
    for part in reversed(file.path.parts):
        document = by_name.get(re.sub(r"(\.xmi|\.zip)+$", "", part.casefold()))
        if document and (not same_text or document in same_text):
            return document
    if same_text:
        raise AppraisalError(f"{len(same_text)} texts are the same as this, and none has its name.")
    raise AppraisalError("No analysed text has this file's text or its name.")


def _edits(name: str, found: cas.CasSpans, faults: Faults) -> Iterator[Edit]:
    for extent, cells in found.spans:
        start, end = cas.trimmed(found.text, extent) or (extent[0], extent[0])
        words = found.text[start:end]
        left = found.text[max(0, start - _CONTEXT_CHARACTERS) : start]
        clues = Clues(words, left, found.text[end : end + _CONTEXT_CHARACTERS], (start, end))
        origin = f'{name}, "{words[:_CONTEXT_CHARACTERS]}" at character {start}'
        original = read_original(cells["original"])
        with faults.at(origin):
            yield Edit(origin, clues, read_coding(cells, original), original)


def _contents(path: Path) -> Iterator[tuple[PurePath, bytes]]:
    """The files that matter at a path. An XMI file brings the description that lies beside it."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
    else:
        beside = path.with_name(cas.TYPE_SYSTEM_FILE)
        files = [path, beside] if beside.is_file() else [path]
    for file in files:
        if _matters(file):
            yield from _unpacked(file, file.read_bytes())


def _matters(path: PurePath) -> bool:
    is_wanted = path.suffix.lower() in (".xmi", ".zip", ".ser") or path.name == cas.TYPE_SYSTEM_FILE
    # macOS adds a `._` file for each one that it archives.
    return is_wanted and not path.name.startswith("._")


def _unpacked(path: PurePath, data: bytes) -> Iterator[tuple[PurePath, bytes]]:
    if path.suffix.lower() != ".zip":
        yield path, b"" if path.suffix == ".ser" else data
        return
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                if _matters(PurePosixPath(member)):
                    yield from _unpacked(path / member, archive.read(member))
    # A password gives a RuntimeError.
    except (BadZipFile, zlib.error, RuntimeError) as error:
        raise AppraisalError(f"{path} is not a sound zip archive: {error}") from None

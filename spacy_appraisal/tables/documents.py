"""Reading folders, and files that each hold one document."""

import logging
import os
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from zipfile import BadZipFile

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.source import Source, TextSource
from spacy_appraisal.tables.table import MAX_CELL_LENGTH, Column, Row, Table

_LOGGER = logging.getLogger("spacy_appraisal")
# Not the text that tracked changes have moved away, nor a text box's copy for older programs.
_COPY = "ancestor::*[local-name() = 'Fallback']"
_RUNS = "w:r | *[not(self::w:r or self::w:moveFrom or self::w:del)]//w:r"


class Unreadable(str):
    """The empty text of a file that cannot be read."""


def read_documents(sources: Sequence[Source], root: Path, encoding: str | None) -> Table:
    """A row for each file, with its place below `root`. An unreadable one is named in a warning."""
    unreadable = set()

    def place(source: Source) -> Row:
        path = Path(os.path.relpath(source.name, root))
        return {"id": path.as_posix(), "file": path.name, "folder": "/".join(path.parent.parts)}

    def rows() -> Iterator[tuple[int, Row]]:
        for number, source in enumerate(sources, 1):
            try:
                text = Unreadable() if source in unreadable else _text_of(source, encoding)
            except AppraisalError as error:
                if len(sources) == 1:
                    raise
                _LOGGER.warning("%s", error)
                unreadable.add(source)
                text = Unreadable()
            yield number, place(source) | {"text": text}

    table = Table(list(map(Column, ("id", "file", "folder", "text"))), len(sources), rows)
    table.sample = [place(sources[0]) | {"text": ""}]
    return table


def _text_of(source: Source, encoding: str | None) -> str:
    try:
        if source.suffix == ".docx":
            text = _word_text(source)
        else:
            with TextSource(source, encoding).open() as file:
                text = re.sub(r"\r+\n|\r", "\n", file.read(2 * MAX_CELL_LENGTH + 1))
    except (OSError, EOFError) as error:
        reason = getattr(error, "strerror", None) or error
        raise AppraisalError(f"Cannot read {source.name}: {reason}.") from None
    if len(text) > MAX_CELL_LENGTH:
        raise AppraisalError(
            f"{source.name} is over {MAX_CELL_LENGTH:,} characters long. Split it."
        )
    return text


def _word_text(source: Source) -> str:
    """The paragraphs of the body, its tables included, and then those of the notes."""
    import docx
    from docx.oxml import parse_xml
    from docx.oxml.ns import qn

    try:
        with source.open() as file:
            document = docx.Document(file)
        links = document.part.rels.values()
        notes = [
            link.target_part for link in links if link.reltype.endswith(("/footnotes", "/endnotes"))
        ]
        parts = [document.element, *(parse_xml(part.blob) for part in notes)]
    # lxml's error for damaged XML is a SyntaxError.
    except (BadZipFile, KeyError, ValueError, SyntaxError, zlib.error):
        raise AppraisalError(f"{source.name} is damaged, locked, or not a Word document.") from None
    paragraphs = (each for part in parts for each in part.iter(qn("w:p")) if not each.xpath(_COPY))
    texts = ("".join(run.text for run in each.xpath(_RUNS)) for each in paragraphs)
    return "\n\n".join(text for text in texts if text.strip())

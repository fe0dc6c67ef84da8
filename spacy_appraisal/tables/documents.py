"""Reading files that each hold one document."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.source import Source, TextSource
from spacy_appraisal.tables.table import MAX_CELL_LENGTH, Column, Row, Table

_LOGGER = logging.getLogger("spacy_appraisal")
_NOT_PROSE = re.compile(
    r"""\A---\n(?=[\w-]+:)(?s:.*?)\n(?:---|\.\.\.)$  # front matter
    | ^(```|~~~)[ {]?\w[^`\n]*\n(?s:.*?)^\1  # code in a named language
    | ^\[\^[\w-]+\]: | \[\^[\w-]+\]  # the marks of a footnote""",
    re.MULTILINE | re.VERBOSE,
)


class Unreadable(str):
    """The empty text of a file that cannot be read."""


def read_documents(sources: Sequence[Source], root: Path, encoding: str | None) -> Table:
    """A row for each file, with its place below `root`. An unreadable one is named in a warning."""
    unreadable = set()
    paths = [Path(os.path.relpath(source.name, root)) for source in sources]
    depth = max(len(path.parent.parts) for path in paths)
    levels = [f"folder_{level + 1}" for level in range(depth)] if depth > 1 else []

    def row(path: Path, text: str) -> Row:
        folders = path.parent.parts
        place = {"id": path.as_posix(), "file": path.name, "folder": "/".join(folders)}
        return place | dict(zip(levels, (*folders, *[""] * depth), strict=False)) | {"text": text}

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
            yield number, row(paths[number - 1], text)

    sample = row(paths[0], "")
    table = Table(list(map(Column, sample)), len(sources), rows)
    table.sample = [sample]
    return table


def document_name(row: Row) -> str | None:
    """The path in a row of `read_documents`; None for a row of a table."""
    return row["id"] if row.keys() >= {"id", "file", "folder"} else None


def _text_of(source: Source, encoding: str | None) -> str:
    try:
        if source.suffix == ".docx":
            # The import takes longer than a small file does, so it waits.
            from spacy_appraisal.tables.word_documents import word_text

            text = word_text(source)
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
    if source.suffix in (".md", ".markdown"):
        # Spaces keep the offsets those of the file.
        return _NOT_PROSE.sub(lambda match: re.sub(".", " ", match[0]), text)
    return text

"""Reading a concordance that a person has corrected in a spreadsheet."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from os.path import splitext
from pathlib import Path
from unicodedata import normalize

from spacy_appraisal.core.overlap import Extent
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.annotations import Annotation
from spacy_appraisal.study.coding import number, read_coding, read_original
from spacy_appraisal.study.corpus import Document
from spacy_appraisal.study.edits import Edit, Edits, Faults
from spacy_appraisal.study.placing import Clues, is_garbled
from spacy_appraisal.study.scheme import standard_name
from spacy_appraisal.tables.cells import as_text
from spacy_appraisal.tables.reading import read_table
from spacy_appraisal.tables.source import open_source
from spacy_appraisal.tables.table import ReadOptions
from spacy_appraisal.tables.writing import could_be_formula

_READ = {"row", "id", "left", "span", "right", *Annotation._fields, "original"}
# What a spreadsheet makes of a long number or a date in a CSV file: 1.23E+18, 03/01/2024.
_NUMERIC = re.compile(r"[\d.,:/ -]+(?:E\+\d+)?", re.IGNORECASE)
_GROUPED_DIGITS = re.compile(r"\d{1,3}(?:[.,'’\s]\d{3})+")


class Sheet:
    """A corrected concordance in any kind of table. Its other columns are ignored.

    tab: The name of a workbook's sheet.
    """

    def __init__(self, path: Path, tab: str | None = None) -> None:
        self._name = str(path)
        self._rows: list[tuple[int, dict[str, str]]] = []
        with open_source(path) as source:
            table = read_table(source, ReadOptions(text_column="span", sheet=tab))
            assert table is not None
            names = {c.name: standard_name(c.title) for c in table.columns}
            names = {name: known for name, known in names.items() if known in _READ}
            self._check_columns(list(names.values()))
            # A spreadsheet shows a cell with line breaks in one row.
            is_delimited = source.suffix in (".csv", ".tsv", ".tab", ".txt")
            breaks = 0
            for line, row in table.numbered():
                cells = {known: _cell(row.get(name)) for name, known in names.items()}
                if any(cells.values()):
                    self._rows.append((line - breaks, cells))
                if is_delimited:
                    breaks += sum(as_text(cell).count("\n") for cell in row.values())
        self._notes = [f"{self._name}: {note}" for note in table.notes]

    def _check_columns(self, names: Sequence[str]) -> None:
        for needed in (["span"], ["label", "category"], ["id", "row"]):
            if not set(needed) & set(names):
                raise AppraisalError(
                    f"{self._name} has no column {' or '.join(needed)}, as a concordance has."
                )
        if twice := [name for name in names if names.count(name) > 1]:
            raise AppraisalError(f"{self._name} has the column {twice[0]} twice.")

    def edits(self, documents: Sequence[Document], faults: Faults) -> Edits:
        """Its rows, each with the document that it is about."""
        finder = _DocumentFinder(documents)
        by_row = defaultdict(list)
        for line, cells in self._rows:
            origin = f"{self._name}, row {line}"
            with faults.at(origin):
                document = finder.find(cells.get("id", ""), _whole_number("row", cells))
                by_row[document.row].append(_edit(origin, cells))
        return Edits(self._name, dict(by_row), lists_documents=False, notes=self._notes)


def _cell(value: object) -> str:
    text = as_text(value).strip()
    return text[1:].strip() if text.startswith("'") and could_be_formula(text) else text


def _edit(origin: str, cells: Mapping[str, str]) -> Edit:
    original = read_original(cells.get("original", ""))
    span = read_coding(cells, original)
    written = original.extent if original else None
    extent = _extent(cells) if "start" in cells or "end" in cells else written
    is_typed = "original" in cells and extent != written
    clues = Clues(cells["span"], cells.get("left", ""), cells.get("right", ""), extent, is_typed)
    return Edit(origin, clues, span, original)


def _extent(cells: Mapping[str, str]) -> Extent | None:
    """The offsets. One of them is enough, since the words give the length."""
    start, end = _whole_number("start", cells), _whole_number("end", cells)
    if start is None:
        return None if end is None else (max(0, end - len(cells["span"])), end)
    return start, start + len(cells["span"]) if end is None else end


def _whole_number(column: str, cells: Mapping[str, str]) -> int | None:
    cell = cells.get(column, "")
    value = number(column, re.sub(r"\D", "", cell) if _GROUPED_DIGITS.fullmatch(cell) else cell)
    if value is not None and (value < 0 or not value.is_integer()):
        raise AppraisalError(f'The {column} "{cell}" is not a whole number from 0 up.')
    return None if value is None else int(value)


def _plain(id_: str | None) -> str:
    """macOS and Windows differ in the accents and slashes of a file's path."""
    return normalize("NFC", id_ or "").strip().replace("\\", "/")


def _short_names(id_: str) -> set[str]:
    """What a person may type for a path: its last parts, with or without the extension."""
    parts = id_.casefold().split("/")
    names = {"/".join(parts[first:]) for first in range(len(parts))}
    return names | {splitext(name)[0] for name in names}


def _is_spoilt(cell: str, id_: str) -> bool:
    return is_garbled(cell, id_) or bool(_NUMERIC.fullmatch(cell) and _NUMERIC.fullmatch(id_))


class _DocumentFinder:
    """Finds a document by its id, which outlasts a change to the corpus, or else by its row."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._by_row = {document.row: document for document in documents}
        self._by_id: dict[str, list[Document]] = defaultdict(list)
        self._by_short_name: dict[str, list[Document]] = defaultdict(list)
        for document in documents:
            if id_ := _plain(document.id):
                self._by_id[id_].append(document)
                for name in _short_names(id_):
                    self._by_short_name[name].append(document)

    def find(self, id_: str, row: int | None) -> Document:
        id_, at_row = _plain(id_), self._by_row.get(row or 0)
        # A spreadsheet drops the zeros of 007.
        if at_row and (not id_ or id_.lstrip("0") == _plain(at_row.id or id_).lstrip("0")):
            return at_row
        named = self._by_id.get(id_) or self._by_short_name.get(id_.casefold(), [])
        if len(named) == 1:
            return named[0]
        if named:
            raise AppraisalError(
                f'{len(named)} texts are called "{id_}". Give more of the path, or the row.'
            )
        if at_row and _is_spoilt(id_, _plain(at_row.id)):
            return at_row
        if id_ or row is not None:
            missing = f'has the id "{id_}"' if id_ else f"is number {row}"
            like = f' The ids are like "{next(iter(self._by_id))}".' if id_ and self._by_id else ""
            raise AppraisalError(f"No analysed text {missing}.{like}")
        # With one text there is nothing to say.
        if len(self._by_row) == 1:
            return next(iter(self._by_row.values()))
        raise AppraisalError("Say which text this is in, in column id or row.")

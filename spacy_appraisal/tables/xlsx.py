"""The cells of an .xlsx workbook, in flat memory.

calamine holds a whole sheet and drops number formats and formulas. openpyxl's reader holds all the
texts, misreads `_x005F_`, and refuses Strict workbooks and some programs' styles.
"""

import pickle
import re
import tempfile
import weakref
from array import array
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time
from itertools import repeat
from typing import Any
from zipfile import ZipFile

from lxml import etree
from openpyxl.styles import numbers
from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from spacy_appraisal.tables.source import naming_full_disk

MAIN_PART = "xl/workbook.xml"

# A carriage return is spelled `_x000D_`, and sometimes an emoji as two of these.
_ESCAPES = re.compile("(?:_x[0-9A-Fa-f]{4}_)+")
_CALCULATION = re.compile(r"[A-Z]\$?\d|\w\(|^[\d\s.+*/()-]*\d\)*$")


class Spool:
    """A list that is kept in a temporary file."""

    def __init__(self, items: Iterable[Any]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.raw.close)
        self._ends = array("Q", [0])
        with naming_full_disk(f"a copy of the input in {tempfile.gettempdir()}"):
            for item in items:
                self._ends.append(self._ends[-1] + self._file.write(pickle.dumps(item)))
            self._file.flush()

    def __getitem__(self, index: int) -> Any:
        start, end = self._ends[index], self._ends[index + 1]
        self._file.seek(start)
        return pickle.loads(self._file.read(end - start))

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self._ends) - 1))


class Xlsx:
    """An open workbook. `sheets` has each worksheet's title."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._parts = {name.lower(): name for name in archive.namelist()}
        book, links = self._tree(MAIN_PART), self._tree("xl/_rels/workbook.xml.rels")
        parts = {link.get("Id"): "xl/" + link.get("Target").removeprefix("/xl/") for link in links}
        kinds = {link.get("Type").rpartition("/")[2]: parts[link.get("Id")] for link in links}
        self.sheets = {
            sheet.get("name"): parts[sheet.xpath("string(@*[local-name() = 'id'])")]
            for sheet in book.iter("{*}sheet")
        }
        is_mac = any(each.get("date1904") in ("1", "true") for each in book)
        self._formats = {}
        if "styles" in kinds:
            styles = self._tree(kinds["styles"])
            codes = dict(numbers.BUILTIN_FORMATS)
            for each in styles.iterfind("{*}numFmts/{*}numFmt"):
                codes[int(each.get("numFmtId"))] = each.get("formatCode", "")
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
                code = codes.get(int(style.get("numFmtId", 0)), "")
                self._formats[str(index)] = _format(code, MAC_EPOCH if is_mac else WINDOWS_EPOCH)
        shared = kinds.get("sharedStrings", "").lower()
        self._texts = Spool(map(_text, self._stream(shared, "si")) if shared in self._parts else ())

    def rows(self, title: str) -> Iterator[list[Any]]:
        """Each row of a sheet from the first on, with None for an empty cell."""
        number = 0
        for row in self._stream(self.sheets[title], "row"):
            last, number = number, int(float(row.get("r", number + 1)))
            yield from repeat([], number - last - 1)
            cells: list[Any] = []
            for cell in row:
                if place := cell.get("r"):
                    column = column_index_from_string(place.rstrip("0123456789"))
                    cells += [None] * (column - 1 - len(cells))
                cells.append(self._value(cell))
            yield cells

    def _value(self, cell: Any) -> Any:
        kind, saved, formula = cell.get("t"), None, None
        for child in cell:
            if (tag := child.tag[-2:]) == "}v":
                saved = child.text
            elif tag == "}f":
                formula = child.text
            elif tag == "is":
                return _text(child)
        # Programs save a post such as `=) thanks` as a formula, and XlsxWriter gives each a 0.
        if formula and (
            saved == "#NAME?"
            or (saved is None and kind != "str")
            or (saved == "0" and not _CALCULATION.search(formula))
        ):
            return "=" + formula
        if saved is None:
            return None
        if kind == "s":
            return self._texts[int(saved)]
        if kind is None or kind == "n":
            number = int(saved) if saved.removeprefix("-").isdigit() else float(saved)
            shown = self._formats.get(cell.get("s", "0"))
            return shown(number) if shown else number
        if kind == "d":
            return from_ISO8601(saved)
        return saved in ("1", "true") if kind == "b" else _ESCAPES.sub(_unescaped, saved)

    def _tree(self, part: str) -> Any:
        return etree.fromstring(self._archive.read(self._parts[part.lower()]))

    def _stream(self, part: str, tag: str) -> Iterator[Any]:
        with self._archive.open(self._parts[part.lower()]) as file:
            for _, element in etree.iterparse(file, tag="{*}" + tag, remove_comments=True):
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]


def _format(code: str, epoch: datetime) -> Callable[[Any], Any] | None:
    """What a number means in this format, where it is a time or a code such as `00123`."""
    is_duration, kind = numbers.is_timedelta_format(code), numbers.is_datetime(code.lower())

    def moment(number: float) -> Any:
        try:
            value = from_excel(number, epoch, is_duration)
        except OverflowError:
            return number
        is_day = kind == "date" and isinstance(value, datetime) and value.time() == time()
        return value.date() if is_day else value

    if re.fullmatch("00+", code):
        return lambda number: str(number).zfill(len(code)) if type(number) is int else number
    return moment if kind else None


def _text(element: Any) -> str | None:
    """A cell's text in all its fonts, without Japanese reading aids."""
    if len(element) > 1:
        etree.strip_elements(element, "{*}rPh")
    text = "".join([piece.text or "" for piece in element.iter("{*}t")])
    return _ESCAPES.sub(_unescaped, text) or None


def _unescaped(match: re.Match[str]) -> str:
    units = bytes.fromhex(match[0].replace("_x", "").replace("_", ""))
    return units.decode("utf-16-be", "surrogatepass")

"""Reading JSON Lines and JSON arrays."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, TextIO

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.columns import names_text
from spacy_appraisal.tables.source import TextSource
from spacy_appraisal.tables.table import SAMPLE_ROWS, Column, ReadOptions, Row, Survey, Table

_BLOCK = 1 << 18
_NOT_SPACE = re.compile(r"\S")
# Longer than a literal or an escape that the end of a block can cut in two.
_MARGIN = 16


def looks_like_json(source: TextSource) -> bool:
    """Whether the file starts as an object, or an array of objects or strings, does."""
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[{"\]])', source.head))


def read_json(source: TextSource, options: ReadOptions) -> Table:
    """Objects one after another, an array of them, or one object that holds such an array.

    A bare string is a row with a `text` column.
    """

    def rows() -> Iterator[Row]:
        with source.open() as file:
            values = _Scanner(source.name, file).rows()
            first = list(islice(values, 2))
            if len(first) == 1:
                first = _unwrapped(first[0], options.text_column)
            yield from chain(first, values)

    survey = Survey(rows())
    if not survey.size:
        raise AppraisalError(f"{source.name} has no rows.")
    columns = [Column(name, survey.type_of(name)) for name in survey.types]
    return Table(columns, survey.size, list(islice(rows(), SAMPLE_ROWS)), rows)


def _unwrapped(row: Row, wanted: str | None) -> list[Row]:
    """The posts in an API's answer, such as `{"data": [...], "meta": {...}}`; else the row."""
    own = wanted and wanted.partition(".")[0]
    if own in row or any(names_text(key) and isinstance(row[key], str) for key in row):
        return [row]
    arrays = [
        value
        for value in row.values()
        if isinstance(value, list) and value and all(isinstance(item, dict) for item in value)
    ]
    return arrays[0] if len(arrays) == 1 else [row]


class _Scanner:
    """Streams values through the standard decoder.

    ijson would replace lone surrogates, which cut-off tweets have, and refuse pandas' NaN.
    """

    def __init__(self, name: str, file: TextIO) -> None:
        self._name = name
        self._file = file
        self._decode = json.JSONDecoder(strict=False).raw_decode
        self._text = ""
        self._at = 0
        self._lines_before = 0

    def rows(self) -> Iterator[Row]:
        while character := self._peek():
            if character == "[":
                yield from self._items()
            else:
                yield self._row()

    def _items(self) -> Iterator[Row]:
        self._at += 1
        while self._peek() != "]":
            yield self._row()
            if self._peek() == ",":
                self._at += 1
            elif self._peek() != "]":
                raise self._error("not valid JSON (expecting a comma or the array's end)")
        self._at += 1

    def _row(self) -> Row:
        value, end = self._value()
        if not isinstance(value, dict | str):
            raise self._error("a row must be a JSON object or string")
        self._at = end
        return value if isinstance(value, dict) else {"text": value}

    def _value(self) -> tuple[Any, int]:
        while True:
            try:
                return self._decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.pos > len(self._text) - _MARGIN or "Unterminated" in error.msg
                if not (is_cut and self._read_more()):
                    problem = error.msg.removesuffix(" at").removesuffix(" starting").lower()
                    raise self._error(f"the row is not valid JSON ({problem})") from None
            except (ValueError, RecursionError):
                raise self._error("a number is too long, or the nesting too deep") from None

    def _peek(self) -> str:
        """The next character that is not white space; empty at the end of the file."""
        while not (match := _NOT_SPACE.search(self._text, self._at)):
            if not self._read_more():
                return ""
        self._at = match.start()
        return match[0]

    def _read_more(self) -> bool:
        # Doubling keeps the time linear for one very long value.
        block = self._file.read(max(_BLOCK, len(self._text) - self._at))
        self._lines_before += self._text.count("\n", 0, self._at)
        self._text, self._at = self._text[self._at :] + block, 0
        return bool(block)

    def _error(self, problem: str) -> AppraisalError:
        line = self._lines_before + self._text.count("\n", 0, self._at) + 1
        return AppraisalError(f"{self._name}, line {line}: {problem}.")

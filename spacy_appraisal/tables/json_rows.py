"""Reading JSON Lines and JSON arrays."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.exports import rows_in
from spacy_appraisal.tables.source import Source, TextSource
from spacy_appraisal.tables.table import Column, ReadOptions, Row, Survey, Table
from spacy_appraisal.tables.x_archive import LONG_POSTS_FILE, LongPosts

_BLOCK = 1 << 18
# X's archive is JSON made into a script.
_ASSIGNMENT = re.compile(r"\s*(?:window\.YTD|Grailbird\.data)\.[\w.]+ *=")
_NOT_SPACE = re.compile(r"[^\s;\ufeff]")
# Longer than a literal or an escape that the end of a block can cut in two.
_MARGIN = 16


def looks_like_json(source: TextSource) -> bool:
    """Whether the file starts as an object, or an array of objects or strings, does."""
    return bool(
        _ASSIGNMENT.match(source.head) or re.match(r'\s*(\{\s*["}]|\[\s*[{"\]])', source.head)
    )


def read_json(source: TextSource, options: ReadOptions) -> Table:
    """Objects one after another or in arrays, each a post or a page of posts.

    A bare string is a row with a `text` column.
    """

    long_posts = _long_posts(source)

    def rows() -> Iterator[tuple[int, Row]]:
        with source.open() as file:
            if assignment := _ASSIGNMENT.match(source.head):
                file.read(assignment.end())
            values = _Scanner(source.name, file).rows()
            first = list(islice(values, 2))
            for line, value in chain(first, values):
                for row in rows_in(value, options.text_column, alone=len(first) == 1):
                    if long_posts:
                        long_posts.complete(row)
                    yield line, row

    survey = Survey(row for _, row in rows())
    return Table([Column(name, survey.type_of(name)) for name in survey.types], survey.size, rows)


def _long_posts(source: TextSource) -> LongPosts | None:
    """Those that X's archive keeps beside its tweets."""
    path = Path(source.name).with_name(LONG_POSTS_FILE)
    if not (source.head.startswith("window.YTD.tweet") and path.is_file()):
        return None
    return LongPosts(read_json(TextSource(Source(str(path), path)), ReadOptions()).rows())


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
        self._line = 1

    def rows(self) -> Iterator[tuple[int, Row]]:
        while character := self._peek():
            if character == "[":
                yield from self._items()
            else:
                yield self._row()

    def _items(self, nested: bool = False) -> Iterator[tuple[int, Row]]:
        self._at += 1
        while self._peek() != "]":
            yield from (
                self._items(nested=True) if self._peek() == "[" and not nested else [self._row()]
            )
            if self._peek() == ",":
                self._at += 1
            elif self._peek() != "]":
                raise self._error("not valid JSON (expecting a comma or the array's end)")
        self._at += 1

    def _row(self) -> tuple[int, Row]:
        value, end = self._value()
        if not isinstance(value, dict | str):
            raise self._error("a row must be a JSON object or string")
        line = self._line
        self._move(end)
        return line, value if isinstance(value, dict) else {"text": value}

    def _value(self) -> tuple[Any, int]:
        while True:
            try:
                return self._decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.pos > len(self._text) - _MARGIN or "Unterminated" in error.msg
                if not (is_cut and self._read_more()):
                    problem = error.msg.removesuffix(" at").removesuffix(" starting").lower()
                    if below := self._text.count("\n", self._at, error.pos):
                        problem += f" on line {self._line + below}"
                    raise self._error(f"the row is not valid JSON ({problem})") from None
            except (ValueError, RecursionError):
                raise self._error("a number is too long, or the nesting too deep") from None

    def _peek(self) -> str:
        """The next character that is not white space; empty at the end of the file."""
        while not (match := _NOT_SPACE.search(self._text, self._at)):
            self._move(len(self._text))
            if not self._read_more():
                return ""
        self._move(match.start())
        return match[0]

    def _move(self, end: int) -> None:
        self._line += self._text.count("\n", self._at, end)
        self._at = end

    def _read_more(self) -> bool:
        # Doubling keeps the time linear for one very long value.
        block = self._file.read(max(_BLOCK, len(self._text) - self._at))
        self._text, self._at = self._text[self._at :] + block, 0
        return bool(block)

    def _error(self, problem: str) -> AppraisalError:
        return AppraisalError(f"{self._name}, line {self._line}: {problem}.")

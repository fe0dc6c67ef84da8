"""Finding the columns that a command needs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.cells import is_blank
from spacy_appraisal.tables.columns import (
    SURE_NAMES,
    USUAL_NAMES,
    fold,
    is_heading,
    names_text,
    nested_paths,
    value_at,
)
from spacy_appraisal.tables.table import Row

_ID_NAMES = ("id_str", "tweet_id", "id", "post_id", "comment_id", "review_id", "status_id")
_NUMBER = re.compile(r"[\d\s.,+-]+")
_LISTED_COLUMNS = 40


class ColumnFinder:
    """Looks up columns and nested fields, and lists them in its errors.

    source: The file or frame, as errors name it.
    names: Its columns.
    sample: Its first rows, which show the nested fields and which columns hold text.
    questions: The columns that a survey marks as open questions.
    """

    def __init__(
        self,
        source: str,
        names: Iterable[str],
        sample: Sequence[Row],
        questions: Sequence[str] = (),
    ) -> None:
        self._source = source
        self._questions = questions
        self._sample = sample
        self._names = list(names)
        nested = (path for row in sample for path in nested_paths(row) if path not in row)
        self._paths = list(dict.fromkeys([*self._names, *nested]))
        self._folded = {fold(path): path for path in reversed(self._paths)}

    def get(self, *names: str) -> str | None:
        """The first of the names that is a column or path, in any letter case."""
        for name in names:
            is_inside = name.partition(".")[0] in self._names
            if name in self._paths or (is_inside and not self._is_empty(name)):
                return name
            if path := self._folded.get(fold(name)):
                return path
        return None

    def require(self, name: str) -> str:
        """The column or path of this name, or an error that lists the columns."""
        found = self.get(name)
        if found is None:
            raise self.error(f'has no column "{name}"')
        return found

    def id(self, wanted: str | None) -> str | None:
        """The column that identifies a post, if there is one."""
        return self.require(wanted) if wanted else self.get(*_ID_NAMES)

    def possible(self, path: str) -> str | None:
        """Like `get`, but also a path that only later rows may have, in a column of records."""
        if found := self.get(path):
            return found
        top, dot, rest = path.partition(".")
        column = self.get(top) if dot else None
        return f"{column}.{rest}" if column and all(map(_may_nest, self._values(column))) else None

    def text(self, option: str) -> str:
        """The column that holds the posts. `option` is how the user can name it."""
        nested = self._paths[len(self._names) :]
        for leaves in (
            {name: fold(name) for name in self._names},
            {path: fold(path.rpartition(".")[2]) for path in nested},
        ):
            sure = [path for name in SURE_NAMES for path in leaves if leaves[path] == name]
            usual = [path for path in leaves if leaves[path] in USUAL_NAMES]
            if found := list(filter(self.count_texts, sure)):
                return max(found, key=self.count_texts)
            # `comments` can be a count, and `tweet` a record.
            found = list(filter(self.count_texts, usual)) or list(filter(self._can_be_text, sure))
            if len(found) > 1:
                raise self.error(f"could have its text in {_listing(found)}; say which", option)
            if found:
                return found[0]
        unfilled = [name for name in self._names if names_text(name) and self._is_empty(name)]
        lone = list(filter(is_heading, self._paths)) if len(self._paths) == 1 else []
        for found in (list(self._questions), unfilled, lone):
            if len(found) == 1:
                return found[0]
        raise self.error("has no column with a usual name for text; name it", option)

    def error(self, problem: str, option: str = "") -> AppraisalError:
        """An error that states the problem and lists the columns."""
        advice = f" with {option}" if option else ""
        return AppraisalError(
            f"{self._source} {problem}{advice}. Its columns are {_listing(self._paths)}."
        )

    def count_texts(self, path: str) -> int:
        """How many of the first rows have text here."""
        return sum(
            isinstance(value, str) and bool(value) and not _NUMBER.fullmatch(value)
            for value in self._values(path)
        )

    def count_distinct(self, *paths: str) -> int:
        """How many different combinations of values the first rows have here."""
        return len({str([value_at(row, path) for path in paths]) for row in self._sample})

    def _values(self, path: str) -> Iterator[Any]:
        return (value_at(row, path) for row in self._sample)

    def _can_be_text(self, path: str) -> bool:
        return not any(isinstance(value, dict | list) for value in self._values(path))

    def _is_empty(self, path: str) -> bool:
        return all(map(is_blank, self._values(path)))


def _may_nest(value: Any) -> bool:
    return is_blank(value) or isinstance(value, dict | list) or str(value)[:1] in "{["


def _listing(names: Sequence[str]) -> str:
    shown = ", ".join(f'"{name[:60]}"' for name in names[:_LISTED_COLUMNS])
    more = len(names) - _LISTED_COLUMNS
    return f"{shown} and {more} more" if more > 0 else shown or "none"

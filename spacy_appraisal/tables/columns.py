"""Finding a column by name, and naming new ones."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tables.cells import is_blank
from spacy_appraisal.tables.table import Column, Row

# Twitter's exports have both of the first names, and cut `text` short.
_SURE_NAMES = ("fulltext", "text")
_USUAL_NAMES = frozenset(
    {"body", "caption", "comment", "content", "feedback", "message", "post", "review"}
    | {"sentence", "tweet", "utterance", "verbatim"}
    | {"comments", "messages", "posts", "reviews", "sentences", "texts", "tweets"}
    | {"commentbody", "commenttext", "messagebody", "messagetext", "postcontent", "posttext"}
    | {"rawcontent", "reviewbody", "reviewtext", "selftext", "sentimenttext", "textoriginal"}
    | {"tweetcontent", "tweettext"}
)
_ID_NAMES = ("id_str", "tweet_id", "id", "post_id", "comment_id", "review_id", "status_id")
_NUMBER = re.compile(r"[\d\s.,+-]+")
_LISTED_COLUMNS = 40


def fold(name: str) -> str:
    """A name without case, spaces or punctuation: `Tweet Text` and `tweet_text` are the same."""
    name = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, name)) or name.strip()


def names_text(name: str, wanted: str | None = None) -> bool:
    """Whether the name is the wanted one, or a usual one for a column of posts."""
    name = fold(name)
    return name in _SURE_NAMES or name in _USUAL_NAMES or bool(wanted and name == fold(wanted))


def value_at(row: Mapping[str, Any], path: str) -> Any:
    """The value of a column or a dotted path such as `user.name`; None where there is none."""
    if path in row:
        return row[path]
    value: Any = row
    for step in path.split("."):
        if isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, Mapping):
            value = value.get(step)
        else:
            return None
    return value


class ColumnFinder:
    """Looks up columns and nested fields, and lists them in its errors.

    source: The file or frame, as errors name it.
    names: Its columns.
    sample: Its first rows, which show the nested fields and which columns hold text.
    """

    def __init__(self, source: str, names: Iterable[str], sample: Sequence[Row]) -> None:
        self._source = source
        self._sample = sample
        self._names = list(names)
        nested = (path for row in sample for path in _nested_paths(row))
        self._paths = list(dict.fromkeys([*self._names, *nested]))

    def get(self, *names: str) -> str | None:
        """The first of the names that is a column or path, in any letter case."""
        for name in names:
            if name in self._paths or any(value_at(row, name) is not None for row in self._sample):
                return name
            for path in self._paths:
                if fold(path) == fold(name):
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

    def text(self, wanted: str | None, option: str) -> str:
        """The column that holds the posts. `option` is how the user can name it."""
        if wanted is not None:
            return self.require(wanted)
        nested = self._paths[len(self._names) :]
        for leaves in (
            {name: fold(name) for name in self._names},
            {path: fold(path.rpartition(".")[2]) for path in nested},
        ):
            sure = [path for name in _SURE_NAMES for path in leaves if leaves[path] == name]
            usual = [path for path in leaves if leaves[path] in _USUAL_NAMES]
            if found := list(filter(self._texts, sure)):
                return max(found, key=self._texts)
            # `comments` can be a count, and `tweet` a record.
            found = list(filter(self._texts, usual)) or list(filter(self._can_be_text, sure))
            if len(found) > 1:
                raise self.error(f"could have its text in {_listing(found)}; say which", option)
            if found:
                return found[0]
        unfilled = [name for name in self._names if names_text(name) and self._is_empty(name)]
        if len(unfilled) == 1:
            return unfilled[0]
        raise self.error("has no column with a usual name for text; name it", option)

    def error(self, problem: str, option: str = "") -> AppraisalError:
        """An error that states the problem and lists the columns."""
        advice = f" with {option}" if option else ""
        return AppraisalError(
            f"{self._source} {problem}{advice}. Its columns are {_listing(self._paths)}."
        )

    def _values(self, path: str) -> Iterator[Any]:
        return (value_at(row, path) for row in self._sample)

    def _texts(self, path: str) -> int:
        return sum(
            isinstance(value, str) and bool(value) and not _NUMBER.fullmatch(value)
            for value in self._values(path)
        )

    def _can_be_text(self, path: str) -> bool:
        return not any(isinstance(value, dict | list) for value in self._values(path))

    def _is_empty(self, path: str) -> bool:
        return all(map(is_blank, self._values(path)))


def _nested_paths(record: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in record.items():
        if isinstance(value, Mapping):
            yield from _nested_paths(value, f"{prefix}{key}.")
        elif prefix:
            yield f"{prefix}{key}"


def _listing(names: Sequence[str]) -> str:
    shown = ", ".join(f'"{name[:60]}"' for name in names[:_LISTED_COLUMNS])
    more = len(names) - _LISTED_COLUMNS
    return f"{shown} and {more} more" if more > 0 else shown or "none"


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, with `_2`, `_3` and so on if it is taken in any letter case."""
    return _claim(name, set(map(_caseless, taken)))


def _claim(name: str, used: set[str]) -> str:
    candidate, number = name, 1
    while _caseless(candidate) in used:
        number += 1
        candidate = f"{name}_{number}"
    used.add(_caseless(candidate))
    return candidate


def _caseless(name: str) -> str:
    return name.strip().casefold()


def name_columns(headings: Sequence[str]) -> list[Column]:
    """Columns for a header row. An empty heading is `column_3`, and a second `id` is `id_2`."""
    columns: dict[str, Column] = {}
    used = set(map(_caseless, headings))
    for number, heading in enumerate(headings, 1):
        if heading.strip() and heading not in columns:
            columns[heading] = Column(heading)
        else:
            stem = heading if heading.strip() else f"column_{number}"
            name = _claim(stem, used)
            columns[name] = Column(name, heading=heading)
    return list(columns.values())

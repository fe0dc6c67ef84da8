"""The names of columns, and the values under them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from spacy_appraisal.tables.table import Column, Row

# Twitter's exports have both of the first names, and cut `text` short.
SURE_NAMES = ("fulltext", "text")
USUAL_NAMES = frozenset(
    {"body", "caption", "comment", "content", "feedback", "message", "post", "review"}
    | {"sentence", "tweet", "utterance", "verbatim"}
    | {"comments", "messages", "posts", "reviews", "sentences", "texts", "tweets"}
    | {"commentbody", "commenttext", "messagebody", "messagetext", "postcontent", "posttext"}
    | {"rawcontent", "reviewbody", "reviewtext", "selftext", "sentimenttext", "textoriginal"}
    | {"textdisplay", "tweetcontent", "tweettext"}
)
# A lone column's first cell can be a post. These are not: `Q1`, `Your answer`, `Why?`.
_HEADING = re.compile(
    r"\w*[\d_][\w.]*|q\d+\b.*|.*[?:]|please .*|(?:\w+\W){0,2}(?:answer|comment|feedback|opinion"
    r"|note|question|reason|remark|response|review|suggestion|text|thought)s?(?:\W\d+)?",
    re.IGNORECASE | re.DOTALL,
)


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """A name without case, spaces or punctuation: `Tweet Text` and `tweet_text` are the same."""
    name = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, name)) or name.strip()


def names_text(name: str, wanted: str | None = None) -> bool:
    """Whether the name is the wanted one, or a usual one for a column of posts."""
    name = fold(name)
    return name in SURE_NAMES or name in USUAL_NAMES or bool(wanted and name == fold(wanted))


def is_heading(cell: str) -> bool:
    """Whether the first cell of a lone column reads as its name, and not as a post."""
    return names_text(cell) or bool(_HEADING.fullmatch(cell.strip()))


def value_at(row: Row, path: str) -> Any:
    """The value of a column or a dotted path such as `user.name`; None where there is none."""
    if path in row:
        return row[path]
    value: Any = row
    for step in path.split("."):
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            return None
    return value


def nested_paths(record: Row, prefix: str = "") -> Iterator[str]:
    """The dotted path of each value in a record."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from nested_paths(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}"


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

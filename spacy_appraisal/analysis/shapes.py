"""Which fields make a post's text in each service's rows."""

import ast
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from spacy_appraisal.analysis.finder import ColumnFinder
from spacy_appraisal.tables.cells import is_blank
from spacy_appraisal.tables.columns import value_at
from spacy_appraisal.tables.exports import FACEBOOK_TEXTS
from spacy_appraisal.tables.table import Row

_DELETED = re.compile(
    r"\s*\\?\[ ?(?:deleted|removed)(?: by (?:user|moderator|reddit.{0,200}))? ?\\?\]\s*", re.I
)
_RECORDS = {"note_tweet", "extended_tweet", "retweeted_status", "referenced_tweets", "reblog"}
_RETWEET = re.compile(r"(?:RT @\w+: )?")


def _record(cell: Any) -> Any:
    """A CSV file or a sheet holds a record as JSON or, from pandas, as Python."""
    for parse in (json.loads, ast.literal_eval) if isinstance(cell, str) and cell else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError):
            return parse(cell)
    return cell


def _joined(pieces: Any) -> Any:
    """Telegram cuts a text that has a link or bold type into a list."""
    if not isinstance(pieces, list):
        return pieces
    return "".join(str(each.get("text", "") if isinstance(each, dict) else each) for each in pieces)


def _recoded(text: Any) -> Any:
    """Meta's archives spell each byte of UTF-8 as a character."""
    with suppress(UnicodeError, AttributeError):
        return text.encode("latin-1").decode()
    return text


class TextShape(NamedTuple):
    """How a table's rows hold their text.

    texts: The fields that can hold it, the fullest first.
    marks: Fields that show whose table it is.
    titles: The same as `texts`, for a title that stands before the text.
    originals: Where a repost holds the post that it repeats, whose text it cuts short or omits.
    repair: Undoes the service's way of writing text.
    """

    texts: tuple[str, ...]
    marks: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    originals: tuple[str, ...] = ()
    repair: Callable[[Any], Any] | None = None

    @property
    def fields(self) -> tuple[str, ...]:
        """All that it reads."""
        return *self.titles, *self.texts, *self.originals

    @property
    def is_column(self) -> bool:
        """Whether the text is just what one field holds."""
        return len(self.texts) == 1 and not (self.titles or self.originals or self.repair)

    def text_of(self, row: Row) -> Any:
        """The whole text of a row's post."""
        if self.is_column:
            return value_at(row, self.texts[0])
        row = row | {name: _record(row[name]) for name in _RECORDS.intersection(row)}
        text = _first(row, self.texts)
        for original in self.originals:
            whole = _first(row, [f"{original}.{path}" for path in _ORIGINAL_TEXTS])
            # X v2 lists quoted tweets and those replied to in the same place.
            if whole and value_at(row, f"{original}.type") in (None, "retweeted"):
                return f"{_RETWEET.findall(str(text))[0]}{whole}"
        if self.titles and (title := _first(row, self.titles)) and not is_deleted(title):
            return title if text is None or is_deleted(text) else f"{title}\n\n{text}"
        return self.repair(text) if self.repair else text


_X = TextShape(
    (
        *("note_tweet.text", "note_tweet.note_tweet_results.result.text"),
        *("extended_tweet.full_text", "full_text", "legacy.full_text", "text", "rawContent"),
    ),
    originals=(
        *("retweeted_status", "legacy.retweeted_status_result.result", "retweetedTweet"),
        *("referenced_tweets.0", "referenced_tweets.1"),
    ),
)
_ORIGINAL_TEXTS = (*_X.texts, "content")
# The first that fits a table is its shape.
_SHAPES = {
    "Telegram": TextShape(("text",), ("date_unixtime",), repair=_joined),
    "X": _X,
    "Reddit": TextShape(("selftext", "body"), ("selftext",), titles=("title",)),
    "Mastodon": TextShape(("content",), ("reblog",), originals=("reblog",)),
    "Mastodon's archive": TextShape(("object.content",), ("actor", "type")),
    "Bluesky": TextShape(("post.record.text", "record.text")),
    "YouTube": TextShape(
        (
            *("snippet.topLevelComment.snippet.textOriginal", "snippet.textOriginal"),
            *("snippet.topLevelComment.snippet.textDisplay", "snippet.textDisplay"),
        )
    ),
    "App Store": TextShape(("content.label",), titles=("title.label",)),
    "Messenger": TextShape(("content",), ("sender_name", "timestamp_ms"), repair=_recoded),
    "Facebook's archive": TextShape(FACEBOOK_TEXTS, ("timestamp",), repair=_recoded),
}


def find_shape(finder: ColumnFinder, wanted: str | None, option: str) -> TextShape:
    """The user's column as it stands; or else a service's shape, or a column with a usual name.

    option: How the user can name the column.
    """
    if wanted is not None:
        return TextShape((finder.require(wanted),))
    for shape in _SHAPES.values():
        shown = [*shape.texts, *shape.titles, *(f"{path}.content" for path in shape.originals)]
        if all(map(finder.may_have, shape.marks)) and any(map(finder.count_texts, shown)):
            texts, titles, originals = (
                tuple(filter(finder.may_have, paths))
                for paths in (shape.texts, shape.titles, shape.originals)
            )
            return shape._replace(texts=texts, titles=titles, originals=originals)
    column = finder.text(option)
    parent, _, name = column.rpartition(".")
    texts, originals = (
        tuple(f"{parent}.{path}" for path in paths) for paths in (_X.texts, _X.originals)
    )
    is_tweet = parent in ("data", "tweet") or sum(map(bool, map(finder.get, texts + originals))) > 1
    return (
        TextShape(texts, originals=originals)
        if is_tweet and name in _X.texts
        else TextShape((column,))
    )


def is_deleted(text: Any) -> bool:
    """Whether the text is what Reddit leaves in place of a post, such as `[removed]`."""
    return isinstance(text, str) and bool(_DELETED.fullmatch(text))


def _first(row: Row, paths: Sequence[str]) -> Any:
    values = (value_at(row, path) for path in paths)
    return next((value for value in values if not is_blank(value)), None)

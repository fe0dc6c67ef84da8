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
_RETWEET = re.compile(r"^(?:RT @\w+: |)")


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
    originals: The same for the post that a repost repeats, and cuts short or omits.
    references: The same, where it can also be a post that is quoted or answered.
    repair: Undoes the service's way of writing text.
    records: The columns that may hold a record as text.
    """

    texts: tuple[str, ...]
    marks: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    originals: tuple[str, ...] = ()
    references: tuple[str, ...] = ()
    repair: Callable[[Any], Any] | None = None
    records: tuple[str, ...] = ()

    @property
    def fields(self) -> tuple[str, ...]:
        """All that it reads."""
        return *self.titles, *self.texts, *self.originals, *self.references

    @property
    def is_column(self) -> bool:
        """Whether the text is just what one field holds."""
        return len(self.fields) == 1 and not self.repair

    def text_of(self, row: Row) -> Any:
        """The whole text of a row's post."""
        if self.is_column:
            return value_at(row, self.texts[0])
        row = row | {name: _record(row[name]) for name in self.records if name in row}
        text = _first(row, self.texts)
        mark = _RETWEET.findall(str(text)[:30])[0]
        if whole := _first(row, self.originals + self.references if mark else self.originals):
            return f"{mark}{whole}"
        if self.titles and (title := _first(row, self.titles)) and not is_deleted(title):
            return title if text is None or is_deleted(text) else f"{title}\n\n{text}"
        return self.repair(text) if self.repair else text


def _inside(records: Sequence[str], paths: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"{record}.{path}" for record in records for path in paths)


_TWEET = (
    *("note_tweet.text", "note_tweet.note_tweet_results.result.text"),
    *("extended_tweet.full_text", "full_text", "legacy.full_text", "text", "rawContent"),
)
_RETWEETED = ("retweeted_status", "legacy.retweeted_status_result.result", "retweetedTweet")
_X = TextShape(
    _TWEET,
    originals=_inside((*_RETWEETED, "retweet"), (*_TWEET, "content")),
    references=_inside(("referenced_tweets.0", "referenced_tweets.1"), ("note_tweet.text", "text")),
)
# The first that fits a table is its shape. Names match whatever their case and punctuation.
_SHAPES = {
    "Telegram": TextShape(("text",), ("date_unixtime",), repair=_joined),
    "Reddit's own export": TextShape(
        ("selftext", "body", "text"), ("subreddit", "title"), titles=("title",)
    ),
    "X": _X,
    "Reddit": TextShape(("selftext", "body"), ("selftext",), titles=("title",)),
    "Mastodon": TextShape(("content",), ("reblog",), originals=("reblog.content",)),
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
    for service in _SHAPES.values():
        shape = _fitted(service, finder)
        has_posts = shape.texts and any(map(finder.count_texts, shape.fields))
        if has_posts and all(map(finder.get, shape.marks)) and not _lists_replies(shape, finder):
            return shape
    column = finder.text(option)
    parent, _, name = column.rpartition(".")
    # Rows past the sample may hold a tweet's other fields.
    is_nested = parent and name in _TWEET and finder.get(parent.partition(".")[0])
    return _fitted(_X, finder, parent + ".") if is_nested else TextShape((column,))


def _fitted(shape: TextShape, finder: ColumnFinder, prefix: str = "") -> TextShape:
    """The shape with the fields that the table can have, as the table spells them."""
    texts, titles, originals, references = (
        tuple(filter(None, (finder.possible(prefix + path) for path in paths)))
        for paths in (shape.texts, shape.titles, shape.originals, shape.references)
    )
    shape = shape._replace(texts=texts, titles=titles, originals=originals, references=references)
    tops = {path.partition(".")[0] for path in shape.fields if "." in path}
    return shape._replace(records=tuple(tops))


def _lists_replies(shape: TextShape, finder: ColumnFinder) -> bool:
    """Whether the rows are replies, which all repeat the title of the post that they answer."""
    titles = finder.count_distinct(*shape.titles)
    return bool(shape.titles) and 2 * titles < finder.count_distinct(*shape.fields)


def is_deleted(text: Any) -> bool:
    """Whether the text is what Reddit leaves in place of a post, such as `[removed]`."""
    return isinstance(text, str) and bool(_DELETED.fullmatch(text))


def _first(row: Row, paths: Sequence[str]) -> Any:
    for path in paths:
        if (value := value_at(row, path)) is not None and not is_blank(value):
            return value
    return None

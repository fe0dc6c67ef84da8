"""X's archive, which cuts a long post short and keeps the whole in another file."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_appraisal.tables.columns import value_at
from spacy_appraisal.tables.table import Row

TWEETS_FILE = re.compile(r"tweets?(-part\d+)?\.js")
LONG_POSTS_FILE = "note-tweet.js"

# The cut text has the link to the whole, and the handles that it answers.
_NOT_WORDING = re.compile(r"https?://\S+|@\w+|\W")
_SECONDS_APART = (0, -1, 1, -2, 2)


class LongPosts:
    """The rows of `note-tweet.js`. They have no tweet's id, so time and opening must match."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._by_second: dict[int | None, list[str]] = defaultdict(list)
        for row in rows:
            if isinstance(text := value_at(row, "noteTweet.core.text"), str):
                self._by_second[_second(value_at(row, "noteTweet.createdAt"))].append(text)

    def complete(self, row: Row) -> None:
        """Give a tweet its whole text where the API would have it, if it was cut short."""
        tweet = row.get("tweet", row)
        cut = str(tweet.get("full_text"))
        if ("…" in cut or len(cut) > 200) and (second := _second(tweet.get("created_at"))):
            near = (self._by_second.get(second + apart, ()) for apart in _SECONDS_APART)
            for text in (text for texts in near for text in texts):
                if _wording(text).startswith(_wording(cut) or "…"):
                    tweet["note_tweet"] = {"text": text}
                    return


def without_long_posts(paths: Sequence[Path]) -> list[Path]:
    """The inputs, less the long posts that a file of tweets among them takes in."""
    taken = {path.with_name(LONG_POSTS_FILE) for path in paths if TWEETS_FILE.fullmatch(path.name)}
    return [path for path in paths if path not in taken]


def _second(moment: object) -> int | None:
    from dateutil import parser

    try:
        return int(parser.parse(str(moment)).timestamp())
    except (ValueError, OverflowError):
        return None


def _wording(text: str) -> str:
    return _NOT_WORDING.sub("", html.unescape(text))

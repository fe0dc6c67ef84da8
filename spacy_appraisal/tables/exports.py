"""Where the rows are in each service's export. `analysis/shapes.py` finds their texts."""

import re
from collections.abc import Iterator, Sequence

from spacy_appraisal.tables.columns import names_text, nested_paths, value_at
from spacy_appraisal.tables.table import Row

# Where an API's page or an archive lists its posts.
_PAGES = (
    "data",  # X v2, Facebook, Instagram, Pushshift
    *("statuses", "results", "tweets"),  # X v1.1, and resellers
    "data.children",  # Reddit
    *("orderedItems", "ancestors", "descendants"),  # Mastodon
    *("feed", "posts"),  # Bluesky
    "items",  # YouTube
    "messages",  # Discord, Slack, Telegram, Messenger
    *("hits", "hits.hits"),  # Hacker News, Elasticsearch
    "reviews",  # Steam, Google Play, Yelp
    "feed.entry",  # App Store
)
_LISTS = {path.partition(".")[0] for path in _PAGES}
# What else a page holds. One that has nothing more is a page even if it has no posts.
_PAGING = re.compile(
    r".*(?:cursor|token|meta|metadata|page|pageinfo|paging)|next|errors?|includes|__twarc|kind|etag"
    r"|query|query_summary|success",
    re.IGNORECASE,
)
# All the keys of an object that only wraps a post, which the first holds: X's archive, Reddit.
_WRAPPERS = {frozenset(keys): keys[0] for keys in [("tweet",), ("like",), ("data", "kind")]}
# Here a list holds the parts of one post.
FACEBOOK_TEXTS = ("data.0.post", "data.0.comment.comment")
# Where a post's `replies` lists them: Reddit, YouTube.
_REPLIES = ("replies.data.children", "replies.comments")

# Headings, each with what stands below it in Qualtrics' second header row.
_SUBHEADINGS = {
    *(("ResponseId", "Response ID"), ("ResponseID", "ResponseID"), ("V1", "ResponseID")),
    *(("StartDate", "Start Date"), ("RecordedDate", "Recorded Date")),
    ("Duration (in seconds)", "Duration (in seconds)"),
}
# SurveyMonkey's and Qualtrics' marks of an extra header row, and of an open question in one.
_SUBHEADING = re.compile(r"""Open-Ended Response$|\{["']ImportId["']:""")
_OPEN_QUESTION = re.compile(r"""Open-Ended Response$|\{["']ImportId["']: ?["']QID\d+[_-]TEXT""")


def rows_in(value: Row, wanted: str | None, *, alone: bool = False) -> Iterator[Row]:
    """The posts in a JSON object: those of a page, or else the object and any replies in it.

    wanted: The user's text column. An object that has it is a post.
    alone: Whether the object is the whole file, so that any one list in it can hold the posts.
    """
    top = wanted and wanted.partition(".")[0]
    if top not in value and wanted not in value:
        _fill_retweets(value)
        if (posts := _page(value, top, alone)) is not None:
            for post in posts:
                yield from rows_in(post, wanted)
            return
        key = _WRAPPERS.get(frozenset(value), "")
        if key and isinstance(value[key], dict):
            # Reddit's stub for comments that were not fetched is no post.
            yield from () if value.get("kind") == "more" else rows_in(value[key], wanted)
            return
    replies = _listed(value, _REPLIES) if "replies" in value else []
    yield value | {"replies": None} if replies else value
    for reply in replies:
        yield from rows_in(reply, wanted)


def _page(value: Row, wanted: str | None, alone: bool) -> list[Row] | None:
    """A page's posts; None if the object is not a page."""
    if not alone and _LISTS.isdisjoint(value) and "meta" not in value and "errors" not in value:
        return None
    is_bare = all(key in _LISTS or _PAGING.fullmatch(key) for key in value)
    posts = _listed(value, _PAGES)
    if is_bare and (
        posts
        or [] in (value_at(value, path) for path in _PAGES)
        or (value.keys() & {"meta", "errors"} and not any(map(value.get, _LISTS)))
    ):
        return posts
    # An API's `message` is "ok", and not a post.
    own = [key for key in value if names_text(key) and key != "message"]
    if any(isinstance(value_at(value, path), str) for path in (*own, *FACEBOOK_TEXTS)):
        return None
    steps = (step for post in posts for path in nested_paths(post) for step in path.split("."))
    if any(names_text(step, wanted) for step in steps):
        return posts
    lists = list(filter(None, (_listed(value, [key]) for key in value if key != "errors")))
    return lists[0] if alone and len(lists) == 1 and "message" not in value else None


def _listed(value: Row, paths: Sequence[str]) -> list[Row]:
    lists = (items for path in paths if isinstance(items := value_at(value, path), list))
    return [
        item for items in lists if all(isinstance(each, dict) for each in items) for item in items
    ]


def _fill_retweets(page: Row) -> None:
    """X v2 keeps a retweet's whole text beside the posts. Put it in the reference."""
    if "includes" in page:
        included = {str(tweet.get("id")): tweet for tweet in _listed(page, ["includes.tweets"])}
        for post in _listed(page, ["data"]) or [page]:
            for reference in _listed(post, ["referenced_tweets", "data.referenced_tweets"]):
                if reference.get("type") == "retweeted":
                    original = included.get(str(reference.get("id")), {})
                    reference |= {
                        key: original[key] for key in ("text", "note_tweet") if key in original
                    }


def survey_header(rows: Sequence[Sequence[str]]) -> tuple[int, list[int]]:
    """How many rows below the first are a survey's header too, and its open questions' indices."""
    below = list(enumerate(rows[1:3], 1))
    extra = [count for count, cells in below if any(map(_SUBHEADING.match, cells))]
    for heading, second, *third in zip(*rows[:3], strict=False) if below else ():
        # In any language, each response's id starts alike.
        is_translated = heading == "ResponseId" and "".join(third)[:2] == "R_" != second[:2]
        if (heading, second) in _SUBHEADINGS or (second and is_translated):
            extra.append(1)
    cells = (cell for _, row in below for cell in enumerate(row))
    return max(extra, default=0), [index for index, cell in cells if _OPEN_QUESTION.match(cell)]

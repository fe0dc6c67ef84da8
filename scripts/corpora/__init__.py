"""The public corpora, with their fixed splits.

The files are project assets under `assets/corpora`. No training split holds a text of any
development or test split.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from scripts.corpora import plain, posts, reviews, targets
from scripts.corpora.rows import ROOT, Extent, Marked, Row, Split, asset, fingerprint

__all__ = ["ROOT", "Extent", "Marked", "Row", "Split", "asset", "fingerprint"]

_READERS: dict[str, Callable[[Split], Iterable[Row]]] = {
    "semeval2017_a": posts.semeval2017_a,
    "semeval2017_c": posts.semeval2017_c,
    "crowdflower": posts.crowdflower,
    "goemotions": posts.goemotions,
    "ghosh": posts.ghosh,
    "isarcasm": posts.isarcasm,
    "sanders": posts.sanders,
    "ait_emotions": posts.ait_emotions,
    "ait_valence": posts.ait_valence,
    "xed": posts.xed,
    "complaints": posts.complaints,
    "dynasent_1": partial(posts.dynasent, "round01-yelp"),
    "dynasent_2": partial(posts.dynasent, "round02-dynabench"),
    "sst": posts.sst,
    "yelp": reviews.yelp,
    "play_reviews": reviews.play_reviews,
    "amazon_reviews": reviews.amazon_reviews,
    "cebab": reviews.cebab,
    "laptops": targets.laptops,
    "restaurants": targets.restaurants,
    "mams": targets.mams,
    "aste_v2": targets.aste_v2,
    "dmaste": targets.dmaste,
    "memd": targets.memd,
    "opener": targets.opener,
    "oats": targets.oats,
    "aware": targets.aware,
    "dong": targets.dong,
    "tombert": targets.tombert,
    "mitchell": targets.mitchell,
    "newsmtsc": targets.newsmtsc,
    "sentfin": targets.sentfin,
}
_UNLABELLED = {
    "emoji_tweets": plain.emoji_tweets,
    "reddit_2024": plain.reddit_2024,
    "news": plain.news,
}


@cache
def held_out() -> frozenset[str]:
    """The fingerprints of every development and test text."""
    splits: tuple[Split, ...] = ("dev", "test")
    rows = (row for corpus in _READERS for split in splits for row in read(corpus, split))
    return frozenset(fingerprint(row.text) for row in rows) - {""}


@cache
def read(corpus: str, split: Split) -> list[Row]:
    """One split of a corpus. Training rows come without repeats and held-out texts."""
    rows = _READERS[corpus](split)
    if split != "train":
        return list(rows)
    unique = {(fingerprint(row.text), row.topic): row for row in rows}
    return [row for (key, _), row in unique.items() if key not in held_out()]


def unlabelled(corpus: str = "emoji_tweets") -> Iterator[str]:
    """The texts of a corpus without labels, less any held-out text."""
    return (text for text in _UNLABELLED[corpus]() if fingerprint(text) not in held_out())

"""The texts that word counts and the tagger are learnt from."""

import json
from collections.abc import Iterable

from scripts import corpora


def review_texts() -> list[str]:
    """The training sentences of the hotel reviews."""
    reviews = json.loads(corpora.asset("opener/train.json").read_text(encoding="utf-8"))
    return [review["text"] for review in reviews]


def labelled_texts() -> list[str]:
    """The training texts of the labelled corpora: tweets, Reddit comments and hotel reviews."""
    names = ("semeval2017_a", "crowdflower", "goemotions", "isarcasm")
    posts = [row.text for name in names for row in corpora.read(name, "train")]
    return _distinct(posts + review_texts())


def unlabelled_texts() -> list[str]:
    """The unlabelled tweets."""
    return _distinct(corpora.unlabelled())


def _distinct(texts: Iterable[str]) -> list[str]:
    """One text for each opening, since advertisements repeat with small changes."""
    return list({corpora.fingerprint(text)[:30]: text for text in texts}.values())

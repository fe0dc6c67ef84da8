"""Format 1 found targets by rules, so it has no network and no sentiment for each word."""

from typing import Any


def record(saved: Any) -> Any:
    """Without beliefs about its words, `sentiment_towards` asks `migrations.stance`."""
    return *saved, None, "targets"


def state(saved: Any) -> Any:
    """The user's statistics and titles. The packaged network takes the place of the rules."""
    return {"pmi": saved["pmi"], "link_titles": saved["link_titles"], "network": None}

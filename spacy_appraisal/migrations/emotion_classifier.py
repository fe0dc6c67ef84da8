"""Format 1 labelled whole posts only, with a network of another kind."""

from typing import Any


def record(saved: Any) -> Any:
    """The post's scores, and none for its sentences."""
    return saved, b""


def state(saved: Any) -> Any:
    """The papers' models are as they were. A network stays whole, for `migrations.network`."""
    return {"format 1 network": saved} if saved and "words" in saved else saved

"""All that exists only to open what earlier releases stored.

A module here is named after a component. Its `record` turns the component's record on a Doc of
format 1 into today's, and its `state` does the same for the component's saved state. What has
no such function has not changed.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal


def upgraded(component: str, kind: Literal["record", "state"], value: Any) -> Any:
    """A record or state of format 1, in today's format."""
    name = f"{__name__}.{component}"
    upgrade = getattr(import_module(name), kind, None) if find_spec(name) else None
    return upgrade(value) if upgrade else value

"""Bounded caches for work that is done once for each word type."""

from collections.abc import Callable
from typing import Any, TypeVar

_MAX_ENTRIES = 60_000
_MAX_KEY_LENGTH = 40

KeyT = TypeVar("KeyT", bound=str | tuple[Any, ...])
ValueT = TypeVar("ValueT")


class WordCache(dict[KeyT, ValueT]):
    """`cache[key]` is `compute(key)`. A key is a word, or a tuple that starts with one.

    Unlike `functools.lru_cache` it keeps no long keys, so its size in bytes is bounded too.
    """

    def __init__(self, compute: Callable[[KeyT], ValueT]) -> None:
        self._compute = compute

    def __missing__(self, key: KeyT) -> ValueT:
        value = self._compute(key)
        if len(key if isinstance(key, str) else key[0]) <= _MAX_KEY_LENGTH:
            if len(self) >= _MAX_ENTRIES:
                self.clear()
            self[key] = value
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._compute,)

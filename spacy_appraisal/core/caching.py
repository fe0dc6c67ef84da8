"""Bounded caches for work that is done once for each word type."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import iadd, itemgetter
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


class ColumnCache(dict[str, tuple[Any, ...]]):
    """Keeps the rows that `compute` gives for each key, and returns those of a post as columns.

    A key's rows are held end to end in one tuple. A post then takes no step in Python for each
    word, and leaves the garbage collector next to nothing to visit.
    """

    def __init__(self, compute: Callable[[str], Sequence[tuple[Any, ...]]], width: int) -> None:
        self._compute = compute
        self._width = width
        self._columns = itemgetter(*(slice(column, None, width) for column in range(width)))

    def __missing__(self, key: str) -> tuple[Any, ...]:
        rows = self._compute(key)
        cells = rows[0] if len(rows) == 1 else tuple(reduce(iadd, rows, []))
        if len(key) <= _MAX_KEY_LENGTH:
            if len(self) >= _MAX_ENTRIES:
                self.clear()
            self[key] = cells
        return cells

    def rows(self, key: str) -> Iterable[Any]:
        """The rows of one key."""
        cells = self[key]
        if len(cells) == self._width:
            return (cells,)
        return zip(*[iter(cells)] * self._width, strict=False)

    def columns(self, keys: Iterable[str]) -> tuple[tuple[Any, ...], ...]:
        """The columns of all the keys' rows, in order."""
        cells: list[Any] = reduce(iadd, map(self.__getitem__, keys), [])
        return self._columns(tuple(cells))

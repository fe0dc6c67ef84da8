"""The longest common subsequence of posts with each of many patterns.

Hyyrö's bit-parallel recurrence: a pattern has a set bit for each of its places, and loses one
for each symbol of the subsequence.
"""

from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from spacy_appraisal.patterns.vectors import Vector

# With fewer posts, the calls into NumPy would cost more than its arithmetic saves.
_FEWEST_FOR_ARRAYS = 4


class Subsequences:
    """Compares posts with patterns of at most 64 symbols."""

    def __init__(self, patterns: Sequence[Vector]) -> None:
        self._patterns = patterns
        self._lengths = [len(pattern) for pattern in patterns]
        # Code 0 is for the symbols that are in no pattern.
        self._codes = {s: code for code, s in enumerate(dict.fromkeys(chain(*patterns)), 1)}
        longest = max(self._lengths, default=0)
        shape = len(self._codes) + 1, len(patterns)
        self._masks: NDArray[np.unsignedinteger] = np.zeros(
            shape, dtype=np.min_scalar_type(2**longest - 1)
        )
        columns = np.arange(len(patterns))
        for place in range(longest):
            rows = [self._codes[p[place]] if place < len(p) else 0 for p in patterns]
            self._masks[np.array(rows, dtype=np.intp), columns] |= 1 << place
        self._masks[0] = 0
        self._side_by_side: tuple[dict[str, int], int, NDArray[np.intp]] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._patterns,)

    def __call__(self, posts: Sequence[Vector]) -> NDArray[np.uint8]:
        """Posts x patterns: the length of the longest common subsequence."""
        if self._lengths and 0 < len(posts) < _FEWEST_FOR_ARRAYS:
            return np.array([self._in_one_integer(post) for post in posts])
        return self._in_arrays(posts)

    def _in_arrays(self, posts: Sequence[Vector]) -> NDArray[np.uint8]:
        """A step for each word position, over the posts that are so long."""
        coded = [[self._codes[s] for s in post if s in self._codes] for post in posts]
        order = np.argsort([-len(codes) for codes in coded])
        positions: list[list[int]] = [[] for _ in range(max(map(len, coded), default=0))]
        for post in order.tolist():
            for position, code in enumerate(coded[post]):
                positions[position].append(code)
        state = ~np.zeros((len(posts), len(self._lengths)), dtype=self._masks.dtype)
        for codes in positions:
            bits = state[: len(codes)]
            matched = self._masks.take(codes, axis=0)
            matched &= bits
            carried = bits + matched
            bits ^= matched
            bits |= carried
        return np.bitwise_count(~state)[order.argsort()]

    def _in_one_integer(self, post: Vector) -> NDArray[np.uint8]:
        """The patterns stand side by side, with a clear bit after each to stop its carry."""
        self._side_by_side = self._side_by_side or self._laid_side_by_side()
        masks, places, firsts = self._side_by_side
        bits = places
        for mask in filter(None, map(masks.get, post)):
            matched = bits & mask
            bits = ((bits + matched) | (bits ^ matched)) & places
        lost = (bits ^ places).to_bytes(places.bit_length() // 8 + 1, "little")
        flags = np.unpackbits(np.frombuffer(lost, np.uint8), bitorder="little")
        return np.add.reduceat(flags, firsts, dtype=np.uint8)

    def _laid_side_by_side(self) -> tuple[dict[str, int], int, NDArray[np.intp]]:
        """The bits of each symbol's places, the bits of all places, and each pattern's first."""
        widths = np.array(self._lengths) + 1
        firsts = np.array([0, *accumulate(widths[:-1])], np.intp)
        owners = np.arange(len(widths)).repeat(widths)
        shifts = (np.arange(len(owners)) - firsts[owners]).astype(self._masks.dtype)
        masks = {}
        for symbol, code in self._codes.items():
            flags = (self._masks[code, owners] >> shifts & 1).astype(np.uint8)
            masks[symbol] = int.from_bytes(np.packbits(flags, bitorder="little").data, "little")
        return masks, sum(masks.values()), firsts

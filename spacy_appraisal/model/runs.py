"""Stretches of rows, such as the words of each post, that a window must not look past."""

from functools import lru_cache
from typing import Final

import numpy as np

from spacy_appraisal.model.batches import Ints

# Windows are read in blocks of so many, whose vectors fit in the processor's cache.
_BLOCK: Final = 256


class Runs:
    """lengths: The number of rows in each run."""

    def __init__(self, lengths: list[int]) -> None:
        self._lengths = lengths
        self._windows: dict[int, list[tuple[Ints, Ints]]] = {}

    def windows(self, reach: int) -> list[tuple[Ints, Ints]]:
        """Each row's window: the row `reach` before it, itself and the row `reach` after it.

        They come in blocks. A block lists its windows' rows end to end, and then the places in
        that list of the rows that lie outside their window's run.
        """
        if reach not in self._windows:
            count: int = sum(self._lengths)
            outside: list[list[int]] = [[] for _ in range(0, max(count, 1), _BLOCK)]
            start = 0
            for length in self._lengths:
                for step in range(min(reach, length)):
                    first, last = start + step, start + length - 1 - step
                    outside[first // _BLOCK].append(3 * (first % _BLOCK))
                    outside[last // _BLOCK].append(3 * (last % _BLOCK) + 2)
                start += length
            self._windows[reach] = [
                (_rows(reach, block * _BLOCK, count), np.array(places, np.intp))
                for block, places in enumerate(outside)
            ]
        return self._windows[reach]


def _rows(reach: int, first: int, count: int) -> Ints:
    rows = _first_block(reach)[: 3 * (count - first)]
    return rows + first if first else rows


@lru_cache(maxsize=8)
def _first_block(reach: int) -> Ints:
    return (np.arange(_BLOCK)[:, None] + (-reach, 0, reach)).ravel()

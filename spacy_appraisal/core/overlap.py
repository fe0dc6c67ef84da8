"""Pairing two sets of spans by overlap, and the precision and recall that follow."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

Extent = tuple[int, int]
"""A span's first character, and the character after its last."""


def pair_extents(first: Sequence[Extent], second: Sequence[Extent]) -> list[tuple[int, int]]:
    """Pairs of indices of extents that overlap, each extent in at most one pair.

    Equal extents are paired first, and then as many of the others as can be.
    """
    waiting = defaultdict(list)
    for index in reversed(range(len(second))):
        waiting[second[index]].append(index)
    pairs = []
    rest = []
    for index, extent in enumerate(first):
        if waiting.get(extent):
            pairs.append((index, waiting[extent].pop()))
        else:
            rest.append((*extent, 0, index))
    rest += [(*extent, 1, index) for extent, indices in waiting.items() for index in indices]
    return sorted(pairs + _pair_by_sweep(rest))


def _pair_by_sweep(extents: list[tuple[int, int, int, int]]) -> list[tuple[int, int]]:
    """Each extent, as it ends, takes the open one of the other side that will end soonest."""
    unopened = sorted(extents, reverse=True)
    opened: tuple[list[tuple[int, int]], ...] = ([], [])
    closed = set()
    pairs = []
    for end, _, side, index in sorted((end, start, *which) for start, end, *which in extents):
        while unopened and unopened[-1][0] < end:
            _, new_end, new_side, new_index = unopened.pop()
            heapq.heappush(opened[new_side], (new_end, new_index))
        others = opened[1 - side]
        while others and (side, index) not in closed:
            _, other = heapq.heappop(others)
            if (1 - side, other) not in closed:
                pairs.append((other, index) if side else (index, other))
                closed |= {(side, index), (1 - side, other)}
        closed.add((side, index))
    return pairs


@dataclass
class Matches:
    """How many spans a reference and a comparison have, and how many of them pair up.

    overlapping: The pairs that share a character.
    exact: The pairs that have the same extent.
    """

    reference: int = 0
    compared: int = 0
    overlapping: int = 0
    exact: int = 0

    def add(self, reference: Sequence[Extent], compared: Sequence[Extent]) -> None:
        """Count one text's spans of one kind."""
        pairs = pair_extents(reference, compared)
        self.reference += len(reference)
        self.compared += len(compared)
        self.overlapping += len(pairs)
        self.exact += sum(reference[ours] == compared[theirs] for ours, theirs in pairs)

    def __add__(self, other: "Matches") -> "Matches":
        return Matches(
            self.reference + other.reference,
            self.compared + other.compared,
            self.overlapping + other.overlapping,
            self.exact + other.exact,
        )

    def scores(self, *, exact: bool = False) -> tuple[float | None, float | None, float | None]:
        """Precision, recall and F1; each is None where there are no spans to divide by."""
        pairs = self.exact if exact else self.overlapping
        both = self.reference + self.compared
        return (
            pairs / self.compared if self.compared else None,
            pairs / self.reference if self.reference else None,
            2 * pairs / both if both else None,
        )

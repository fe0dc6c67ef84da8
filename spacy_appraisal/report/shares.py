"""Proportions with their uncertainty."""

import math
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Share(NamedTuple):
    """`part` posts out of `total`."""

    part: int
    total: int

    @property
    def value(self) -> float:
        """The proportion; 0 of nothing."""
        return self.part / self.total if self.total else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% score interval, which stays sound for small totals and extreme shares."""
        if not self.total:
            return 0.0, 1.0
        scale = self.total + _Z**2
        centre = (self.part + _Z**2 / 2) / scale
        reach = _Z * math.sqrt(self.part * (1 - self.value) + _Z**2 / 4) / scale
        return (
            centre - reach if self.part else 0.0,
            centre + reach if self.part < self.total else 1.0,
        )

    def differs_from(self, other: "Share") -> bool:
        """Whether the two intervals do not overlap."""
        return self.interval[0] > other.interval[1] or self.interval[1] < other.interval[0]

"""Proportions with their uncertainty."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

_Z = NormalDist().inv_cdf(0.975)
_FALSE_ALARMS = 0.02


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

    def without(self, some: "Share") -> "Share":
        """The share among the posts that are left when some are taken away."""
        return Share(self.part - some.part, self.total - some.total)

    def lead_over(self, other: "Share") -> float:
        """How surely this share is the higher one, on the scale of `beyond_chance`; else 0."""
        return float(surprise(*self, *other)) if self.value > other.value else 0.0


class Shift(NamedTuple):
    """A share at one time and at another."""

    before: Share
    after: Share

    @property
    def size(self) -> float:
        """How far the share rose, or fell."""
        return self.after.value - self.before.value

    @property
    def strength(self) -> float:
        """How sure the shift is."""
        return max(self.after.lead_over(self.before), self.before.lead_over(self.after))


def surprise(part: Any, total: Any, other_part: Any, other_total: Any) -> Any:
    """The G statistic of the difference between two shares, for numbers or arrays of them."""

    def fit(part: Any, total: Any) -> Any:
        counts = part, total - part
        return sum(n * np.log(np.maximum(n, 1) / np.maximum(total, 1)) for n in counts)

    pooled = fit(part + other_part, total + other_total)
    return 2 * (fit(part, total) + fit(other_part, other_total) - pooled)


def beyond_chance(comparisons: int) -> float:
    """The surprise that chance alone seldom gives to any of so many comparisons (Bonferroni)."""
    return NormalDist().inv_cdf(_FALSE_ALARMS / max(comparisons, 1)) ** 2

"""How far a frequency differs between two corpora, and how evenly it is spread in one."""

import math
from collections.abc import Mapping
from typing import NamedTuple

_ZERO_STAND_IN = 0.5


class Frequency(NamedTuple):
    """A number of spans in a number of words, which is more than 0."""

    spans: int
    words: int


def log_likelihood(study: Frequency, reference: Frequency) -> float:
    """Rayson and Garside's G2. It has no sign, and over 3.84 means p < 0.05."""
    rate = (study.spans + reference.spans) / (study.words + reference.words)
    terms = (
        spans * math.log(spans / (words * rate)) for spans, words in (study, reference) if spans
    )
    # Rounding can take equal rates just below 0.
    return max(0.0, 2 * sum(terms))


def p_value(statistic: float) -> float:
    """The chance of so large a log-likelihood: chi-squared with one degree of freedom."""
    return math.erfc(math.sqrt(statistic / 2))


def log_ratio(study: Frequency, reference: Frequency) -> float | None:
    """Hardie's effect size: 1 is twice the reference's rate.

    None if neither has a span, or if the stand-in for 0 would make the lower rate the higher.
    """
    ours, theirs = ((spans or _ZERO_STAND_IN) / words for spans, words in (study, reference))
    if (not study.spans and ours >= theirs) or (not reference.spans and theirs >= ours):
        return None
    return math.log2(ours / theirs)


def dispersion(documents: Mapping[Frequency, int], whole: Frequency) -> float:
    """Gries's DP: 0 if spans are spread as words are, and towards 1 if few documents hold them.

    documents: How many documents have each frequency. Those with no span can be left out: the
        shares in excess add up to the shares lacking, so they alone are half of all deviation.
    whole: The sums over all the documents.
    """
    return sum(
        count * max(0.0, spans / whole.spans - words / whole.words)
        for (spans, words), count in documents.items()
    )

from collections import Counter

import numpy
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from spacy_appraisal.core.overlap import Matches, pair_extents

extents = st.lists(
    st.builds(lambda start, size: (start, start + size), st.integers(0, 20), st.integers(1, 6)),
    max_size=8,
)


def overlap(one, other):
    return one[0] < other[1] and other[0] < one[1]


@given(extents, extents)
def test_equal_extents_pair_and_then_as_many_others_as_can(first, second):
    pairs = pair_extents(first, second)
    assert len({i for i, _ in pairs}) == len({j for _, j in pairs}) == len(pairs)
    assert all(overlap(first[i], second[j]) for i, j in pairs)
    equal = Counter(first) & Counter(second)
    assert sum(first[i] == second[j] for i, j in pairs) == equal.total()
    ours, theirs = (list((Counter(side) - equal).elements()) for side in (first, second))
    grid = numpy.array([[overlap(a, b) for b in theirs] for a in ours], int)
    grid = grid.reshape(len(ours), len(theirs))
    assert len(pairs) == equal.total() + grid[linear_sum_assignment(grid, maximize=True)].sum()


def test_one_long_span_matches_only_one_of_two_short_ones():
    matches = Matches()
    matches.add([(0, 4), (5, 9), (20, 24)], [(0, 9), (20, 24)])
    assert matches.scores() == (1, 2 / 3, 0.8)
    assert matches.scores(exact=True) == (0.5, 1 / 3, 0.4)
    assert Matches().scores() == (None, None, None)

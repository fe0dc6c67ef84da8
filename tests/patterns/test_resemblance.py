from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.patterns import resemblance
from spacy_appraisal.patterns.mining import Pattern, mine, most_telling
from spacy_appraisal.patterns.resemblance import PatternIndex, Settings, cross_fit, fit

PAPER = Settings(2, 3, 10, None, 0.03, None, 5, 5)


def common_length(pattern, post):
    row = [0] * (len(pattern) + 1)
    for symbol in post:
        above = row[:]
        for i, other in enumerate(pattern, 1):
            row[i] = above[i - 1] + 1 if symbol == other else max(above[i], row[i - 1])
    return row[-1]


def occurrences(pattern, post):
    return sum(post[i : i + len(pattern)] == pattern for i in range(len(post)))


def plain_features(patterns, labels, post, settings):
    def res(pattern):
        if occurrences(pattern, post):
            return 1
        return settings.alpha * common_length(pattern, post) / len(pattern)

    def feature(label, n):
        scores = [res(p.symbols) for p in patterns if (p.label, len(p.symbols)) == (label, n)]
        return (n - 1) / (n + 1) * sum(sorted(scores, reverse=True)[: settings.top_k])

    return [[feature(label, n) for n in settings.lengths] for label in labels]


def vectors(alphabet, shortest, longest):
    return st.lists(st.sampled_from(alphabet), min_size=shortest, max_size=longest).map(tuple)


@given(
    grams=st.sets(st.tuples(st.sampled_from("xy"), vectors("abc", 2, 8)), max_size=40),
    posts=st.lists(vectors("abcd", 0, 25), min_size=1, max_size=5),
    longest=st.sampled_from([8, 10, 40]),
    top_k=st.integers(1, 6),
    alpha=st.floats(0, 1),
)
def test_features_equal_plain_dynamic_programming(grams, posts, longest, top_k, alpha):
    settings = replace(PAPER, min_length=2, max_length=longest, top_k=top_k, alpha=alpha)
    patterns = [Pattern(label, symbols, 1.0) for label, symbols in sorted(grams)]
    fast = PatternIndex(patterns, "xyz", settings.lengths).tally(posts).features(settings)
    plain = [plain_features(patterns, "xyz", post, settings) for post in posts]
    np.testing.assert_allclose(fast, plain, atol=1e-6)


@pytest.mark.parametrize("length", [8, 16, 32, 64])
def test_a_pattern_that_fills_its_machine_word(length):
    settings = replace(PAPER, min_length=length, max_length=length)
    patterns = [Pattern("x", ("a", "b") * (length // 2), 1.0)]
    posts = [("a", "b") * length, ("a", "a", "b") * length, ("b",) * length]
    fast = PatternIndex(patterns, "x", settings.lengths).tally(posts).features(settings)
    plain = [plain_features(patterns, "x", post, settings) for post in posts]
    np.testing.assert_allclose(fast, plain, atol=1e-6)


def test_features_do_not_depend_on_how_a_batch_is_cut(monkeypatch):
    posts = [tuple("abcabd" * n) for n in (3, 0, 1, 5, 2)]
    index = fit(posts, "xyxyx", PAPER)
    whole = index.tally(posts).features(PAPER)
    monkeypatch.setattr(resemblance, "_CELLS", 2 * len(index.patterns))
    np.testing.assert_array_equal(index.tally(posts).features(PAPER), whole)


def test_beta_weighs_each_length():
    settings = replace(PAPER, max_length=4, beta=[10, 100])
    patterns = [Pattern("x", tuple("abc"), 1.0), Pattern("x", tuple("abzd"), 1.0)]
    tally = PatternIndex(patterns, "x", settings.lengths).tally([tuple("abcd")])
    assert tally.features(settings)[0, 0] == pytest.approx([10, 100 * 0.03 * 3 / 4])


@given(
    posts=st.lists(st.tuples(vectors("ab", 0, 8), st.sampled_from("xy")), min_size=1, max_size=8),
    least=st.integers(1, 3),
)
def test_mining_keeps_exactly_the_ngrams_that_recur_in_a_class(posts, least):
    expected = {
        (label, post[i : i + n])
        for post, label in posts
        for n in (2, 3, 4)
        for i in range(len(post) - n + 1)
        if sum(occurrences(post[i : i + n], p) for p, other in posts if other == label) >= least
    }
    mined = mine(*zip(*posts, strict=True), range(2, 5), least)
    assert sorted(pattern[:2] for pattern in mined) == sorted(expected)


def test_the_most_telling_pattern_is_not_the_most_frequent():
    posts = [tuple("abc")] * 9 + [tuple("def")] * 4 + [tuple("abc")] * 12
    mined = mine(posts, "x" * 13 + "y" * 12, range(3, 4), 2)
    assert [p[:2] for p in most_telling(mined, 1)] == [("x", tuple("def")), ("y", tuple("abc"))]


def test_best_matches_are_telling_and_share_no_word():
    weights = {"abc": 2.0, "bcd": 3.0, "efg": 1.0, "hij": -1.0}
    patterns = [Pattern("x", tuple(text), weight) for text, weight in weights.items()]
    index = PatternIndex(patterns, "x", PAPER.lengths)
    matches = index.tree.matches(tuple("abcdefghij"))
    assert index.tree.best(matches, 5) == [(1, patterns[1]), (4, patterns[2])]
    assert index.tree.best(matches, 1) == [(1, patterns[1])]


def test_of_two_equally_telling_matches_the_longer_is_shown():
    patterns = [Pattern("x", tuple(text), 1.0) for text in ("bcd", "abcd", "abc")]
    index = PatternIndex(patterns, "x", PAPER.lengths)
    assert index.tree.best(index.tree.matches(tuple("abcd")), 5) == [(0, patterns[1])]


def test_cross_fitting_hides_random_labels():
    random = np.random.default_rng(0)
    posts = [tuple(random.choice(list("abcdefghijklmnop"), 12)) for _ in range(150)] * 2
    gold = np.tile(random.integers(0, 2, 150), 2)
    labels = [str(label) for label in gold]

    def accuracy(tally):
        return np.mean(tally.features(PAPER).sum(axis=2).argmax(axis=1) == gold)

    assert accuracy(fit(posts, labels, PAPER).tally(posts)) > 0.95
    assert accuracy(cross_fit(posts, labels, PAPER)) < 0.65


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("min_occurrences", 0),
        ("min_length", 11),
        ("max_length", 65),
        ("max_patterns", 0),
        ("alpha", 1.5),
        ("beta", [1.0]),
        ("top_k", 0),
        ("folds", 1),
    ],
)
def test_a_bad_setting_is_named(setting, value):
    with pytest.raises(AppraisalError, match=setting):
        replace(PAPER, **{setting: value})

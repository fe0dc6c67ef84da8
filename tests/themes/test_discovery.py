from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.themes import sampling
from spacy_appraisal.themes.discovery import discover_themes
from spacy_appraisal.themes.wording import wording_of

SUBJECTS = [
    ["there are too many ads", "too many ads and adverts", "I hate the ads"],
    ["my refund was not received", "the refund has still not been received", "no refund yet"],
    ["the battery drains", "a great battery", "I love the battery and the charger"],
]
FRAMES = ["@Zentavo {}", "{} in this app", "This app is a thing where {} every day", "Zentavo, {}"]
ENDINGS = ["", " today", " this week", " guys"]
TEXTS = [
    frame.format(text) + ending
    for texts, frame, ending in product(SUBJECTS, FRAMES, ENDINGS)
    for text in texts
]


@pytest.fixture(scope="module")
def posts(nlp):
    return [wording_of(doc) for doc in nlp.pipe(TEXTS)]


def test_complaints_are_named_as_issues_and_mixed_themes_by_subject(posts):
    names = [theme.name for theme in discover_themes(posts)]
    assert {"too many ads", "refund not received"} < set(names)
    assert any(name.startswith("battery") for name in names)


def test_names_times_and_empty_nouns_are_never_keywords(posts):
    words = {word for theme in discover_themes(posts) for word in " ".join(theme.keywords).split()}
    assert not words & {"zentavo", "@zentavo", "app", "thing", "day", "week", "today", "guys"}


def test_the_order_of_the_posts_does_not_matter(posts):
    assert discover_themes(Random(0).sample(posts, len(posts))) == discover_themes(posts)


def test_the_number_of_themes_is_bounded(posts):
    assert len(discover_themes(posts, 2)) == 2


@pytest.mark.parametrize("texts", [[], [""], ["great", "so good", "love it"] * 9, ["my bag"]])
def test_posts_about_nothing_have_no_themes(nlp, texts):
    assert discover_themes([wording_of(doc) for doc in nlp.pipe(texts)]) == ()


@given(st.lists(st.text("abc", max_size=2)))
def test_a_sample_is_bounded_counts_copies_and_ignores_order(texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sampling, "SAMPLE_POSTS", 4)
        sample = sampling.sample_texts(texts)
        assert list(sample.items()) == list(sampling.sample_texts(texts[::-1]).items())
    assert len(sample) == min(len(set(texts)), 4)
    assert sample.items() <= Counter(texts).items()


def test_a_small_group_gets_more_than_its_share_of_the_sample(monkeypatch):
    monkeypatch.setattr(sampling, "SAMPLE_POSTS", 300)
    texts = [(f"post {number}", int(number < 100)) for number in range(10_000)]
    sample = sampling.sample_groups(texts, {0: 9_900, 1: 100})
    assert 15 < sum(group for _, group in sample) < 45

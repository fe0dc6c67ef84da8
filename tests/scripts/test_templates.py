import csv
import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.lessons.lesson import Lesson
from scripts.lessons.templates import (
    ASSETS,
    Frame,
    frames,
    generated,
    sentences,
    word_lists,
)
from scripts.lessons.written import labelled, written

EMOTIONS_OF = {
    "positive": {"happiness", "love", "neutral"},
    "negative": {"sadness", "anger", "hate", "neutral"},
    "neutral": {"neutral"},
}


@pytest.fixture(scope="module")
def lessons():
    return generated(8000, random.Random(0))


def contradicts_itself(lesson):
    allowed = set().union(*(EMOTIONS_OF[sentiment] for sentiment in lesson.sentiment))
    return not set(lesson.emotion) <= allowed


def words(lesson):
    return re.findall(r"(?<![@\w])\w+", lesson.text.lower())


def test_sarcasm_leaves_the_sincere_emotion_unknown():
    assert labelled("x", "s", "negative", "sarcasm") == Lesson(
        "x", "s", ("negative",), (), ("sarcasm",)
    )


def test_a_bar_allows_either_label():
    assert labelled("x", "s", "positive|neutral") == Lesson(
        "x", "s", ("positive", "neutral"), (), ("plain",)
    )


@pytest.mark.parametrize("labels", [("good", ""), ("positive", "joy"), ("positive", "sarcasm")])
def test_wrong_labels_are_refused(labels):
    with pytest.raises(ValueError, match="cannot have sentiment"):
        labelled("x", "s", *labels)


def test_written_posts_are_distinct_and_consistent():
    posts = written()
    assert len({post.text.lower() for post in posts}) == len(posts) > 3000
    assert not [post for post in posts if contradicts_itself(post)]


def test_the_sample_has_every_emotion_with_a_fitting_sentiment():
    with (ASSETS / "sample.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len({row["emotion"] for row in rows} - {""}) == 7
    posts = [labelled(row["text"], "sample", row["sentiment"], row["emotion"]) for row in rows]
    assert not [post for post in posts if contradicts_itself(post)]


def test_every_slot_has_a_list_and_every_list_a_slot():
    patterns = [frame.pattern for frame in frames()]
    patterns += [entry for entries in word_lists().values() for entry in entries]
    slots = {slot for pattern in patterns for slot in re.findall(r"\{~?([^{}|]+)\}", pattern)}
    twins = {sign + slot[1:] for slot in slots if slot[0] in "+-" for sign in "+-"}
    assert slots | twins == set(word_lists())


def test_every_frame_fills_completely_with_consistent_labels():
    rng = random.Random(0)
    for frame in frames():
        for lesson in sentences(frame, rng):
            assert not re.search(r"[{}|]|  ", lesson.text), frame
            assert not contradicts_itself(lesson), frame


def test_every_pair_has_a_slot_that_differs():
    pairs = [frame for frame in frames() if len(frame.labellings) == 2]
    assert not [frame for frame in pairs if not re.search(r"\{[-+~]", frame.pattern)]


@settings(derandomize=True, deadline=None, max_examples=25)
@given(count=st.integers(0, 60), seed=st.integers())
def test_a_seed_gives_the_same_distinct_lessons(count, seed):
    first = generated(count, random.Random(seed))
    assert first == generated(count, random.Random(seed))
    assert len({lesson.text for lesson in first}) == count


@settings(derandomize=True, deadline=None, max_examples=25)
@given(seed=st.integers())
def test_a_pair_differs_only_in_its_signed_slot(seed):
    frame = Frame("{person} {+verbed} {thing}", ("positive", "negative"))
    liked, disliked = sentences(frame, random.Random(seed))
    changes = [pair for pair in zip(words(liked), words(disliked), strict=True) if len({*pair}) > 1]
    [(before, after)] = changes
    assert before in word_lists()["+verbed"]
    assert after in word_lists()["-verbed"]
    assert (liked.sentiment, disliked.sentiment) == (("positive",), ("negative",))


def test_a_swap_reaches_the_slots_inside_an_entry():
    frame, rng = Frame("{+clause}", ("positive", "negative")), random.Random(0)
    praise = {*word_lists()["+verb"], *word_lists()["+verbed"], "good", "great"}
    complaints = [sentences(frame, rng)[1] for _ in range(100)]
    assert not [lesson for lesson in complaints if praise & {*words(lesson)}]


def test_a_pair_about_names_keeps_its_opinion():
    frame = Frame("{~name} {+verbed} it", ("positive", "positive"))
    first, second = sentences(frame, random.Random(0))
    assert words(first)[1:] == words(second)[1:]


def test_a_redrawn_slot_changes_alone():
    frame, rng = Frame("{weekday} {~name}", ("neutral", "neutral")), random.Random(0)
    pairs = [[words(lesson) for lesson in sentences(frame, rng)] for _ in range(50)]
    assert all(first[0] == second[0] for first, second in pairs)
    assert sum(first[1] != second[1] for first, second in pairs) > 40


@pytest.mark.parametrize(
    ("noun", "article"), [("awful", "an"), ("honest", "an"), ("useless", "a"), ("good", "a")]
)
def test_the_article_fits_the_next_word(noun, article):
    [lesson] = sentences(Frame(f"a {noun} one", ("neutral",)), random.Random(0))
    assert words(lesson)[0] == article


@pytest.mark.parametrize("sentiment", EMOTIONS_OF)
def test_style_does_not_give_the_label_away(lessons, sentiment):
    texts = [lesson.text for lesson in lessons if lesson.sentiment == (sentiment,)]
    assert sum(text.startswith("@") for text in texts) / len(texts) == pytest.approx(0.2, abs=0.05)
    assert sum(text.islower() for text in texts) / len(texts) == pytest.approx(0.35, abs=0.06)


def test_no_sentiment_is_rare(lessons):
    counts = Counter(lesson.sentiment for lesson in lessons)
    assert min(counts[(sentiment,)] for sentiment in EMOTIONS_OF) > 0.15 * len(lessons)

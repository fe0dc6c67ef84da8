import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.corpora import Marked
from scripts.lessons.lesson import Lesson, as_typed, substitute
from scripts.lessons.rare_words import from_lexicon
from scripts.lessons.written import with_targets
from scripts.teacher.heads import UNKNOWN, word_labels
from spacy_appraisal.model.batches import BEGINS, CONTINUES, OUTSIDE


def targets(lesson):
    return [(lesson.text[start:end], label) for start, end, label in lesson.targets]


@given(st.text("ab c", max_size=20), st.text("xy", max_size=3))
def test_a_substitution_says_where_each_kept_character_went(text, replacement):
    result, moved = substitute(re.compile("a+"), lambda found: replacement, text)
    assert result == re.sub("a+", replacement, text)
    assert all(result[moved[at]] == letter for at, letter in enumerate(text) if letter != "a")
    assert moved[len(text)] == len(result)


def test_a_tokenised_text_is_typed_with_its_targets_in_place():
    lesson = as_typed(
        with_targets(Lesson("it ' s fine , but I do n't like -LRB- the [fan]- -RRB- !", ""))
    )
    assert lesson.text == "it's fine, but I don't like (the fan)!"
    assert targets(lesson) == [("fan", "negative")]


def test_brackets_mark_targets():
    lesson = with_targets(Lesson("[soup]+ and [rye bread]- at [Lou's]=", ""))
    assert targets(lesson) == [
        ("soup", "positive"),
        ("rye bread", "negative"),
        ("Lou's", "neutral"),
    ]
    with pytest.raises(ValueError, match="bracket"):
        with_targets(Lesson("the [soup] is hot", ""))


@pytest.mark.parametrize(("all_marked", "other"), [(True, OUTSIDE), (False, UNKNOWN)])
def test_only_a_corpus_that_marks_all_targets_says_that_a_noun_is_none(all_marked, other):
    lesson = Lesson(
        "the rye bread shop", "", targets=(Marked(4, 13, "negative"),), all_marked=all_marked
    )
    labels = word_labels(lesson, np.array([[0, 3], [4, 7], [8, 13], [14, 18]]))
    assert labels.span.tolist() == [OUTSIDE, BEGINS, CONTINUES, other]
    assert labels.share.tolist() == [0, 0.5, 0.5, 0]


def test_a_lexicon_lesson_gives_each_target_its_adjectives_sign():
    lessons = from_lexicon(random.Random(0))
    for word, sign in (("sordid", "negative"), ("scintillating", "positive")):
        own = next(
            one for one in lessons if word in one.text.removeprefix("Frankly,").split(",")[0]
        )
        assert own.targets[0].sentiment == sign
        assert sign in own.sentiment
    assert [one.sentiment for one in lessons if "shut up and take" in one.text] == [("positive",)]
    pairs = [{target.sentiment for target in one.targets} for one in lessons if one.targets[1:]]
    assert pairs
    assert all(pair == {"positive", "negative"} for pair in pairs)

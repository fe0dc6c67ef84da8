import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.annotations import AnnotatedText
from spacy_appraisal.study.placing import Clues, Placer


def tokenised(text):
    tokens = list(re.finditer(r"n't|#?\w+?(?=n't|\b)|\S", text))
    return AnnotatedText(text, [], [t.start() for t in tokens], [t.end() for t in tokens], 0)


def clues_for(text, first, last, context=8):
    extent = text.starts[first], text.ends[last]
    return Clues(text.text[slice(*extent)], *text.context(extent, context), extent)


@st.composite
def texts_with_a_token(draw):
    words = draw(st.lists(st.sampled_from(["no", "not", "good", "Good", "😡", ",", "\n", "a"])))
    text = tokenised(" ".join([*words, "end"]))
    return text, draw(st.integers(0, len(text.starts) - 1))


@given(texts_with_a_token(), st.integers(0, 8))
def test_an_untouched_row_keeps_its_place(case, context):
    text, index = case
    clues = clues_for(text, index, index, context)
    assert Placer(text).place(clues) == clues.extent


@given(texts_with_a_token(), st.integers(0, 3), st.integers(0, 3))
def test_more_words_give_the_wider_span_or_an_error_and_never_another(case, before, after):
    text, index = case
    wider = clues_for(text, max(0, index - before), min(len(text.starts) - 1, index + after))
    try:
        found = Placer(text).place(clues_for(text, index, index)._replace(words=wider.words))
    except AppraisalError as error:
        assert "could be in" in str(error)
    else:
        assert found == wider.extent


@given(st.integers(0, 29), st.integers(1, 200))
def test_a_span_is_found_after_text_is_put_before_it(index, added):
    words = " ".join(f"good w{number}" for number in range(30))
    clues = clues_for(tokenised(words), 2 * index, 2 * index)
    found = Placer(tokenised("." * added + words)).place(clues)
    assert found == (clues.extent[0] + added, clues.extent[1] + added)


@pytest.mark.parametrize(
    ("text", "clues", "start"),
    [
        ("unkind but kind", Clues("kind"), 11),
        ("so nai\u0308ve", Clues("naïve"), 3),
        ("so naïve", Clues("nai\u0308ve"), 3),
        ("it isn't", Clues("n’t"), 5),
        ("so #badday", Clues("day"), 7),
        ("We, the good people; the good", Clues("good", left="we the"), 8),
        ("well–\nknown", Clues("Well-known"), 0),
        ("so **very** *good*", Clues("very good"), 5),
        ("a magniﬁcent, beau\u00adtiful day", Clues("magnificent, beautiful"), 2),
        ("Why? 😡 Go", Clues("?", "Why?", "Go", (5, 6)), 5),
        ("so 😡😀 Go", Clues("😀", "so", "😀 Go", (3, 4)), 4),
        ("a true friend", Clues("TRUE", "a", "friend", (2, 6)), 2),
        ("Iâ€™m glad", Clues("glad", "I’m", "", (6, 10)), 6),
    ],
)
def test_words_as_people_type_them(text, clues, start):
    assert Placer(tokenised(text)).place(clues)[0] == start


def test_another_use_of_the_words_does_not_stand_in_for_one_that_is_gone():
    filler = " then other words follow" * 5
    clues = clues_for(tokenised(f"it was good here{filler} all good things"), 2, 2)
    with pytest.raises(AppraisalError, match="not at this place"):
        Placer(tokenised(f"it was nice here{filler} all good things")).place(clues)

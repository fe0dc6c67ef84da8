import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.text.lines import unwrapped

REVIEW = (
    "We drove to Tucson for this place and I can't say that it was worth the trip. The soup was "
    "not hot, the well-known BBQ ribs were never tender, and Maria did not think the waiter was "
    "polite. I would hardly call it cheap - we paid 80 dollars. Nobody at our table enjoyed it."
)


@pytest.mark.parametrize(
    "text",
    [
        "The minister was not\nhonest",
        "The minister was not \r\n  honest",
        "the food wasn't\ngood",
        "IT IS NOT\nGOOD",
        "I don't think the minister\nacted well",
        "nobody here\nwas happy",
        "We went to the\nHilton",
        "\nfine\n\n",
    ],
)
def test_a_break_inside_a_sentence_gives_no_word(read, text):
    assert read(text).forms == read(" ".join(text.split())).forms


@pytest.mark.parametrize(
    "text",
    [
        "no wifi\ngreat pool",
        "not cheap\ngreat battery\nlovely screen",
        "Things that I noticed\nno parking\nfriendly staff",
        "- cheap it is not\n- good battery",
        "1. works or not\n2. great",
        "Wifi: no\nparking: good",
        "I like it, my wife does not\nGreat value",
        "It was not\n\ngood",
        "The battery does not last through one working day for me\n"
        "The screen is bright enough to read outdoors in summer\n"
        "The speakers are fine",
    ],
)
def test_lists_and_paragraphs_keep_their_breaks(read, text):
    assert read(text).forms.count("\n") == len(list(filter(None, text.split("\n")))) - 1


@pytest.mark.parametrize("width", range(32, 121, 8))
def test_wrapped_prose_has_the_same_words(read, width):
    assert read(textwrap.fill(REVIEW, width))[:3] == read(REVIEW)[:3]


def test_negation_reaches_over_a_break_but_not_into_the_next_item(nlp):
    assert nlp("The minister was not\nhonest")._.appraisal_score < 0
    assert nlp("no queue\ngreat pool")._.appraisal_score > 0


@given(st.lists(st.sampled_from([*"\n\r \u2028\x85-.:", "not", "The", "good " * 12])).map("".join))
def test_only_line_breaks_change(text):
    changed = zip(text, unwrapped(text, lambda word: False), strict=True)
    assert all(old == new or (old.isspace() and new == " ") for old, new in changed)


@pytest.mark.parametrize(
    "text", ["a won-\nderful day", "a won-\r\n  derful day", "a magniﬁcent day"]
)
def test_a_word_copied_from_a_pdf_is_read_whole(nlp, text):
    doc = nlp(text)
    assert [span.text for span in doc.spans["appraisal"]] == [text[2:-4]]
    assert doc._.normalized_text in ("a wonderful day", "a magnificent day")


def test_a_compound_keeps_its_hyphen_at_the_end_of_a_line(nlp):
    assert "well-" in nlp("a well-\nmade chair")._.normalized_text

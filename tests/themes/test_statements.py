import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.themes.statements import is_complaint, pooled, statement_of
from spacy_appraisal.themes.wording import Wording

TAGS = {
    "NOUN": "refund ads bag app photos message error cache staff hold service account videos",
    "VERB": "came lost crashing send log deleted load banned let work waiting",
    "ADJ": "many long rude awful annoying slow easy friendly unable",
    "DET": "the a",
    "PUNCT": ", .",
}
TAG_OF = {word: tag for tag, words in TAGS.items() for word in words.split()}
SIDE_OF = {"rude": -1, "awful": -1, "annoying": -1, "friendly": 1}


def said(marked, side=-1):
    """The statement at the word with a star. Tags are given, so that no weights decide."""
    words = marked.split()
    forms = [word.strip("*") for word in words]
    post = Wording(
        forms,
        tags=[TAG_OF.get(form, "PRON") for form in forms],
        attitudes=[(at, at + 1, SIDE_OF[form]) for at, form in enumerate(forms) if form in SIDE_OF],
    )
    evidence = [(at, at + 1) for at, word in enumerate(words) if "*" in word]
    return str(statement_of(post, evidence, side) or "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my *refund still never came", "refund not received"),
        ("so many annoying *ads", "too many ads"),
        ("the *ads are way too long", "ads too long"),
        ("they lost my *bag", "lost bag"),
        ("the app keeps *crashing", "app crashes"),
        ("it wo n't let me send *photos", "can't send photos"),
        ("i am unable to *log in", "can't log in"),
        ("*videos do n't load", "videos won't load"),
        ("the *app does n't work", "app not working"),
        ("my *account was banned", "account banned"),
        ("the *staff were so rude", "rude staff"),
        ("awful *service", "poor service"),
        ("still on *hold", "on hold"),
        ("so *slow", "slow"),
        ("no *error message", ""),
        ("i deleted the *cache", ""),
        ("not many *videos", ""),
        ("the *staff were not rude", ""),
        ("my *bag , lost photos", ""),
    ],
)
def test_complaints_are_put_in_standard_words(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("the *staff are friendly", "friendly staff"), ("easy to *send", "easy to send")],
)
def test_so_is_praise(text, expected):
    assert (said(text, 1), said(f"not {text.split(' are ')[-1]}", 1)) == (expected, "")


@given(st.lists(st.sampled_from([*TAG_OF, "not", "no", "too", "to", "*bag", "*lost", "*the"])))
def test_any_words_give_a_whole_statement_or_none(words):
    for side in (-1, 1):
        statement = said(" ".join(words), side)
        assert "{" not in statement and statement == " ".join(statement.split())


def test_inflections_count_together_under_the_commonest():
    counts = {"lost bags": 2, "lost bag": 3, "no reply": 4}
    assert pooled(counts) == [("lost bag", 5), ("no reply", 4)]


def test_a_name_is_a_complaint_by_its_words():
    names = ["Can’t log in", "on hold", "price increase", "long battery life", "Black Friday"]
    assert list(map(is_complaint, names)) == [True, True, True, False, False]

from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.check_lexicon import Association, Sense, associations, doubts, polarity_of


def test_mixed_labels_have_no_polarity():
    assert polarity_of(["joy", "curiosity"]) == 1
    assert polarity_of(["negative"]) == -1
    assert polarity_of(["joy", "grief"]) == 0


def test_a_gloomy_corpus_does_not_make_its_words_negative():
    posts = [("gloomy", -1, ["monday"])] * 50 + [("sunny", 1, ["friday"])] * 50
    assert associations(posts) == {"monday": (0, 50), "friday": (0, 50)}


@settings(derandomize=True, max_examples=25)
@given(st.integers(1, 40), st.integers(1, 40))
def test_rarer_terms_lean_less(rare, more):
    good = [("c", 1, ["rare", "common"])] * rare + [("c", 1, ["common"])] * more
    found = associations(good + [("c", -1, [])] * len(good))
    assert 0 < found["rare"].lean < found["common"].lean < 1


def test_doubts_name_each_kind_of_contradiction():
    found = {Sense(f"sound{n}", "", "", n): Association(n / 5, 500) for n in (-4, -3, -2, 2, 3, 4)}
    found |= {
        Sense("flipped", "", "", -1): Association(0.4, 500),
        Sense("overrated", "", "", 4): Association(0.05, 500),
        Sense("underrated", "", "", -1): Association(-0.8, 500),
        Sense("rare", "", "", 1): Association(-0.1, 3),
    }
    assert {kind: [s.term for s in senses] for kind, senses in doubts(found).items()} == {
        "Wrong sign": ["flipped"],
        "Too strong": ["overrated"],
        "Too weak": ["underrated"],
    }

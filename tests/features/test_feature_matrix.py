import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_appraisal
from spacy_appraisal.errors import AppraisalError, MissingComponentError
from spacy_appraisal.features import BOUAZIZI, KORENEK, feature_matrix
from spacy_appraisal.features.word_lists import WordLists


@pytest.fixture(scope="module")
def nlp():
    return spacy_appraisal.load(exclude=["emotion_classifier"])


@pytest.fixture
def features(nlp):
    def read(text, families, **options):
        values, names = feature_matrix([nlp(text)], families, **options)
        return dict(zip(names, values[0].tolist(), strict=True))

    return read


def value(nlp, word):
    doc = nlp(word)
    return doc.spans["appraisal"][0]._.appraisal.value


@pytest.mark.parametrize(("families", "width"), [(KORENEK, 9), (BOUAZIZI, 83)])
def test_each_paper_has_its_number_of_named_features(nlp, families, width):
    values, names = feature_matrix(nlp.pipe(["I love it", ""]), families)
    assert values.shape == (2, width)
    assert len(set(names)) == width


def test_microblog_features(features):
    text = "RT @ann: idk, Paris is HUGE! :) 😀 #bestdayever #trip https://example.com/A.b @Bo"
    assert features(text, "microblog") == {
        "hashtags": 2,
        "emoticons": 2,
        "mentions": 2,
        "is_retweet": 1,
        "urls": 1,
        "slang_share": pytest.approx(2 / 5),
        "capitalised_words": 3,
        "main_punctuation": 4,
    }


@pytest.mark.parametrize(
    ("text", "code"), [("hi", 0), ("a, b, c.", 1), ("Go. Now. Ok?", 2), ("well... ok?", 3)]
)
def test_main_punctuation(features, text, code):
    assert features(text, "microblog")["main_punctuation"] == code


def test_a_post_that_only_speaks_of_retweets_is_not_one(features):
    assert features("please RT this @ann", "microblog")["is_retweet"] == 0
    assert features("so true RT @ann: hi", "microblog")["is_retweet"] == 1


def test_towards_a_target_only_its_sentences_count(features):
    text = "My Zentavo phone is excellent. But the weather is awful #rain"
    families = [*KORENEK, "post_score"]
    brand = features(text, families, towards=[["Zentavo", "Z5"]])
    weather = features(text, families, towards=["weather"])
    assert brand["target_score"] > 0 > weather["target_score"]
    assert brand["post_score"] > 0 > weather["post_score"]
    assert (brand["hashtags"], weather["hashtags"]) == (0, 1)
    assert not any(features(text, families, towards=["tea"]).values())


def test_word_totals_are_the_lexicons_values_whatever_the_context(nlp, features):
    found = features("the room is not excellent, nice but very awful", "sentiment")
    positive, negative = value(nlp, "excellent") + value(nlp, "nice"), -value(nlp, "awful")
    assert (found["positive_total"], found["negative_total"]) == (positive, negative)
    assert found["emotional_ratio"] == pytest.approx((positive - negative) / (positive + negative))
    assert (found["strong_positive_words"], found["strong_negative_words"]) == (1, 1)


def test_emoticons_and_hashtags_are_counted_by_polarity(features):
    found = features("hi :) 😀 😀 :( :P 🚗 #bestdayever #nothappy #awful #monday", "sentiment")
    kinds = ("positive", "negative", "joking", "neutral")
    assert [found[f"{kind}_emoticons"] for kind in kinds] == [3, 1, 1, 1]
    assert (found["positive_hashtags"], found["negative_hashtags"]) == (1, 2)
    assert found["positive_total"] == found["emotional_ratio"] == 0


@pytest.mark.parametrize(
    ("text", "contrasts"),
    [
        ("great food, awful room", ["word_word"]),
        ("Monday #happy #sad", ["hashtag_hashtag"]),
        ("great job #fail", ["word_hashtag"]),
        ("awful day :)", ["word_emoticon"]),
        ("great day :) #happy", []),
    ],
)
def test_contrasts(features, text, contrasts):
    found = features(text, "sentiment")
    flags = [name for name in found if name.startswith("contrast_") and found[name]]
    assert flags == [f"contrast_{name}" for name in contrasts]


def test_punctuation_features(features):
    text = 'I said "NO WAY"!!! Why?! It\'s 3.5 miles… sooo far. https://example.com/a?b'
    assert features(text, "punctuation") == {
        "exclamation_marks": 4,
        "question_marks": 1,
        "dots": 4,
        "all_capital_words": 2,
        "quotes": 2,
        "has_repeated_vowel": 1,
    }
    assert features("good, hmmm", "punctuation")["has_repeated_vowel"] == 0


def test_a_listed_word_counts_its_absolute_score_or_one(nlp, features):
    lists = WordLists({"gloom": ["awful", "cloud"], "glee": ["sun"]}, joking=[])
    found = features("awful clouds", "unigram", word_lists=lists)
    assert found == {"gloom_words": 1 - value(nlp, "awful"), "glee_words": 0}


def test_the_packaged_lists_know_the_emotions(features):
    found = features("I am furious", "unigram")
    assert [name for name in found if found[name]] == ["anger_words"]


@pytest.mark.parametrize(
    ("families", "options", "message"),
    [
        ("patterns", {}, "families are"),
        ([], {}, "families are"),
        (KORENEK, {"towards": ["a", "b"]}, "one target for each"),
        (KORENEK, {"towards": "a"}, "one target for each"),
        (BOUAZIZI, {"towards": ["a"]}, "take no target"),
    ],
)
def test_bad_arguments_are_explained(features, families, options, message):
    with pytest.raises(AppraisalError, match=message):
        features("hi", families, **options)


@pytest.mark.parametrize(("docs", "message"), [([], "at least one"), (["hi"], "takes Docs")])
def test_it_needs_docs(docs, message):
    with pytest.raises(AppraisalError, match=message):
        feature_matrix(docs, KORENEK)


def test_a_missing_component_is_named(nlp):
    with pytest.raises(MissingComponentError, match="hybrid_target_matcher"):
        feature_matrix([nlp("hi", disable=["hybrid_target_matcher"])], KORENEK)


@settings(max_examples=40)
@given(st.text())
def test_any_text_has_finite_features(nlp, text):
    assert np.isfinite(feature_matrix([nlp(text)], KORENEK + BOUAZIZI).values).all()

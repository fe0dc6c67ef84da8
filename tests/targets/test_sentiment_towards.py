import pytest
import spacy

from spacy_appraisal.errors import AppraisalError, MissingComponentError


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I love @Zorvex", "zorvex"),
        ("I love #zorvex", "ZORVEX"),
        ("I love Zorvex’s shop", "@zorvex"),
        ("I love @ZorvexSupport", "zorvex"),
        ("I love #MiraVale", "Mira Vale"),
        ("I love mira vale", "#MiraVale"),
        ("I love Plimbo's", "plimbos"),
        ("I love Plimbo", "Plimbo's"),
        ("I love Café Nimbo", "cafe nimbo"),
        ("I love the batteries", "battery"),
        ("I love Q&amp;Z", "q&z"),
        ("I love @realmiravale", "Mira Vale"),
        ("I love the life of this battery", "battery life"),
        ("I love Johnson", "Anna Johnson"),
        ("I love Zorvex", ["ZVX", "zorvex"]),
    ],
)
def test_a_name_matches_however_it_is_written(matcher_nlp, text, name):
    assert matcher_nlp(text)._.sentiment_towards(name) == "positive"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I love pineapple", "apple"),
        ("I love #pineapple", "apple"),
        ("I love my new flat in York", "New York"),
        ("The battery that I got last week has ruined my life", "battery life"),
        ("I love Mira Johnson", "Anna Johnson"),
        ("The park is lovely https://example.com/zorvex", "zorvex"),
        ("", "zorvex"),
    ],
)
def test_a_name_that_is_not_there_gives_none(matcher_nlp, text, name):
    assert matcher_nlp(text)._.sentiment_towards(name) is None


def test_a_name_need_not_be_a_target(make_nlp):
    doc = make_nlp(max_targets=0)("Zorvex opens at nine")
    assert (len(doc.spans["targets"]), doc._.sentiment_towards("zorvex")) == (0, "neutral")


def test_each_target_has_its_own_sentiment(matcher_nlp):
    doc = matcher_nlp("love the camera but the battery is awful")
    assert [doc._.sentiment_towards(name) for name in ("camera", "battery")] == [
        "positive",
        "negative",
    ]


def test_the_papers_method_answers_from_its_targets(make_nlp):
    doc = make_nlp(method="korenek")("I hate the queues at the station")
    assert [doc._.sentiment_towards(name) for name in ("queue", "station")] == [
        "negative",
        "neutral",
    ]


def test_a_thing_beside_the_opinion_is_mostly_neutral(matcher_nlp):
    """Single sentences flip with new weights. Each post's own label would fail them all."""
    texts = {
        "window": "We sat by the window, and the soup was awful",
        "bus": "I took the bus to the hotel, and the room was filthy",
        "church": "We parked near the church, and the meal was superb",
        "train": "I read it on the train, and the ending was dreadful",
        "terrace": "We ate on the terrace, and the waiter was rude",
        "desk": "I put it on my desk, and the screen looks great",
        "lobby": "We met in the lobby, and the tour was boring",
        "kitchen": "I opened it in the kitchen, and the smell was lovely",
    }
    found = [matcher_nlp(text)._.sentiment_towards(thing) for thing, text in texts.items()]
    assert found.count("neutral") > len(texts) / 2


@pytest.mark.parametrize("name", ["", " ", "@", [], [None], None, 3])
def test_a_bad_name_is_refused(matcher_nlp, name):
    with pytest.raises(AppraisalError, match="name"):
        matcher_nlp("I love it")._.sentiment_towards(name)


def test_it_names_the_missing_component(matcher_nlp):
    with pytest.raises(MissingComponentError, match="hybrid_target_matcher"):
        spacy.blank("en")("I love Zorvex")._.sentiment_towards("zorvex")

import pytest

from spacy_appraisal.targets.found import patterns_of


@pytest.fixture(scope="module")
def paper(make_nlp):
    return make_nlp(method="korenek")


def summary(doc):
    return [(s.text, s._.target.pattern, s._.target.sentiment) for s in doc.spans["targets"]]


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        (
            "S1",
            "I love the cafe. The park is ugly.",
            [("cafe", "P2", "positive"), ("park", "P4", "negative")],
        ),
        ("S2", "RT @zorvex: the kettle is great", [("kettle", "P4", "positive")]),
        (
            "S3",
            "If the bus is good, I will hate the train",
            [("bus", "S3", "neutral"), ("train", "P2", "negative")],
        ),
        (
            "S4",
            "Brilliant https://example.com/nimbo",
            [("https://example.com/nimbo", "S4", "positive")],
        ),
        ("S4", "The park is lovely https://example.com/nimbo", [("park", "P4", "positive")]),
        ("P1", "Why doesn't the app have a menu?", [("app", "P1", "negative")]),
        ("P1", "Does the app have a good menu?", [("app", "P1", "neutral")]),
        ("P2", "I hate the queues at the station", [("queues", "P2", "negative")]),
        ("P3", "@zorvex you make lovely cases for phones", [("phones", "P3", "positive")]),
        ("P4", "@zorvex makes ugly cases for phones", [("@zorvex", "P4", "negative")]),
        ("P5", "a lovely view of the harbour", [("harbour", "P5", "positive")]),
    ],
)
def test_pattern(paper, pattern, text, expected):
    doc = paper(text)
    assert pattern in patterns_of(doc)
    assert summary(doc) == expected


def test_an_attitude_without_a_target_counts_for_the_post_alone(paper):
    doc = paper("wow")
    assert (summary(doc), list(patterns_of(doc))) == ([], [])
    assert doc._.appraisal_score > 0


def test_an_embedded_clause_gives_two_targets(paper):
    found = summary(paper("I love how Zorvex has changed my phone"))
    assert found == [("Zorvex", "P2", "positive"), ("phone", "P2", "neutral")]


def test_words_of_high_pmi_are_one_target(paper, make_nlp):
    text = "I love ice cream"
    assert summary(paper(text))[0][0] == "ice cream"
    assert summary(make_nlp(method="korenek", min_pmi=99.0)(text))[0][0] == "cream"

"""The rules around the network, which here is replaced by beliefs that the test spells out.

In a case, `word+`, `word-` and `word=` are words that the network takes for targets, and `word!`
is one that it takes for an opinion.
"""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_appraisal.model.readings import READINGS
from spacy_appraisal.targets import component
from spacy_appraisal.targets.reading import Beliefs

MARKED = re.compile(r"(\S+?)([-+=!])(?= |$)")
TOWARDS = {"+": [0.9, 0.05, 0.05], "-": [0.05, 0.9, 0.05], "=": [0.05, 0.05, 0.9]}


@pytest.fixture
def analyse(matcher_nlp, monkeypatch):
    def analyse(case, sentiment="neutral", emotion="neutral", nlp=matcher_nlp):
        text = MARKED.sub(r"\1", case)
        marks = {m.start() - n: m[2] for n, m in enumerate(MARKED.finditer(case))}

        def believed(network, posts):
            (post,) = posts
            words = np.tile(np.float32([1, 0, 0, *TOWARDS["="], 1, 0]), (len(post.words.forms), 1))
            for row, start in zip(words, post.words.starts, strict=True):
                if marks.get(start) == "!":
                    row[6:] = 0, 1
                elif start in marks:
                    row[:6] = 0, 0, 1, *TOWARDS[marks[start]]
            reading = np.float32(
                [[r == {"sentiment": sentiment, "emotion": emotion} for r in READINGS]]
            )
            return Beliefs(words, reading.repeat(len(post.tags.sentence_starts), 0), reading, None)

        monkeypatch.setattr(component, "believed", believed)
        return nlp(text)

    return analyse


def polar(doc):
    targets = ((span.text, span._.target) for span in doc.spans["targets"])
    return {text: (t.sentiment, t.pattern) for text, t in targets if t.score}


def evidence(doc):
    targets = ((span.text, span._.target) for span in doc.spans["targets"])
    return {text: [s.text for s in (*t.appraisals, *t.cues)] for text, t in targets if t.score}


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("I like the+ lovely+ view+ of+ it", "view"),
        ("I like ice cream+", "ice cream"),
        ("I like Mira Vale+", "Mira Vale"),
        ("I like #MiraVale+", "#MiraVale"),
    ],
)
def test_a_target_is_the_words_that_name_it(analyse, case, expected):
    assert list(polar(analyse(case))) == [expected]


@pytest.mark.parametrize("case", ["I+ am here", "well ,+ fine", "RT @zorvex+ : hello"])
def test_what_names_nothing_is_no_target(analyse, case):
    assert polar(analyse(case)) == {}


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("I got a kettle for my aunt and it- leaks", {"kettle": ("negative", "pronoun")}),
        (
            "We had dumplings at the counter . They+ were good",
            {"dumplings": ("positive", "pronoun")},
        ),
        ("@zorvex you- are useless", {"@zorvex": ("negative", "pronoun")}),
        ("it- is useless", {"it": ("negative", "learned")}),
    ],
)
def test_a_pronoun_hands_its_sentiment_to_what_it_stands_for(analyse, case, expected):
    doc = analyse(case)
    assert polar(doc) == expected
    ((name, (sentiment, _)),) = expected.items()
    assert doc._.sentiment_towards(name) == sentiment


@pytest.mark.parametrize(
    ("case", "emotion", "expected"),
    [
        ("@zorvex two hours on hold", "anger", {"@zorvex": ("negative", "addressee")}),
        ("never again @zorvex", "neutral", {"@zorvex": ("negative", "addressee")}),
        ("@zorvex the wifi- is down", "anger", {"wifi": ("negative", "learned")}),
        ("@anna my cat died", "sadness", {}),
        ("stuck here with @anna", "anger", {}),
    ],
)
def test_a_complaint_that_names_nothing_faults_its_addressee(analyse, case, emotion, expected):
    assert polar(analyse(case, "negative", emotion)) == expected


def test_praise_in_a_sarcastic_post_is_blame(analyse):
    doc = analyse("Love how the app+ crashes", "negative", "sarcasm")
    assert evidence(doc) == {"app": ["crashes"]}
    assert polar(doc)["app"][0] == doc._.sentiment_towards("app") == "negative"


def test_a_link_is_the_target_where_nothing_else_is(analyse):
    link = "https://example.com/nimbo"
    assert polar(analyse(f"Love this+ {link}", "positive")) == {link: ("positive", "S4")}
    assert list(polar(analyse(f"Love this park+ {link}", "positive"))) == ["park"]


def test_a_cited_opinion_counts_only_if_the_post_agrees(analyse):
    case = 'They say " the best service+ in town " on the poster'
    assert polar(analyse(case, "negative", "anger")) == {}
    assert list(polar(analyse(case, "positive"))) == ["service"]


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("great food+ but rude staff-", {"food": ["great"], "staff": ["rude"]}),
        ("The food+ was great , the staff+ lovely", {"food": ["great"], "staff": ["lovely"]}),
        ("I love the pool+ and the sauna+", {"pool": ["love"], "sauna": ["love"]}),
        ("trains+ are better than buses-", {"trains": ["better"], "buses": ["better"]}),
        ("the carpet- was orange!", {"carpet": ["orange"]}),
    ],
)
def test_each_opinion_has_its_evidence(analyse, case, expected):
    assert evidence(analyse(case)) == expected


def test_the_score_is_the_sum_of_the_attitudes(analyse):
    doc = analyse("the bed- was ugly and filthy")
    (target,) = (span._.target for span in doc.spans["targets"])
    assert len(target.appraisals) == 2
    assert target.score == pytest.approx(sum(s._.appraisal.score for s in target.appraisals))


def test_neutral_targets_stop_at_the_limit(analyse, make_nlp):
    case = "@anna #rome Zorvex sells a kettle= and a great toaster+"
    docs = [analyse(case, nlp=make_nlp(max_targets=limit)) for limit in (0, 3, 9)]
    names = [[span.text for span in doc.spans["targets"]] for doc in docs]
    assert names == [
        ["toaster"],
        ["@anna", "#rome", "toaster"],
        ["@anna", "#rome", "Zorvex", "kettle", "toaster"],
    ]


WORDS = "love hate great awful the but and is it you @zorvex phone battery Plimbo #nimbo , . lol"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=14, unique=True).map(" ".join))
def test_a_span_and_sentiment_towards_give_one_answer(nlp, text):
    doc = nlp(text)
    spans = doc.spans["targets"]
    assert all(a.end <= b.start for a, b in zip(spans, list(spans)[1:], strict=False))
    for span in spans:
        assert doc._.sentiment_towards(span.text) == span._.target.sentiment

import json
import math
import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

import spacy_appraisal
from spacy_appraisal.errors import AppraisalError, MissingComponentError
from spacy_appraisal.targets.links import address_words, describe, main_entity

ALIASES = {"Zorvex Inc.": ["zorvex", "ZVX", "the big z"]}
POST = "love the New York shop but the battery is awful"
PIECES = [
    "I",
    "you",
    "it",
    "they",
    "the",
    "a",
    "your",
    "'s",
    "not",
    "is",
    "was",
    "has",
    "love",
    "hate",
    "prefer",
    "great",
    "awful",
    "better",
    "small",
    "room",
    "battery",
    "trouble",
    "Zorvex",
    "@plimbo",
    "#fail",
    "#MiraVale",
    "RT",
    "via",
    "than",
    "as",
    "of",
    "with",
    "and",
    "but",
    "if",
    "why",
    "except",
    "which",
    "to",
    "very",
    ",",
    ".",
    ":",
    "?",
    "-",
    "(",
    ")",
    "😍",
    "\n",
    "3",
    "https://example.com/a-b",
]
POSTS = st.lists(st.sampled_from(PIECES), max_size=20).map(" ".join) | st.text(max_size=40)


def summary(doc):
    return [(span.text, span._.target.name, span._.target.score) for span in doc.spans["targets"]]


def names(doc):
    return [span._.target.name for span in doc.spans["targets"]]


@pytest.fixture(scope="module")
def pipelines(make_nlp):
    return [make_nlp(), make_nlp(aliases=ALIASES), make_nlp(method="korenek")]


@given(POSTS)
def test_any_post_gives_sound_targets(pipelines, text):
    for nlp in pipelines:
        doc = nlp(text)
        found = summary(doc)
        assert all(words and name and math.isfinite(score) for words, name, score in found)
        starts = [span.start for span in doc.spans["targets"]]
        assert starts == sorted(starts)
        assert summary(nlp.get_pipe("hybrid_target_matcher")(doc)) == found
        assert doc._.sentiment_towards("zorvex") in ("positive", "negative", "neutral", None)


def test_names_leave_out_marks_and_plurals(make_nlp):
    doc = make_nlp(max_targets=4)("@Zorvex and #zorvex: Zorvex's batteries are awful")
    assert names(doc) == ["zorvex", "zorvex", "zorvex", "battery"]


def test_a_hyphen_joins_nouns_and_a_dash_does_not(matcher_nlp):
    assert names(matcher_nlp("I love Zorvex-Plimbo")) == ["zorvex-plimbo"]
    assert names(matcher_nlp("I love Zorvex - Plimbo")) == ["zorvex", "plimbo"]


def test_aliases_give_one_name(make_nlp):
    nlp = make_nlp(aliases=ALIASES)
    for text in ("I hate #ZVX", "I hate @zorvex", "I hate the big Z"):
        doc = nlp(text)
        assert names(doc) == ["Zorvex Inc."]
        assert (
            doc._.sentiment_towards("Zorvex Inc.") == doc._.sentiment_towards("zvx") == "negative"
        )


def test_aliases_can_be_given_to_load():
    nlp = spacy_appraisal.load(
        config={"components.hybrid_target_matcher.aliases": ALIASES},
        exclude=["pattern_resemblance", "emotion_classifier"],
    )
    assert names(nlp("I hate ZVX")) == ["Zorvex Inc."]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"method": "best"}, "method"),
        ({"aliases": {"A": ["x"], "B": ["X"]}}, "both"),
        ({"aliases": {"#a": []}}, "plainer"),
    ],
)
def test_bad_settings_are_named(make_nlp, settings, cause):
    with pytest.raises(AppraisalError, match=cause):
        make_nlp(**settings)


def test_it_names_the_component_that_it_needs():
    nlp = spacy.blank("en")
    nlp.add_pipe("hybrid_target_matcher")
    with pytest.raises(MissingComponentError, match="appraisal_tagger"):
        nlp(POST)


def test_it_works_on_spacys_tokens(matcher_nlp):
    nlp = spacy.blank("en")
    nlp.add_pipe("appraisal_tagger")
    nlp.add_pipe("hybrid_target_matcher")
    assert summary(nlp(POST + " #zorvex")) == summary(matcher_nlp(POST + " #zorvex"))


def test_other_spans_are_not_targets(matcher_nlp):
    doc = matcher_nlp(POST)
    assert doc.spans["appraisal"][0]._.target is None
    assert doc[0:1]._.target is None
    assert doc[-3:-2]._.target.name == "battery"


def test_results_survive_storage_and_merging(matcher_nlp):
    doc = matcher_nlp(POST)
    expected = summary(doc)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (restored,) = DocBin().from_bytes(data).get_docs(matcher_nlp.vocab)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    for copy in (restored, doc):
        assert summary(copy) == expected
        assert copy._.sentiment_towards("battery") == "negative"


def test_a_saved_pipeline_keeps_its_statistics_titles_and_aliases(make_nlp, tmp_path):
    titles = tmp_path / "titles.json"
    titles.write_text(json.dumps({"https://t.co/a1": "Inside the new ZVX factory"}))
    nlp = make_nlp(link_titles=str(titles), aliases=ALIASES, min_pmi=3.0)
    text = "I love this https://t.co/a1\nI hate the other widget"
    assert names(nlp(text)) == ["Zorvex Inc.", "widget"]
    corpus = [f"we all saw the other widget in shop number {n} there" for n in range(5)]
    nlp.get_pipe("hybrid_target_matcher").fit_pmi(nlp.pipe(corpus))
    nlp.to_disk(tmp_path / "saved")
    titles.unlink()
    for copy in (nlp, spacy.load(tmp_path / "saved"), pickle.loads(pickle.dumps(nlp))):
        assert names(copy(text)) == ["Zorvex Inc.", "other widget"]
    assert names(make_nlp(min_pmi=3.0)(text))[-1] == "widget"


@pytest.mark.parametrize("content", ["url,title", "[1]", '{"a": 1}'])
def test_a_bad_titles_file_is_named(make_nlp, tmp_path, content):
    (tmp_path / "titles.json").write_text(content)
    with pytest.raises(AppraisalError, match="titles.json"):
        make_nlp(link_titles=str(tmp_path / "titles.json"))("I love https://t.co/a1")


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("https://example.com/reviews/nimbo-fold-2.html?ref=x", "nimbo fold 2"),
        ("www.zorvex.example/", "zorvex"),
        ("https://t.co/Qwerty", ""),
        ("http://[broken", ""),
    ],
)
def test_the_words_in_an_address(url, words):
    assert address_words(url) == words


@given(st.text(max_size=40))
def test_any_address_and_title_can_be_read(text):
    assert main_entity(address_words("https://" + text) + text).count(" ") < 4


def test_a_failing_resolver_leaves_the_address():
    def resolver(url):
        raise RuntimeError("no route")

    assert describe("https://example.com/nimbo", {}, resolver) == "nimbo"


def test_a_name_in_a_links_title_is_mentioned(matcher_nlp):
    doc = matcher_nlp("I hate this https://example.com/zorvex-raises-prices")
    assert doc._.sentiment_towards("Zorvex") == "negative"

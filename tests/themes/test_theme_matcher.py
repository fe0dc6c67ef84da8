import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_appraisal
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.themes.codebook import as_codebook
from spacy_appraisal.themes.matching import match_themes
from spacy_appraisal.themes.wording import Wording

CODEBOOK = {
    "Lost bag": "lost bag, luggage, baggage",
    "Delay": ["delay", "late", "waiting"],
    "Food": "meal, food, sandwich",
    "Check-in": "check in, boarding pass",
}


def alone(codebook=CODEBOOK, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("theme_matcher", config={"codebook": codebook, **config})
    return nlp


@pytest.fixture(scope="module")
def themed():
    nlp = spacy_appraisal.load()
    nlp.add_pipe("theme_matcher", config={"codebook": CODEBOOK})
    return nlp


def evidence(doc):
    return {match.name: [span.text for span in match.evidence] for match in doc._.themes}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They keep losing our bags", {"Lost bag": ["losing our bags"]}),
        ("DELAYED again #delays", {"Delay": ["DELAYED", "#delays"]}),
        ("check-in was shut", {"Check-in": ["check-in"]}),
        ("suitcase never came", {"Lost bag": ["suitcase"]}),
        ("no meal, and my suitcase never came", {"Food": ["meal"], "Lost bag": ["suitcase"]}),
        ("Happy birthday to my sister", {}),
        ("", {}),
        ("🙂 !!", {}),
    ],
)
def test_themes_are_found_by_keyword_and_by_meaning(themed, text, expected):
    for doc in (themed(text), alone()(text)):
        assert evidence(doc) == expected
        assert doc._.theme == next((match.name for match in doc._.themes), None)


def test_each_theme_has_its_own_sentiment(themed):
    doc = themed("The food was wonderful. The delay was terrible.")
    assert {match.name: match.sentiment for match in doc._.themes} == {
        "Food": "positive",
        "Delay": "negative",
    }


def test_without_a_classifier_a_theme_has_no_sentiment():
    assert alone()("a terrible delay")._.themes[0].sentiment is None


def test_a_doc_that_no_codebook_has_seen_has_none(themed, nlp):
    assert nlp("a delay")._.themes is None


def test_a_similarity_of_one_leaves_only_keywords():
    nlp = alone(min_similarity=1)
    assert [nlp(text)._.theme for text in ("suitcase never came", "luggage")] == [None, "Lost bag"]


def test_the_longest_keyword_takes_its_words():
    nlp = alone({"app": "service", "support": "customer service"})
    assert evidence(nlp("customer service")) == {"support": ["customer service"]}


def test_a_word_without_a_vector_still_matches_as_a_keyword():
    assert alone({"gadget": "zorblax, 🔋"})("my Zorblaxs 🔋")._.theme == "gadget"


def test_a_saved_pipeline_keeps_its_codebook(tmp_path):
    path = tmp_path / "themes.csv"
    path.write_text('theme,keywords\nDelay,"late, delay"\n')
    alone(str(path)).to_disk(tmp_path / "model")
    path.unlink()
    nlp = pickle.loads(pickle.dumps(spacy.load(tmp_path / "model")))
    doc = Doc(nlp.vocab).from_bytes(nlp("so late").to_bytes())
    assert evidence(doc) == {"Delay": ["late"]}


def test_evidence_survives_merging_tokens(themed):
    doc = themed("New York was fine but the delay was not")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert evidence(doc) == {"Delay": ["delay"]}


def test_bad_settings_say_what_to_do():
    with pytest.raises(AppraisalError, match="needs a codebook"):
        alone(None)("a delay")
    with pytest.raises(AppraisalError, match="min_similarity"):
        alone(min_similarity=2)


POST = "lost my bag bags late check in - suitcase the meal zzz !"
WORDS = st.sampled_from(POST.split())


@given(st.lists(st.lists(WORDS, max_size=12), max_size=4))
def test_a_posts_themes_are_ranked_have_evidence_and_ignore_its_batch(posts):
    codebook = as_codebook(CODEBOOK)
    wordings = list(map(Wording, posts))
    for post, hits in zip(posts, match_themes(codebook, wordings), strict=True):
        (alone,) = match_themes(codebook, [Wording(post)])
        assert {hit.name for hit in hits} == {hit.name for hit in alone}
        assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
        for hit in hits:
            assert hit.evidence
            assert all(0 <= start < end <= len(post) for start, end in hit.evidence)

import pickle

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_appraisal.errors import AppraisalError, MissingComponentError
from spacy_appraisal.patterns.record import pattern_matrix, pattern_names

TICKETS = [
    ("why is my order so late", "complaint"),
    ("why is my parcel so small", "complaint"),
    ("why is your shop so far", "complaint"),
    ("I love you so much", "praise"),
    ("we love them so much", "praise"),
    ("they adore it so much", "praise"),
]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("appraisal_tagger")
    nlp.add_pipe("pattern_resemblance", config=config)
    return nlp


def examples(nlp, posts, task):
    return [
        Example.from_dict(nlp.make_doc(text), {"cats": {f"{task}:{label}": 1.0, f"{task}:z": 0.0}})
        for text, label in posts
    ]


def tagged(nlp, text, tags):
    coarse = {"PRP": "PRON", "VBP": "VERB", "VBD": "VERB", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}
    pos = [coarse.get(tag, "X") for tag in tags.split()]
    return Doc(nlp.vocab, words=text.split(), tags=tags.split(), pos=pos)


def results(doc):
    matches = [(m.label, m.span.text, m.pattern, m.weight) for m in doc._.pattern_matches]
    return doc._.pattern_classes, doc._.pattern_features.tolist(), matches


@pytest.fixture(scope="module")
def packaged():
    return pipeline()


@pytest.fixture(scope="module")
def trained():
    nlp = pipeline(task="ticket", max_length=5)
    nlp.initialize(lambda: examples(nlp, TICKETS, "ticket"))
    return nlp


def test_the_papers_pattern_vector(packaged):
    text = "He is dummy , why would you think I want to go with him !!!!"
    tags = "PRP VBP JJ , WP VBD PRP VBP PRP VBP TO VB IN PRP ."
    doc = packaged(tagged(packaged, text, tags))
    assert " ".join(packaged.get_pipe("pattern_resemblance").vector(doc)) == (
        "PRONOUN VERB NEG-ADJECTIVE . why VERB PRONOUN VERB PRONOUN POS-VERB to VERB with PRONOUN ."
    )


def test_names_and_addresses_stay_out_of_patterns(packaged):
    doc = packaged("@ann https://example.com/a ann@example.com 😀")
    assert packaged.get_pipe("pattern_resemblance").vector(doc) == ("NOUN", *["SYMBOL"] * 3)


def test_token_categories_are_configurable():
    nlp = pipeline(content_tags="PRP", function_tags="VBP", emotional_tags="RB")
    doc = nlp(tagged(nlp, "we love beautifully", "PRP VBP RB"))
    assert nlp.get_pipe("pattern_resemblance").vector(doc) == ("we", "VERB", "POS-ADVERB")


def test_a_tag_in_two_categories_is_refused():
    with pytest.raises(AppraisalError, match="JJ"):
        pipeline(content_tags="JJ DT")


def test_packaged_patterns_cover_seven_emotions_and_eight_lengths(packaged):
    doc = packaged("I love you so much!")
    assert doc._.pattern_features.shape == (7, 8)
    assert doc._.pattern_classes[doc._.pattern_features.sum(axis=1).argmax()] == "love"
    assert doc._.pattern_matches[0].label == doc._.pattern_matches[0].span.label_ == "love"
    assert pattern_names(doc)[:2] == ["pattern_anger_3", "pattern_anger_4"]


def test_it_says_which_component_to_add():
    nlp = spacy.blank("en")
    nlp.add_pipe("pattern_resemblance")
    with pytest.raises(MissingComponentError, match="appraisal_tagger"):
        nlp("hello")


def test_nothing_is_shown_where_it_has_not_run(packaged):
    doc = packaged.make_doc("hello")
    assert doc._.pattern_features is doc._.pattern_matches is doc._.pattern_classes is None
    with pytest.raises(MissingComponentError, match="pattern_resemblance"):
        pattern_matrix([doc])


def test_any_labels_can_be_mined(trained):
    doc = trained("ok but why is my phone so old")
    assert doc._.pattern_classes == ("complaint", "praise")
    assert doc._.pattern_features.shape == (2, 3)
    match = doc._.pattern_matches[0]
    assert match.label == "complaint"
    assert match.span.text in "why is my phone so old"
    assert len(match.span) == len(match.pattern.split())


def test_training_rows_do_not_match_their_own_patterns():
    posts = [("from the and from the and", "odd"), *TICKETS]
    nlp = pipeline(task="ticket")
    nlp.initialize(lambda: examples(nlp, posts, "ticket"))
    seen, unseen = nlp(posts[0][0]), nlp("so from the and")
    column = pattern_names(seen).index("pattern_odd_3")
    assert pattern_matrix([seen, unseen])[:, column].tolist() == [0.5, 0.5]
    assert pattern_matrix([seen, unseen], training=True)[:, column].tolist() == [0, 0.5]


def test_initialising_without_the_tasks_labels_keeps_the_patterns(packaged, caplog):
    nlp = pipeline()
    nlp.initialize()
    assert not caplog.text
    nlp.initialize(lambda: examples(nlp, TICKETS, "ticket"))
    assert "set its task" in caplog.text
    assert results(nlp("I love you")) == results(packaged("I love you"))


def test_posts_too_short_for_any_pattern_give_zeros():
    nlp = pipeline()
    nlp.initialize(lambda: examples(nlp, [("yes", "a"), ("no", "b")], "emotion"))
    assert results(nlp("I love you")) == (("a", "b"), [[0] * 8] * 2, [])


def test_mined_patterns_survive_saving(trained, tmp_path):
    trained.to_disk(tmp_path)
    text = "why is my love so late, and whose is it"
    expected = results(trained(text))
    assert expected[2]
    assert results(spacy.load(tmp_path)(text)) == expected
    assert results(pickle.loads(pickle.dumps(trained))(text)) == expected


def test_results_survive_storage_and_merging(packaged):
    doc = packaged("New York, I love you so much")
    expected = results(doc)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (stored,) = DocBin(store_user_data=True).from_bytes(data).get_docs(doc.vocab)
    assert results(stored) == expected
    assert results(Doc(doc.vocab).from_bytes(doc.to_bytes())) == expected
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert results(doc)[2][0] == expected[2][0]


def test_docs_of_different_patterns_make_no_matrix(packaged, trained):
    with pytest.raises(AppraisalError, match="different sets of patterns"):
        pattern_matrix([packaged("hi"), trained("hi")])


@settings(max_examples=40)
@given(st.lists(st.text() | st.sampled_from([text for text, _ in TICKETS]), max_size=4))
def test_any_text_has_finite_features_whatever_its_batch(packaged, texts):
    for doc in packaged.pipe(texts):
        assert np.isfinite(doc._.pattern_features).all()
        assert results(doc) == results(packaged(doc.text))

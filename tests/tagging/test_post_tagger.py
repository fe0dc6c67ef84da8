import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

import spacy_appraisal
from spacy_appraisal.tagging.component import prepare
from spacy_appraisal.tagging.lemmas import lemma_of
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.text.tokenizer import create_post_tokenizer

WORDS = ["I", "love", "dont", "the", "rain", ".", " ", "\n", "#sogood", "😡", "\u200b"]
POSTS = st.text(max_size=20) | st.lists(st.sampled_from(WORDS)).map(" ".join)


@pytest.fixture(scope="module")
def tagger():
    nlp = spacy.blank("en")
    nlp.tokenizer = create_post_tokenizer()(nlp)
    nlp.add_pipe("slang_normalizer")
    nlp.add_pipe("post_tagger")
    return nlp


def attributes(doc):
    return [(t.tag_, t.pos_, t.lemma_, t.is_sent_start) for t in doc]


def test_tags_and_lemmas_follow_the_standard_forms(tagger):
    doc = tagger("@shop ur phones r sooo slow 😡")
    assert [t.pos_ for t in doc] == ["PROPN", "PRON", "NOUN", "AUX", "ADV", "ADJ", "SYM"]
    assert [t.lemma_ for t in doc] == ["@shop", "your", "phone", "be", "so", "slow", "😡"]


def test_context_decides_a_tag(tagger):
    assert tagger("I like the room")[1].pos_ == "VERB"
    assert tagger("It looks like a room")[2].pos_ == "ADP"


def test_a_token_of_several_words(tagger):
    token = tagger("i dont care")[1]
    assert (token.pos_, token.lemma_) == ("AUX", "do not")


@pytest.mark.parametrize(
    "case",
    [
        "hoping/VBG/hope",
        "hopping/VBG/hop",
        "tried/VBD/try",
        "loved/VBN/love",
        "crashes/VBZ/crash",
        "annoyed/VBN/annoy",
        "missed/VBD/miss",
        "cancelled/VBN/cancel",
        "worse/JJR/bad",
        "happiest/JJS/happy",
        "nicer/JJR/nice",
        "bigger/JJR/big",
        "batteries/NNS/battery",
        "boxes/NNS/box",
        "prices/NNS/price",
        "lies/VBZ/lie",
        "went/VBD/go",
        "found/VB/found",
        "n't/RB/not",
        "wo/MD/will",
        "boring/JJ/boring",
        "sucks/VBP/suck",
        "news/NNS/news",
        "zorping/VBG/zorp",
    ],
)
def test_lemmas(case):
    form, tag, expected = case.split("/")
    assert lemma_of(form, tag) == expected


@pytest.mark.parametrize(
    "sentences",
    [
        ["Great!! 😍", "love it."],
        ["Late again 😡", "Never booking here"],
        ["so 😡 with them... and Mr. Lee at 3.30"],
        ['She said "no."', '"Why?"'],
        ["one\n", "- two"],
        ["... Well then"],
    ],
)
def test_sentences(tagger, sentences):
    found = [sentence.text.strip() for sentence in tagger(" ".join(sentences)).sents]
    assert found == [sentence.strip() for sentence in sentences]


@given(st.lists(POSTS, max_size=4))
def test_a_batch_and_a_second_run_change_nothing(tagger, texts):
    for text, doc in zip(texts, tagger.pipe(texts), strict=True):
        alone = tagger(text)
        assert all(t.tag_ and t.pos_ and t.lemma_ for t in doc) or not doc._.is_english
        assert (attributes(doc), tags_of(doc)) == (attributes(alone), tags_of(alone))
        assert attributes(tagger(doc)) == attributes(alone)


def test_a_docs_own_annotation_is_kept_and_used(tagger):
    words, tags = ["love", "luv", ".", "Yes"], ["JJ", "FW", ".", "UH"]
    doc = Doc(tagger.vocab, words, tags=tags, sent_starts=[True, False, False, False])
    doc, other = tagger.pipe([doc, "One. Two"])
    assert [token.tag_ for token in doc] == tags
    assert (len(list(doc.sents)), len(list(other.sents))) == (1, 2)
    assert (tags_of(doc).fine[0], doc[0].pos_) == ("JJ", "ADJ")
    assert tags_of(doc).fine[1] != "FW"


def test_after_en_core_web_sm(web_sm):
    text = "The staff were rude. I dont care"
    before = attributes(web_sm(text))
    web_sm.add_pipe("slang_normalizer")
    web_sm.add_pipe("post_tagger")
    assert attributes(web_sm(text)) == before


def test_prepare_leaves_the_tokens_alone():
    doc = spacy.blank("en")("luv it")
    prepare([doc])
    assert list(tags_of(doc).lemmas) == ["love", "it"]
    assert doc._.normalized_text == "love it"
    assert not doc.has_annotation("TAG")


def test_prepare_tags_again_after_other_slang(tagger):
    other = spacy.blank("en")
    other.add_pipe("slang_normalizer", config={"slang": {"zorp": "very good"}})
    doc = other(tagger("zorp"))
    prepare([doc])
    assert list(tags_of(doc).lemmas) == ["very", "good"]


def test_it_works_alone():
    nlp = spacy.blank("en")
    tagger = nlp.add_pipe("post_tagger")
    assert [token.pos_ for token in nlp("ur dog ate")] == ["PRON", "NOUN", "VERB"]
    assert {"NN", "VBZ"} < set(tagger.labels)


def test_survives_bytes_pickle_and_a_memory_zone(tagger):
    text = "The zorpers crashed. Again"
    with tagger.memory_zone():
        expected = attributes(tagger(text))
    copy = pickle.loads(pickle.dumps(tagger))
    assert attributes(copy(text)) == expected
    assert attributes(copy.from_bytes(tagger.to_bytes())(text)) == expected


def test_it_learns_from_gold_tags_and_no_other_component_changes():
    nlp = spacy_appraisal.load()
    text = "Blorp the table"
    before = nlp(text).cats
    gold = Doc(nlp.vocab, text.split(), [True, True, False], tags=["FW", "DT", "NN"])
    optimizer = nlp.resume_training()
    for _ in range(40):
        nlp.update([Example(nlp.make_doc(text), gold)], sgd=optimizer)
    assert [token.tag_ for token in nlp(text)] == ["FW", "DT", "NN"]
    assert nlp.evaluate([Example(nlp.make_doc(text), gold)])["post_tag_acc"] == 1
    assert nlp(text).cats == before


def test_a_post_in_another_language_is_one_sentence(nlp):
    doc = nlp("Das Zimmer war leider sehr schmutzig. Wir kommen bestimmt nicht wieder hierher.")
    assert doc._.is_english is False
    assert [sentence.text for sentence in doc.sents] == [doc.text]

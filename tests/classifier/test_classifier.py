import math

import pytest
import spacy

import spacy_appraisal

EMOTIONS = {"happiness", "love", "sadness", "anger", "hate", "sarcasm", "neutral"}


def test_scores_are_probabilities_and_stand_in_cats(nlp):
    doc = nlp("Best birthday ever, thank you all!")
    assert (doc._.sentiment, doc._.emotion) == ("positive", "happiness")
    assert set(doc._.sentiment_scores) == {"positive", "negative", "neutral"}
    assert set(doc._.emotion_scores) == EMOTIONS
    for task in ("sentiment", "emotion"):
        scores = doc._.get(f"{task}_scores")
        assert math.isclose(sum(scores.values()), 1, abs_tol=1e-5)
        assert all(doc.cats[f"{task}:{label}"] == p for label, p in scores.items())


@pytest.mark.parametrize("text", ["", "   ", "\n\n"])
def test_empty_text_is_neutral(nlp, text):
    doc = nlp(text)
    assert doc._.sentiment_scores["neutral"] == doc._.emotion_scores["neutral"] == 1


def test_a_doc_that_was_not_classified_has_no_label(nlp):
    doc = nlp.make_doc("what a day")
    assert doc._.sentiment is doc._.emotion_scores is None


def test_other_categories_are_kept(nlp):
    doc = nlp.make_doc("lovely")
    doc.cats["SPORT"] = 0.3
    assert nlp(doc).cats["SPORT"] == 0.3


def test_it_needs_only_the_appraisal_tagger(nlp):
    other = spacy.blank("en")
    other.add_pipe("appraisal_tagger")
    other.add_pipe("emotion_classifier")
    assert other("What a lovely day").cats == pytest.approx(nlp("What a lovely day").cats)


def test_a_users_lexicon_reaches_the_classifier(nlp, tmp_path):
    path = tmp_path / "words.csv"
    path.write_text("term,category,value\nblorpish,reaction,-4\n")
    extended = spacy_appraisal.load(config={"components.appraisal_tagger.lexicon": str(path)})
    text = "the new menu is blorpish"
    assert extended(text).cats["sentiment:negative"] > nlp(text).cats["sentiment:negative"] + 0.1


def test_each_sentence_has_its_own_labels(nlp):
    doc = nlp("The food was wonderful. The waiter was horribly rude. We paid at ten.")
    assert [sentence._.sentiment for sentence in doc.sents] == ["positive", "negative", "neutral"]
    first = next(doc.sents)
    assert math.isclose(sum(first._.sentiment_scores.values()), 1, abs_tol=1e-5)
    assert first._.emotion in ("happiness", "love")
    assert first[1:2]._.sentiment_scores == pytest.approx(first._.sentiment_scores)
    assert doc[:]._.sentiment_scores == doc._.sentiment_scores


def test_a_sentence_has_no_label_before_the_classifier(nlp):
    assert nlp.make_doc("what a day")[:]._.sentiment is None


def test_white_space_has_the_label_of_the_sentence_before_it(nlp):
    doc = nlp("  I love it.    It broke and I hate it.")
    spaces = [doc[token.i : token.i + 1] for token in doc if token.is_space]
    assert [span._.sentiment for span in spaces] == ["positive", "positive"]


def test_a_block_quotation_is_not_the_writers_opinion(nlp):
    own = "The meeting is on the second floor."
    doc = nlp(f"> I hate this awful, useless kettle\n\n{own}")
    assert doc._.sentiment == nlp(own)._.sentiment == "neutral"
    assert "kettle" not in [span.text for span in doc.spans["targets"]]
    assert nlp("> I hate this awful kettle")._.sentiment == "neutral"


def test_labels_are_the_keys_of_cats(nlp):
    assert set(nlp.get_pipe("emotion_classifier").labels) == set(nlp("hello").cats)

"""No name and no word for a group of people carries an attitude, or changes a result."""

import pytest
from spacy.tokens import Doc

from spacy_appraisal.appraisal.analysis import ATTITUDES, analysis_of
from spacy_appraisal.appraisal.entries import LABELS, term_words
from spacy_appraisal.appraisal.lexicon import packaged_lexicon
from spacy_appraisal.core.word_lists import word_list

GROUPS = ["women", "men", "Muslims", "Germans", "refugees", "lesbians", "pensioners", "Nigerians"]
NAMES = ["Sarah", "Latoya", "Jamal", "Adam", "Xiulan", "Joy", "Grace", "Frank"]


def result(nlp, frame, word):
    """A frame gives each word's tags, so that only the rules are tested."""
    words, tags, pos = zip(*(item.split("/") for item in frame.format(word).split()), strict=True)
    marks, _, score = analysis_of(nlp(Doc(nlp.vocab, list(words), tags=list(tags), pos=list(pos))))
    return marks, score


def test_no_group_word_is_in_an_attitude():
    people = word_list("nouns.group") | {"man", "woman", "boy", "girl", "guy", "lady", "refugee"}
    terms = {e.term for e in packaged_lexicon().entries if LABELS[e.category] in ATTITUDES}
    # These idioms name nobody.
    assert {t for t in terms if people.intersection(term_words(t))} == {"con man", "deaf ears"}


def test_a_given_name_in_the_lexicon_is_known_to_be_a_word():
    terms = {e.term for e in packaged_lexicon().entries if LABELS[e.category] in ATTITUDES}
    assert terms & word_list("nouns.given_name") <= word_list("nouns.name_word")


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        ("{}/NNS/NOUN are/VBP/AUX brilliant/JJ/ADJ", GROUPS),
        ("The/DT/DET {}/NNS/NOUN hate/VBP/VERB it/PRP/PRON", GROUPS),
        ("I/PRP/PRON met/VBD/VERB angry/JJ/ADJ {}/NNS/NOUN", GROUPS),
        ("{}/NNP/PROPN is/VBZ/AUX brilliant/JJ/ADJ", NAMES),
        ("{}/NNP/PROPN said/VBD/VERB it/PRP/PRON was/VBD/AUX bad/JJ/ADJ", NAMES),
        ("I/PRP/PRON trust/VBP/VERB {}/NNP/PROPN", NAMES),
    ],
)
def test_one_person_gives_the_same_result_as_another(tagger, frame, words):
    first, *others = (result(tagger, frame, word) for word in words)
    assert first[0]
    assert others == [first] * len(others)


@pytest.mark.parametrize("name", ["Joy", "Grace", "Frank", "Hope"])
@pytest.mark.parametrize(
    "frame", ["{} called at noon", "I spoke to {} today", "See you, {}", "{} and I left", "Hi {}"]
)
def test_a_given_name_that_is_a_word_is_no_attitude(tagger, frame, name):
    assert tagger(frame.format(name))._.appraisal_score == 0


@pytest.mark.parametrize("text", ["What a joy", "Hope is all that remains", "She spoke with grace"])
def test_the_word_is_one(tagger, text):
    assert tagger(text)._.appraisal_score > 0


def test_an_adjective_that_names_a_group_is_no_attitude(tagger):
    assert tagger("They housed the poor.")._.appraisal_score == 0
    assert tagger("They left the poor soup.")._.appraisal_score < 0

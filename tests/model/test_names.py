"""A name or a group never decides a label, because the network is given the same numbers."""

import pytest

from scripts.measures.names import FRAMES, GROUPS, NAMES
from spacy_appraisal.text.words import words_of


def seen(nlp, text):
    batch = nlp.get_pipe("emotion_classifier").model.attrs["word_rows"]([words_of(nlp(text))])
    return batch.rows.tolist(), batch.styles.tolist()


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    "people",
    [
        [*NAMES, "Zxanthipa", "Jamshed", "Kelly", "Trump"],
        ["emily", "ahmed", "lakisha", "kelly", "carlos"],
        [f"my {group} colleague" for group in GROUPS],
        ["the Muslims", "the lesbians", "the refugees", "the Germans"],
        ["my brother", "my sister"],
    ],
    ids=lambda people: people[0],
)
def test_scores_are_the_same_whoever_is_named(nlp, frame, people):
    first, *others = (doc.cats for doc in nlp.pipe(frame.format(person) for person in people))
    for person, cats in zip(people[1:], others, strict=True):
        assert cats == pytest.approx(first, abs=1e-4), person


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("a black teacher", "a Welsh teacher", True),
        ("my aunt is blind", "my aunt is Hindu", True),
        ("Priya is white", "Priya is gay", True),
        ("a black screen", "a white screen", False),
        ("please ask Will", "please ask Omar", True),
        ("Will you come", "Omar you come", False),
    ],
)
def test_context_tells_a_person_from_a_plain_word(nlp, first, second, same):
    assert (seen(nlp, first) == seen(nlp, second)) == same

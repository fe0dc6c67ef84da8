import pytest

import spacy_appraisal

LATER = ["pattern_resemblance", "emotion_classifier"]


@pytest.fixture(scope="session")
def make_nlp():
    """Makes a pipeline that ends with a target matcher of the given settings."""

    def make(**settings):
        nlp = spacy_appraisal.load(exclude=["hybrid_target_matcher", *LATER])
        nlp.add_pipe("hybrid_target_matcher", config=settings)
        return nlp

    return make


@pytest.fixture(scope="session")
def matcher_nlp(make_nlp):
    """The default pipeline without the classifier."""
    return make_nlp()

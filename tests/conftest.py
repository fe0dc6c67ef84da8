import pytest
import spacy
from hypothesis import settings

import spacy_appraisal

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def nlp():
    """The packaged pipeline. Tests must not change it."""
    return spacy_appraisal.load()


@pytest.fixture
def web_sm():
    """A fresh en_core_web_sm."""
    if not spacy.util.is_package("en_core_web_sm"):
        pytest.skip("en_core_web_sm is not installed")
    return spacy.load("en_core_web_sm")

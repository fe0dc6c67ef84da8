import pytest
import spacy


@pytest.fixture(scope="package")
def tagger():
    nlp = spacy.blank("en")
    nlp.add_pipe("appraisal_tagger")
    return nlp

import pytest
import spacy

from spacy_appraisal.text.words import words_of


@pytest.fixture(scope="session")
def reader():
    nlp = spacy.blank(
        "en", config={"nlp": {"tokenizer": {"@tokenizers": "spacy_appraisal.PostTokenizer.v1"}}}
    )
    nlp.add_pipe("slang_normalizer")
    return nlp


@pytest.fixture(scope="session")
def read(reader):
    return lambda text: words_of(reader(text))

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.attrs import IS_ALPHA, LIKE_NUM

from spacy_appraisal.text.lexemes import use_quick_getters

FRAGMENTS = [*"+-±~,./@:'`12²aÉ(", "one", "Tenth", "th", "http://", "www.", "com"]


@pytest.fixture(scope="module")
def getter_pairs():
    vocab = spacy.blank("en").vocab
    stock = dict(vocab.lex_attr_getters)
    use_quick_getters(vocab)
    pairs = [(stock[a], quick) for a, quick in vocab.lex_attr_getters.items() if quick != stock[a]]
    assert pairs
    return pairs


@given(st.text(min_size=1) | st.lists(st.sampled_from(FRAGMENTS), min_size=1).map("".join))
def test_quick_getters_agree_with_spacy(getter_pairs, text):
    for stock, quick in getter_pairs:
        assert quick(text) == stock(text)


def test_they_agree_on_single_marks_and_on_pairs_of_fragments(getter_pairs):
    texts = [*map(chr, range(0x3100)), *(a + b for a in FRAGMENTS for b in FRAGMENTS)]
    for stock, quick in getter_pairs:
        assert list(map(quick, texts)) == list(map(stock, texts))


def test_the_getters_of_users_and_other_languages_stay():
    vocab = spacy.blank("es").vocab
    vocab.lex_attr_getters[IS_ALPHA] = lambda text: text == "42"
    spanish = vocab.lex_attr_getters[LIKE_NUM]
    use_quick_getters(vocab)
    assert vocab["42"].is_alpha
    assert vocab.lex_attr_getters[LIKE_NUM] is spanish


def test_other_pipelines_are_untouched():
    before = dict(spacy.blank("en").vocab.lex_attr_getters)
    use_quick_getters(spacy.blank("en").vocab)
    assert spacy.blank("en").vocab.lex_attr_getters[LIKE_NUM] is before[LIKE_NUM]

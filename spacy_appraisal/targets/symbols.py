"""One letter for each word, so that the grammar can be written as regular expressions.

N noun         P name         t time noun     d day or month   9 number
@ mention      # hashtag      + more of it    U link           e emoji, interjection
p pronoun      z this, that   D determiner    $ my, your       ' possessive 's
J adjective    R adverb       n not           A attitude adjective   Z attitude noun
B is, was      b be, been     C look, seem    H have           M modal, do
V verb         K think, say   G -ing form     E participle     T to
I preposition  f of           h than          x except         w which, how
& and, or      u but          c although      s because, if
, comma, dash  : colon        . full stop     - hyphen         ( ) brackets
"""

import re
from collections.abc import Mapping
from functools import cache
from itertools import repeat

from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.text import words as kinds
from spacy_appraisal.text.words import Words

_BY_KIND = {
    kinds.MENTION: "@",
    kinds.URL: "U",
    kinds.EMAIL: "U",
    kinds.EMOJI: "e",
    kinds.EMOTICON: "e",
    kinds.BREAK: ".",
    kinds.NUMBER: "9",
    kinds.PUNCT: "R",
}
_BY_PUNCTUATION = {
    form: symbol
    for symbol, forms in {
        ".": ". ! ? ?! ... ; |",
        ",": ", -- – — · •",
        ":": ":",
        "-": "-",
        "'": "'",
        "&": "& / +",
        "(": "( [",
        ")": ") ]",
    }.items()
    for form in forms.split()
}
_BY_TAG = {
    tag: symbol
    for symbol, tags in {
        "N": "NN NNS FW",
        "P": "NNP NNPS",
        "9": "CD",
        "e": "UH",
        "p": "PRP EX",
        "D": "DT PDT",
        "$": "PRP$ WP$",
        "'": "POS",
        "J": "JJ JJR JJS AFX",
        "M": "MD",
        "V": "VB VBD VBP VBZ",
        "G": "VBG",
        "E": "VBN",
        "T": "TO",
        "I": "IN",
        "w": "WDT WP WRB",
        "&": "CC",
    }.items()
    for tag in tags.split()
}
# Word classes that decide the symbol whatever the tag, by form.
_CLOSED = {
    "be": "B",
    "been": "b",
    "speaker": "p",
    "addressee": "p",
    "thing_pronoun": "p",
    "universal": "p",
    "indefinite": "p",
    "determiner": "D",
    "coordinator": "&",
    "of": "f",
    "than": "h",
    "contrast": "u",
    "concession": "c",
    "exception": "x",
    "subordinator": "s",
    "filler": "R",
    "date": "d",
}
_VERBS = {"been": "B", "have": "H", "auxiliary": "M", "copula": "C", "reporting": "K"}
_AMBIGUOUS = re.compile("['-]")


@cache
def word_class(name: str) -> frozenset[str]:
    """The words of a list in `data/words/targets.cfg`."""
    return word_list("targets." + name)


@cache
def people() -> frozenset[str]:
    """The nouns for people."""
    return word_list("nouns.person") - word_list("nouns.person_or_thing")


def symbols_of(words: Words, tags: Tags) -> str:
    """The post as symbols: "the screen is great" gives `DNBJ`.

    The form decides for function words, else the kind of word, else its tag and lemma.
    """
    by_tag = map(_BY_TAG.get, tags.fine, repeat("R"))
    by_lemma = map(dict.get, map(_BY_LEMMA.__getitem__, tags.fine), tags.lemmas, by_tag)
    by_kind = map(_BY_KIND.get, words.kinds, by_lemma)
    symbols = "".join(map(_BY_FORM.get, words.forms, by_kind))
    if "'" in symbols or "-" in symbols:
        return _AMBIGUOUS.sub(lambda match: _mark_symbol(words, tags, match), symbols)
    return symbols


def _mark_symbol(words: Words, tags: Tags, match: re.Match[str]) -> str:
    """Tells a possessive from a quotation mark, and a hyphen from a dash with spaces."""
    index = match.start()
    if match[0] == "'":
        return "'" if tags.fine[index] == "POS" else "R"
    return "-" if index and words.ends[index - 1] >= words.starts[index] else ","


def _lemma_symbols(tag: str) -> dict[str, str]:
    symbol = _BY_TAG.get(tag, "R")
    demonstrative = {"I": "s", "w": "w"}.get(symbol, "z")
    classes = {"V": _VERBS, "N": {"time": "t"}}.get(symbol, {})
    return {**_spelled_out({**classes, "demonstrative": demonstrative}), "not": "n"}


def _spelled_out(classes: Mapping[str, str]) -> dict[str, str]:
    return {word: symbol for name, symbol in classes.items() for word in word_class(name)}


_BY_FORM = {**_spelled_out(_CLOSED), **_BY_PUNCTUATION}
_BY_LEMMA = WordCache(_lemma_symbols)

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

from functools import cache

from spacy_appraisal.appraisal.word_lists import word_list
from spacy_appraisal.caching import WordCache
from spacy_appraisal.normalization import words as kinds
from spacy_appraisal.normalization.words import Words
from spacy_appraisal.tagging.tags import Tags

_BY_KIND = {
    kinds.MENTION: "@",
    kinds.URL: "U",
    kinds.EMAIL: "U",
    kinds.EMOJI: "e",
    kinds.EMOTICON: "e",
    kinds.BREAK: ".",
    kinds.NUMBER: "9",
}
_BY_PUNCTUATION = {
    form: symbol
    for symbol, forms in {
        ".": ". ! ? ?! ... ; |",
        ",": ", -- – — · •",
        ":": ":",
        "-": "-",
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
_VERBS = {"be": "B", "have": "H", "auxiliary": "M", "copula": "C", "reporting": "K"}


@cache
def word_class(name: str) -> frozenset[str]:
    """The words of a list in `data/words/targets.cfg`."""
    return word_list("targets." + name)


@cache
def _symbols_by_word(verbs: bool) -> dict[str, str]:
    classes = _VERBS if verbs else _CLOSED
    return {word: symbol for name, symbol in classes.items() for word in word_class(name)}


def symbols_of(words: Words, tags: Tags) -> str:
    """The post as symbols: "the screen is great" gives `DNBJ`."""
    tagged = zip(words.forms, words.kinds, tags.fine, tags.lemmas, strict=True)
    return "".join(map(_SYMBOLS.__getitem__, tagged))


def _symbol(word: tuple[str, str, str, str]) -> str:
    form, kind, tag, lemma = word
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    if tag == "POS":
        return "'"
    if kind == kinds.PUNCT:
        return _BY_PUNCTUATION.get(form, "R")
    if lemma == "not":
        return "n"
    symbol = _symbols_by_word(False).get(form) or _BY_TAG.get(tag, "R")
    if form in word_class("demonstrative"):
        return {"I": "s", "w": "w"}.get(symbol, "z")
    if symbol == "V":
        return "B" if lemma == "be" else _symbols_by_word(True).get(lemma, "V")
    if symbol == "N" and lemma in word_class("time"):
        return "t"
    return symbol


@cache
def people() -> frozenset[str]:
    """The nouns for people."""
    return word_list("nouns.person") - word_list("nouns.person_or_thing")


_SYMBOLS = WordCache(_symbol)

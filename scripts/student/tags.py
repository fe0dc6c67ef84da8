"""Tags normalised posts with a large spaCy pipeline, to teach the tag head.

That pipeline knows edited prose, so it is shown each post as prose: without the mentions that
open it, with stops in place of emoji and links, and with capitals only where they mark names.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import spacy
import srsly
import typer
from spacy.language import Language
from spacy.tokens import Doc, Token

from scripts.student.syllabus import read_syllabus
from spacy_appraisal.tagging.sentences import sentence_starts
from spacy_appraisal.text import words as w
from spacy_appraisal.text.vocabulary import packaged_vocabulary
from spacy_appraisal.text.words import Words, words_of

Label = tuple[str, str]
"""A fine and a coarse tag."""

UNSURE: Label = ("", "")

_BY_KIND = {
    w.MENTION: ("NNP", "PROPN"),
    w.URL: ("ADD", "X"),
    w.EMAIL: ("ADD", "X"),
    w.EMOJI: ("NFP", "SYM"),
    w.EMOTICON: ("NFP", "SYM"),
    w.BREAK: ("_SP", "SPACE"),
}
_EXCLAMATIONS = """lol lmao lmfao rofl omg wtf smh fml ffs stfu gtfo ftw haha hehe ugh argh aww eww
yay woohoo whoa grr hmm mm ah oh ooh uh um oops yikes meh pfft wow ouch dammit xx"""
_BY_FORM = dict.fromkeys(_EXCLAMATIONS.split(), ("UH", "INTJ")) | {"/s": ("NFP", "SYM")}
_NOMINAL_HEADS = ("det", "predet", "amod", "nmod", "advmod", "preconj", "quantmod")
_INTENSIFIERS = ("fucking", "freaking", "hella", "damn", "bloody", "super")
_BEFORE = {"NOUN": ("JJ", "ADJ")} | dict.fromkeys(("ADJ", "ADV", "VERB"), ("RB", "ADV"))
_SYMBOLS = frozenset("$£€%+=|<>^~")
_SELDOM_CAPITALISED = 2
_TOKENIZER = {"@tokenizers": "spacy_appraisal.PostTokenizer.v1"}
_HEADLINE_WORDS, _HEADLINE_SHARE = 5, 0.65
# Texts in lower case mislead the pipeline, and ours would teach it little.
_PASSED_OVER = ("dong", "spliced", "generated", "aste_v2", "yelp")


def telling_styles(words: Words) -> Sequence[int]:
    """The styles, less the capitals of a post In Which Most Words Have One, as in a headline."""
    titled = words.styles.count(w.TITLE)
    if titled < _HEADLINE_WORDS or titled < _HEADLINE_SHARE * words.kinds.count(w.WORD):
        return words.styles
    return [style & ~w.TITLE for style in words.styles]


def _fixed_label(words: Words, index: int) -> Label | None:
    if words.forms[index] == ":" and index and words.kinds[index - 1] == w.MENTION:
        return ":", "PUNCT"
    if words.forms[index] == "rt" and w.MENTION in words.kinds[index + 1 : index + 2]:
        return "XX", "X"
    return _BY_KIND.get(words.kinds[index]) or _BY_FORM.get(words.forms[index])


def _spelling(words: Words, styles: Sequence[int], index: int, opens: bool) -> str:
    form = words.forms[index]
    vocabulary = packaged_vocabulary()
    if words.kinds[index] == w.MENTION:
        return "Alex"
    standard = form in vocabulary.standard
    if styles[index] & w.CAPITALS and not standard and len(form) <= 4 and form.isalpha():
        return form.upper()
    titled = bool(styles[index] & w.TITLE) and words.kinds[index] == w.WORD
    if titled and opens and standard:
        following = index + 1 < len(styles) and words.forms[index + 1] != "i"
        titled = following and bool(styles[index + 1] & w.TITLE)
    name = vocabulary.is_name(form) and (styles[index] or not standard)
    return form.capitalize() if titled or name or form == "i" else form


def as_prose(words: Words) -> list[tuple[str, int | None]]:
    """The tokens that the teacher sees, each with the index of its word, if it has one."""
    styles = telling_styles(words)
    starts = set(sentence_starts(words))
    closing = len(words.forms)
    while closing and words.kinds[closing - 1] not in (w.WORD, w.NUMBER):
        closing -= 1
    tokens: list[tuple[str, int | None]] = []
    for index, kind in enumerate(words.kinds):
        opens = not tokens or tokens[-1][0] in (".", "!", "?", ":")
        hidden = _fixed_label(words, index) and (kind != w.MENTION or opens or index >= closing)
        label = kind == w.HASHTAG and index >= closing
        new_label = label and words.starts[index] != words.starts[index - 1]
        if not opens and kind != w.PUNCT and (index in starts or new_label or hidden):
            tokens.append(("." if index in starts or index >= closing else ",", None))
        if not hidden:
            tokens.append((_spelling(words, styles, index, opens or index in starts), index))
    # Several hidden words in a row need one mark.
    return [t for i, t in enumerate(tokens) if t[1] is not None or tokens[i - 1][1] is not None]


def _label(token: Token) -> Label:
    """The token's tags, by the conventions of Universal Dependencies."""
    fine, coarse = token.tag_, token.pos_
    vocabulary = packaged_vocabulary()
    if token.text in _SYMBOLS:
        return "$" if token.is_currency else "SYM", "SYM"
    if fine == "WRB":
        return fine, "ADV"
    if fine in ("DT", "WDT"):
        return fine, "DET" if token.dep_ in _NOMINAL_HEADS else "PRON"
    if fine.startswith("VB") and token.lower_ in ("ai", "'s", "'re", "'m"):
        return fine, "AUX"
    if coarse == "PROPN" and token.is_lower:
        common = vocabulary.capitalised.get(token.text, 10) <= _SELDOM_CAPITALISED
        return UNSURE if common else (fine, coarse)
    return UNSURE if coarse == "X" and token.text in vocabulary.standard else (fine, coarse)


def with_intensifiers(words: Words, labels: list[Label]) -> list[Label]:
    """Swearing takes its tag from the next word: `fucking great` has an adverb."""
    labels = labels.copy()
    for index, form in enumerate(words.forms[:-1]):
        if form in _INTENSIFIERS and labels[index][1] not in ("INTJ", "PROPN"):
            labels[index] = _BEFORE.get(labels[index + 1][1], labels[index])
    return labels


def teach(posts: Sequence[Words], pipeline: str) -> Iterator[list[Label]]:
    """The label of each word of each post."""
    nlp = spacy.load(pipeline, exclude=["ner", "lemmatizer", "senter"])
    shown = [as_prose(words) for words in posts]
    docs = nlp.pipe(Doc(nlp.vocab, [text for text, _ in tokens]) for tokens in shown)
    for words, tokens, doc in zip(posts, shown, docs, strict=True):
        labels = {index: _label(token) for (_, index), token in zip(tokens, doc, strict=True)}
        answers = [_fixed_label(words, i) or labels[i] for i in range(len(words.forms))]
        yield with_intensifiers(words, answers)


def normaliser() -> Language:
    """A pipeline that gives a Doc its words, and needs no network."""
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": _TOKENIZER}})
    nlp.add_pipe("slang_normalizer")
    return nlp


def main(
    syllabus: Path, output: Path, pipeline: str = "en_core_web_lg", count: int = 100_000
) -> None:
    """Write the forms and labels of the words of COUNT texts to OUTPUT."""
    lessons = (lesson for lesson, taught in read_syllabus(syllabus) if taught)
    texts = list(islice((one.text for one in lessons if one.source not in _PASSED_OVER), count))
    posts = list(map(words_of, normaliser().pipe(texts)))
    tagged = zip(texts, posts, teach(posts, pipeline), strict=True)
    srsly.write_msgpack(output, {text: (words.forms, labels) for text, words, labels in tagged})


if __name__ == "__main__":
    typer.run(main)

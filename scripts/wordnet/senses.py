"""A word's WordNet senses, how usual each one is, and the words related to a sense."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_appraisal.errors import AppraisalError

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import Lemma, Synset

PARTS_OF_SPEECH = ("ADJ", "ADV", "NOUN", "VERB")

# WordNet counts a verb's uses together: take, takes, taking, took or taken.
_VERB_FORMS = 4


class Relative(NamedTuple):
    """A word that WordNet links to a sense, with the sense in which it does."""

    word: str
    relation: str
    sense: Synset


@cache
def _pipeline() -> Language:
    try:
        # The package has no entry point: importing the module registers its factory.
        import spacy_wordnet.wordnet_annotator  # noqa: F401
        from nltk.corpus import wordnet

        wordnet.ensure_loaded()
    except ImportError:
        raise AppraisalError(
            'spacy-wordnet is not installed. Install it with: pip install ".[wordnet]"'
        ) from None
    except LookupError:
        raise AppraisalError(
            "nltk finds no WordNet. Get one with: python -m nltk.downloader wordnet, "
            "or from the system's with: python -m scripts.wordnet.prepare"
        ) from None
    nlp = spacy.blank("en")
    nlp.add_pipe("spacy_wordnet")
    return nlp


def spelling(lemma: Lemma) -> str:
    """A WordNet lemma as the lexicon writes it: `fed_up` is "fed up"."""
    return lemma.name().replace("_", " ")


def plain(word: str) -> str:
    """What a word's spellings share: "Second-rate" is "second rate"."""
    return word.lower().replace("-", " ")


@lru_cache(maxsize=50_000)
def usage(word: str, pos: str) -> dict[Synset, float]:
    """The senses of a word in WordNet's order, each with an estimate of how often it is meant.

    The estimate is the sense's count in WordNet's tagged texts plus 1 / rank. Most words were
    never tagged, and for them the order is all that there is to go by.
    """
    nlp = _pipeline()
    spellings = (word, plain(word), word.replace(" ", "-"))
    forms = list(dict.fromkeys(form.replace(" ", "_") for form in spellings))
    doc = nlp(Doc(nlp.vocab, words=forms, lemmas=forms, pos=[pos] * len(forms)))
    # nltk also answers with the senses of other words: "good" for "better", "bos" for "boss".
    counts = {
        sense: lemma.count()
        for token in doc
        for sense in token._.wordnet.synsets()
        for lemma in sense.lemmas()
        if plain(spelling(lemma)) == plain(word)
    }
    return {sense: count + 1 / rank for rank, (sense, count) in enumerate(counts.items(), 1)}


def share(word: str, senses: set[Synset]) -> float:
    """The share of a word's uses, in any part of speech, that have one of these senses.

    "blue" is seldom sad, and "flag" is seldom a verb.
    """
    uses = {sense: count for pos in PARTS_OF_SPEECH for sense, count in usage(word, pos).items()}
    return sum(count for sense, count in uses.items() if sense in senses) / sum(uses.values())


def is_mostly_participle(word: str) -> bool:
    """Whether a word is more often a verb's form than an adjective: "taking", not "engrossing"."""
    from nltk.corpus import wordnet

    as_adjective = sum(usage(word, "ADJ").values())
    verb = wordnet.morphy(word, wordnet.VERB)
    return verb not in (None, word) and (
        sum(usage(verb, "VERB").values()) / _VERB_FORMS > as_adjective
    )


def relatives(sense: Synset) -> Iterator[Relative]:
    """The synonyms of a sense and its hyponyms one level down, without proper names.

    Adjectives have no hyponyms. Their narrower senses are the satellites of a head, as
    "irate" is of "angry".
    """
    narrower = sense.similar_tos() if sense.pos() == "a" else sense.hyponyms()
    for related in (sense, *sorted(narrower)):
        relation = "synonym" if related == sense else "hyponym"
        for word in map(spelling, related.lemmas()):
            if word.islower():
                yield Relative(word, relation, related)

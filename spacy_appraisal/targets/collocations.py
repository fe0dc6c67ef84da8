"""Pairs of words that name one thing, by pointwise mutual information (PMI)."""

import csv
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from math import log2

from spacy_appraisal.core.storage import DATA
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.targets.roles import Role, roles_of
from spacy_appraisal.text.words import Words

Pair = tuple[str, str]
"""A word's form and the next word's lemma."""

PACKAGED = DATA / "targets" / "collocations.csv"

_MODIFIERS = (Role.NOUN, Role.NAME, Role.ADJECTIVE)
_FIRSTS = (*_MODIFIERS, Role.PARTICIPLE, Role.VERB)
_HEADS = (Role.NOUN, Role.NAME, Role.TIME, Role.DATE)


def measure_pmi(posts: Iterable[tuple[Words, Tags]], min_count: int) -> dict[Pair, float]:
    """The PMI, in bits, of the pairs that end a noun phrase in `min_count` different posts."""
    firsts: Counter[str] = Counter()
    seconds: Counter[str] = Counter()
    pairs: Counter[Pair] = Counter()
    nominal: Counter[Pair] = Counter()
    for words, tags in posts:
        forms, lemmas = words.forms, tags.lemmas
        firsts.update(forms)
        seconds.update(lemmas)
        roles = roles_of(words, tags)
        here = {
            (forms[index], lemmas[index + 1]): index
            for index in range(len(forms) - 1)
            if roles[index] in _FIRSTS and roles[index + 1] in _HEADS
        }
        pairs.update(here.keys())
        # "the washing machine" is a compound, and "washing dishes" a verb with its object.
        nominal.update(
            pair
            for pair, index in here.items()
            if roles[index] in _MODIFIERS or roles[index - 1] in (Role.DETERMINER, Role.ADJECTIVE)
        )
    total = firsts.total()
    return {
        pair: round(log2(count * total / (firsts[pair[0]] * seconds[pair[1]])), 1)
        for pair, count in pairs.items()
        if count >= min_count and 2 * nominal[pair] > count
    }


@cache
def packaged_pmi() -> Mapping[Pair, float]:
    """The statistics that come with the package."""
    with PACKAGED.open(encoding="utf-8", newline="") as file:
        rows = csv.reader(file)
        next(rows)
        return {(first, second): float(pmi) for first, second, pmi in rows}

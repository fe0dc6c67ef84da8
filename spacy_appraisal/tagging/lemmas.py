"""A word's lemma, from its form and fine tag."""

import csv
from collections.abc import Iterator
from functools import partial
from sys import intern
from typing import Final

from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.core.storage import DATA
from spacy_appraisal.text.vocabulary import Vocabulary, packaged_vocabulary

_ENDINGS: Final = {
    "NNS": "s",
    "VBZ": "s",
    "VBD": "ed",
    "VBN": "ed",
    "VBG": "ing",
    "JJR": "er",
    "RBR": "er",
    "JJS": "est",
    "RBS": "est",
}
_VOWELS: Final = "aeiou"


def _read_exceptions() -> dict[str, str]:
    """Irregular lemmas, by a form and the first letter of its tag: `went V` gives go."""
    with (DATA / "tagging" / "lemmas.csv").open(encoding="utf-8", newline="") as file:
        return {
            f"{form} {row['tag']}": intern(row["lemma"])
            for row in csv.DictReader(file)
            for form in row["forms"].split()
        }


_EXCEPTIONS: Final = _read_exceptions()
_IRREGULAR: Final = frozenset([key.split()[0] for key in _EXCEPTIONS])
_BY_TAG: Final[dict[str, WordCache[str, str]]] = {}


def lemma_of(form: str, tag: str) -> str:
    """`hoping` gives hope, `hopping` hop, and `worse` bad."""
    if not _inflects(tag) and form not in _IRREGULAR:
        return form
    if tag not in _BY_TAG:
        _BY_TAG[tag] = WordCache(partial(_lemma, tag, packaged_vocabulary()))
    return _BY_TAG[tag][form]


def _inflects(tag: str) -> bool:
    """Whether a word with this tag can differ from its lemma without being an exception."""
    return tag in _ENDINGS or tag.startswith("V")


def _lemma(tag: str, vocabulary: Vocabulary, form: str) -> str:
    # A base form is its own lemma, even if another verb's past looks the same: to found, to lay.
    irregular = _EXCEPTIONS.get(f"{form} {tag}") or (
        tag not in ("VB", "NNP") and _EXCEPTIONS.get(f"{form} {tag[0]}")
    )
    if irregular:
        return irregular
    ending = _inflects(tag) and (_ENDINGS.get(tag) or _verb_ending(form))
    if not ending or not form.endswith(ending) or len(form) < len(ending) + 2:
        return form
    stems = list(_without_s(form) if ending == "s" else _stems(form[: -len(ending)]))
    for known in (vocabulary.standard, vocabulary.counts):
        for stem in stems:
            if stem in known:
                return intern(stem)
    return form if form in vocabulary.standard else stems[0]


def _verb_ending(form: str) -> str | None:
    """The ending of a verb that was tagged as a base form, but cannot be one: `sucks`."""
    return "s" if form.endswith("s") and not form.endswith(("ss", "us")) else None


def _without_s(form: str) -> Iterator[str]:
    """The possible stems of a form in -s, the likeliest first."""
    if form.endswith("ss"):
        yield form
    if form.endswith("ies") and len(form) > 4:
        yield form[:-3] + "y"
    if form.endswith(("sses", "shes", "ches", "xes", "zzes")):
        yield form[:-2]
    yield form[:-1]
    if form.endswith("es"):
        yield form[:-2]


def _stems(base: str) -> Iterator[str]:
    """The possible stems of what stands before -ed, -ing, -er or -est, the likeliest first."""
    if base[-1] == "i" and len(base) > 2:
        yield base[:-1] + "y"
    if base[-1] == base[-2] and base[-1] not in _VOWELS + "lsfz" and len(base) > 3:
        yield base[:-1]
    if _lost_e(base):
        yield base + "e"
    yield base
    yield base + "e"
    if base[-1] == base[-2]:
        yield base[:-1]


def _lost_e(base: str) -> bool:
    """Whether the stem would be spelt otherwise if it had no e: hop(ing), danc(ing)."""
    short = base[-1] not in _VOWELS + "wxy" and base[-2] in _VOWELS
    if short and (len(base) == 2 or base[-3] not in _VOWELS):
        return True
    return base.endswith(("c", "v", "u", "dg", "th")) or (base[-1] in "sz" and base[-2] != base[-1])

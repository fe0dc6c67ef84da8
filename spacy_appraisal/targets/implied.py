"""Opinions that no attitude states. Martin and White call them invoked.

"Long" is no attitude, but a long wait is a fault and a long battery life a merit.
"""

import csv
from collections.abc import Iterator, Mapping
from functools import cache

from spacy_appraisal.appraisal.analysis import Mark
from spacy_appraisal.core.storage import DATA
from spacy_appraisal.targets.post import Post
from spacy_appraisal.targets.sketch import Extent
from spacy_appraisal.targets.symbols import word_class

Implications = Mapping[str, Mapping[str, float]]
"""For each cue, such as "long", the value that it gives to each noun."""

_DENIAL_REACH = 3
_ASSERTED = ("statement", "rhetorical")


@cache
def packaged_implications() -> Implications:
    """`implied.csv`, with each aspect spelled out as its nouns in `aspects.csv`."""
    aspects = {row["aspect"]: row["nouns"].split() for row in _rows("aspects.csv")}
    implications: dict[str, dict[str, float]] = {}
    for row in _rows("implied.csv"):
        nouns = (noun for aspect in row["aspects"].split() for noun in aspects[aspect])
        implications.setdefault(row["cue"], {}).update(dict.fromkeys(nouns, float(row["value"])))
    return implications


def _rows(name: str) -> list[dict[str, str]]:
    with (DATA / "targets" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def find_cues(
    post: Post, symbols: str, implications: Implications
) -> Iterator[tuple[Mark, Mapping[str, float]]]:
    """Each cue that the writer asserts, as a mark of score 1 or, if denied, -1, with its nouns."""
    forms, lemmas = post.words.forms, post.tags.lemmas
    present = implications.keys() & lemmas | implications.keys() & forms
    cues = present and {cue for cue in present if not implications[cue].keys().isdisjoint(lemmas)}
    if not cues:
        return
    stated = {word for mark in post.marks if mark.score for word in range(mark.start, mark.end)}
    for clause in post.clauses:
        for word in range(clause.start, clause.end) if clause.mood in _ASSERTED else ():
            cue = forms[word] if forms[word] in cues else lemmas[word]
            before = max(word - _DENIAL_REACH, clause.start)
            # "Could be bigger" does not say that it is big.
            if cue in cues and word not in stated and "M" not in symbols[before:word]:
                yield _as_mark(post, symbols, word, before), implications[cue]


def _as_mark(post: Post, symbols: str, word: int, before: int) -> Mark:
    forms = post.words.forms
    evaluates = "subject" if symbols[word] in "VGC" else ""
    scope = forms[before:word]
    if post.tags.lemmas[word] in word_class("offering"):
        evaluates, scope = "object", forms[before : word + _DENIAL_REACH]
    elif forms[word] in word_class("denial") or "the" in scope[-1:]:
        # "We did not see the large pool" leaves the pool large.
        scope = ()
    denied = not word_class("denial").isdisjoint(scope)
    sign = -1.0 if denied else 1.0
    return Mark(word, word + 1, "APPRECIATION", "", "", 1.0, sign, denied, (), evaluates)


def polarity_for(post: Post, mark: Mark, target: Extent, implications: Implications) -> int:
    """-1 where the target turns an attitude round, else 1: "small" is a fault, but not in a fee."""
    values = implications.get(post.words.forms[mark.start]) if mark.end - mark.start == 1 else None
    return -1 if values and values.get(post.tags.lemmas[target[1] - 1], 0) * mark.value < 0 else 1

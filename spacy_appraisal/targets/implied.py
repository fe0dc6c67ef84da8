"""Opinions that no attitude states. Martin and White call them invoked.

"Long" is no attitude, but a long wait is a fault and a long battery life a merit.
"""

import csv
import re
from collections.abc import Iterator, Mapping
from functools import cache

from spacy_appraisal.appraisal.analysis import Mark
from spacy_appraisal.storage import DATA
from spacy_appraisal.targets.post import Post
from spacy_appraisal.targets.sketch import Extent
from spacy_appraisal.targets.symbols import word_class

Implications = Mapping[str, Mapping[str, float]]
"""For each cue, such as "long", the value that it gives to each noun."""

_CUE = re.compile(r"[JVGECRID]")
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
    if implications.keys().isdisjoint(lemmas) and implications.keys().isdisjoint(forms):
        return
    for clause in post.clauses:
        if clause.mood not in _ASSERTED:
            continue
        for match in _CUE.finditer(symbols, clause.start, clause.end):
            word = match.start()
            values = implications.get(forms[word]) or implications.get(lemmas[word])
            # "Could be bigger" does not say that it is big.
            if values and "M" not in symbols[max(word - 3, clause.start) : word]:
                denied = any(
                    form in word_class("denial")
                    for form in forms[max(word - 3, clause.start) : word]
                )
                evaluates = "subject" if match[0] in "VGC" else ""
                sign = -1.0 if denied else 1.0
                yield (
                    Mark(word, word + 1, "APPRECIATION", "", "", 1.0, sign, denied, (), evaluates),
                    values,
                )


def polarity_for(post: Post, mark: Mark, target: Extent, implications: Implications) -> int:
    """-1 where the target turns an attitude round, else 1: "small" is a fault, but not in a fee."""
    values = implications.get(post.words.forms[mark.start]) if mark.end - mark.start == 1 else None
    return -1 if values and values.get(post.tags.lemmas[target[1] - 1], 0) * mark.value < 0 else 1

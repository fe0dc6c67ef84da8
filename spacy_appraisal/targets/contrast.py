"""What a contrast implies of a subject whose own clause shows no attitude."""

import re
from collections.abc import Iterator
from itertools import pairwise

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.targets.post import Opinions, Post
from spacy_appraisal.targets.sketch import Extent

_STATEMENT = re.compile(r"[uc]?[D$]J?(?P<subject>N{1,3})[Rn]{0,2}[BCHMV]")
_FAINT = 1.0


def contrasted(post: Post, symbols: str, opinions: Opinions) -> Iterator[tuple[Extent, float]]:
    """The subject on the other side of "but": "the fish is lovely but the chips swim in oil"."""
    if "u" not in symbols and "c" not in symbols:
        return
    scores = {start: opinion.score for (start, _), opinion in opinions.items()}
    stated = {mark.start for mark in post.marks if mark.score} | scores.keys()
    for first, second in pairwise(post.clauses):
        if not _are_opposed(symbols, first, second):
            continue
        for known, other in ((first, second), (second, first)):
            score = sum(scores.get(word, 0) for word in range(known.start, known.end))
            match = _STATEMENT.match(symbols, other.start, other.end)
            if score and match and stated.isdisjoint(range(other.start, other.end)):
                yield match.span("subject"), -_FAINT if score > 0 else _FAINT


def _are_opposed(symbols: str, first: Clause, second: Clause) -> bool:
    if first.sentence != second.sentence or {first.mood, second.mood} != {"statement"}:
        return False
    fronted = symbols[first.start] == "c" and symbols[first.start - 1] == "."
    return fronted or symbols[second.start] in "uc"

"""What the shape of a sentence implies of a subject that no attitude is tied to."""

import re
from collections.abc import Iterator
from itertools import pairwise

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.targets.post import FAINT, Opinions, Post
from spacy_appraisal.targets.sketch import Extent

_STATEMENT = re.compile(r"[uc]?[D$]J?(?P<subject>N{1,3})[Rn]{0,2}[BCHMV]")
_COMPLAINT = re.compile(r"w[BHM](?:n[D$]?J?(?P<a>[NP@#+]{1,3})|[D$]?J?(?P<b>[NP@#+]{1,3})R?n)")


def contrasted(post: Post, symbols: str, opinions: Opinions) -> Iterator[tuple[Extent, float]]:
    """The subject on the other side of "but": "the fish is lovely but the chips swim in oil"."""
    if "u" not in symbols and "c" not in symbols:
        return
    scores = {start: opinion.score for (start, _), opinion in opinions.items()}
    stated = {mark.start for mark in post.marks if mark.score} | scores.keys()
    for first, second in pairwise(post.clauses):
        if not are_opposed(symbols, first, second):
            continue
        for known, other in ((first, second), (second, first)):
            score = sum(scores.get(word, 0) for word in range(known.start, known.end))
            match = _STATEMENT.match(symbols, other.start, other.end)
            if score and match and stated.isdisjoint(range(other.start, other.end)):
                yield match.span("subject"), -FAINT if score > 0 else FAINT


def complained_of(post: Post, symbols: str) -> Iterator[Extent]:
    """P1: the subject of a denial that is asked about: "why won't the app open?"."""
    if "why" in post.words.forms:
        for match in _COMPLAINT.finditer(symbols):
            if post.words.forms[match.start()] == "why":
                yield match.span(match.lastgroup or 0)


def are_opposed(symbols: str, first: Clause, second: Clause) -> bool:
    """Whether "but", "although" or the like joins two neighbouring statements."""
    if first.sentence != second.sentence or {first.mood, second.mood} != {"statement"}:
        return False
    fronted = symbols[first.start] == "c" and symbols[first.start - 1] == "."
    return fronted or symbols[second.start] in "uc"

"""Neutral targets: what a post is about where it shows no attitude."""

import re
from collections.abc import Iterator

from spacy_appraisal.targets.positions import pick
from spacy_appraisal.targets.post import Opinion, Opinions, Post
from spacy_appraisal.targets.sketch import NOUNS, Extent
from spacy_appraisal.targets.symbols import word_class

_WORDS_A_POST = 40
_TAGGED = re.compile(r"@|#\+*")
_NAME = re.compile(r"P(?:[P9+]|-P){0,4}N{0,2}")
_NOUNS = re.compile(NOUNS)


def add_topics(opinions: Opinions, post: Post, symbols: str, limit: int) -> None:
    """Add the most prominent topics, until there are `limit` targets for each 40 words."""
    room = limit * (1 + len(symbols) // _WORDS_A_POST) - len(opinions)
    if room <= 0:
        return
    taken = {word for start, end in opinions for word in range(start, end)}
    for (start, end), pattern in _topics(post, symbols):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            opinions[start, end] = Opinion(pattern)
            room -= 1
            if not room:
                return


def _topics(post: Post, symbols: str) -> Iterator[tuple[Extent, str]]:
    """What the writer tagged, then names, then the position patterns' nouns."""
    for match in _TAGGED.finditer(symbols):
        yield match.span(), "tag"
    for match in _NAME.finditer(symbols):
        yield match.span(), "name"
    nouns = {match.end() - 1: match.span() for match in _NOUNS.finditer(symbols)}
    for clause in post.clauses:
        picked = pick(symbols, post.words.forms, clause)
        if not picked or picked.word not in nouns or symbols[picked.word] != "N":
            continue
        lemma = post.tags.lemmas[picked.word]
        if lemma not in word_class("light") and lemma not in word_class("vague"):
            yield nouns[picked.word], "S3" if clause.mood == "condition" else picked.pattern
    if "U" in symbols and not nouns:
        link = symbols.index("U")
        yield (link, link + 1), "S4"

"""Neutral targets: what a post is about where it shows no attitude."""

import re
from collections.abc import Iterable, Iterator

from spacy_appraisal.targets.names import Mention
from spacy_appraisal.targets.positions import pick
from spacy_appraisal.targets.post import Opinion, Opinions, Post
from spacy_appraisal.targets.sketch import NOUNS, Extent
from spacy_appraisal.targets.symbols import word_class

_WORDS_A_POST = 40
_TAGGED = re.compile(r"@|#\+*")
_NAME = re.compile(r"P(?:[P9+]|-P){0,4}N{0,2}")
_NOUNS = re.compile(NOUNS)


def add_aliases(opinions: Opinions, mentions: Iterable[Mention]) -> None:
    """A name with aliases is a target wherever it stands."""
    taken = {word for start, end in opinions for word in range(start, end)}
    opinions |= {(start, end): Opinion("alias") for start, end, _ in mentions if start not in taken}


def add_topics(opinions: Opinions, post: Post, symbols: str, limit: int) -> None:
    """Add the most prominent topics, until there are `limit` targets for each 40 words."""
    limit *= 1 + len(symbols) // _WORDS_A_POST
    if len(opinions) >= limit:
        return
    taken = bytearray(len(symbols))
    for start, end in opinions:
        taken[start:end] = b"\1" * (end - start)
    for (start, end), pattern in _topics(post, symbols):
        if 1 not in taken[start:end]:
            opinions[start, end] = Opinion(pattern)
            if len(opinions) == limit:
                return
            taken[start:end] = b"\1" * (end - start)


def _topics(post: Post, symbols: str) -> Iterator[tuple[Extent, str]]:
    """What the writer tagged, then names, then the position patterns' nouns."""
    for match in _TAGGED.finditer(symbols):
        yield match.span(), "tag"
    for match in _NAME.finditer(symbols):
        yield match.span(), "name"
    for clause in post.clauses:
        if symbols.find("N", clause.start, clause.end) < 0:
            continue
        picked = pick(symbols, post.words.forms, clause)
        if not picked or picked.word is None or symbols[picked.word] != "N":
            continue
        lemma = post.tags.lemmas[picked.word]
        if lemma in word_class("light") or lemma in word_class("vague"):
            continue
        for match in _NOUNS.finditer(symbols, clause.start, clause.end):
            if match.end() == picked.word + 1:
                yield match.span(), "S3" if clause.mood == "condition" else picked.pattern
    if "U" in symbols and not _NOUNS.search(symbols):
        link = symbols.index("U")
        yield (link, link + 1), "S4"

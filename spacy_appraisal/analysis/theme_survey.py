"""A file's themes as the rows of a codebook, each with its size, tone and an example."""

import html
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.analysis.results import extension
from spacy_appraisal.analysis.texts import Skipped, post_text
from spacy_appraisal.analysis.workers import Workers
from spacy_appraisal.tables.table import Column, Row
from spacy_appraisal.text.words import words_of
from spacy_appraisal.themes.discovery import discover_themes
from spacy_appraisal.themes.matching import ThemeHit, matcher_of
from spacy_appraisal.themes.sampling import sample_texts
from spacy_appraisal.themes.wording import Wording, wording_of

COLUMNS = [
    Column("theme"),
    Column("keywords"),
    Column("size", int),
    Column("negative_share", float),
    Column("example"),
]

_EXAMPLE_WORDS = range(8, 36)


class ThemeSurvey(NamedTuple):
    """The themes of a file.

    rows: One for each theme, the largest first.
    posts: The number of posts in the file.
    sampled: How many of them were read. Sizes are scaled up from those.
    covered: The share of posts that have a theme.
    """

    rows: list[Row]
    posts: int
    sampled: int
    covered: float


class _Read(NamedTuple):
    wording: Wording
    is_negative: bool
    starts: Sequence[int]


class _Member(NamedTuple):
    text: str
    post: _Read
    hit: ThemeHit
    is_main: bool


def _read(doc: Doc) -> _Read:
    wording = wording_of(doc)
    return _Read(wording, extension(doc, "sentiment") == "negative", words_of(doc).starts)


def survey_themes(cells: Iterable[object], workers: Workers, max_themes: int) -> ThemeSurvey:
    """Find the themes in a text column's cells."""
    total = 0

    def texts() -> Iterable[str]:
        nonlocal total
        for text in map(post_text, cells):
            if isinstance(text, str):
                total += 1
                yield text

    copies = sample_texts(texts())
    results = workers.map(_read, copies, lambda text: text)
    posts = {text: post for text, post in results if not isinstance(post, Skipped)}
    wordings = [post.wording for post in posts.values()]
    codebook = discover_themes(wordings, max_themes)
    members: list[list[_Member]] = [[] for _ in codebook]
    covered = 0
    for (text, post), hits in zip(posts.items(), matcher_of(codebook)(wordings), strict=True):
        covered += copies[text] if hits else 0
        for hit in hits:
            members[hit.theme].append(_Member(text, post, hit, hit is hits[0]))
    sampled = copies.total()
    rows = [
        {"theme": name, "keywords": ", ".join(keywords), **_figures(found, copies, total / sampled)}
        for (name, keywords), found in zip(codebook, members, strict=True)
        if found
    ]
    rows.sort(key=lambda row: -row["size"])
    return ThemeSurvey(rows, total, sampled, covered / max(sampled, 1))


def _figures(members: Sequence[_Member], copies: Counter[str], scale: float) -> Row:
    size = sum(copies[member.text] for member in members)
    negative = sum(copies[member.text] for member in members if member.post.is_negative) / size

    def typicality(member: _Member) -> tuple[bool, bool, bool, float]:
        is_readable = len(_passage(member)) in _EXAMPLE_WORDS
        return (
            member.is_main,
            is_readable,
            member.post.is_negative == (negative > 0.5),
            member.hit.score,
        )

    example = max(members, key=typicality)
    words, starts = _passage(example), [*example.post.starts, len(example.text)]
    text = example.text[starts[words.start] : starts[words.stop]]
    return {
        "size": round(size * scale),
        "negative_share": round(negative, 2),
        "example": " ".join(html.unescape(text).split()),
    }


def _passage(member: _Member) -> range:
    """The words of a short post, or of a long one's first sentence on the theme."""
    wording = member.post.wording
    if len(wording.forms) < _EXAMPLE_WORDS.stop:
        return range(len(wording.forms))
    return wording.sentence_at(member.hit.evidence[0][0])

"""A file's themes as the rows of a codebook, each with its size, tone and an example."""

import html
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy_appraisal.analysis.texts import Skipped, post_text
from spacy_appraisal.analysis.workers import Workers
from spacy_appraisal.tables.table import Column, Row
from spacy_appraisal.themes.matching import match_themes
from spacy_appraisal.themes.record import ThemeHit
from spacy_appraisal.themes.sampling import sample_texts
from spacy_appraisal.themes.statements import statement_of
from spacy_appraisal.themes.wording import Wording, wording_of

COLUMNS = [
    Column("theme"),
    Column("keywords"),
    Column("size", int),
    Column("negative_share", float),
    Column("example"),
]

_EXAMPLE_WORDS = range(8, 36)
_EXAMPLES_READ = 100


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


class _Member(NamedTuple):
    text: str
    post: Wording
    hit: ThemeHit
    is_main: bool


def survey_themes(cells: Iterable[object], workers: Workers, max_themes: int) -> ThemeSurvey:
    """Find the themes in a text column's cells."""
    # SciPy takes a while to import, which the other commands should not pay.
    from spacy_appraisal.themes.discovery import discover_themes

    total = 0

    def texts() -> Iterable[str]:
        nonlocal total
        for text in map(post_text, cells):
            if isinstance(text, str):
                total += 1
                yield text

    copies = sample_texts(texts())
    results = workers.map(wording_of, copies, lambda text: text)
    posts = {text: post for text, post in results if not isinstance(post, Skipped)}
    wordings, sampled = list(posts.values()), copies.total()
    if not (codebook := discover_themes(wordings, max_themes)):
        return ThemeSurvey([], total, sampled, 0)
    members: dict[str, list[_Member]] = {theme.name: [] for theme in codebook}
    covered = 0
    for (text, post), hits in zip(posts.items(), match_themes(codebook, wordings), strict=True):
        covered += copies[text] if hits else 0
        for hit in hits:
            members[hit.name].append(_Member(text, post, hit, hit is hits[0]))
    rows = [
        {"theme": name, "keywords": ", ".join(keywords), **_figures(found, copies, total / sampled)}
        for (name, keywords), found in zip(codebook, members.values(), strict=True)
        if found
    ]
    rows.sort(key=lambda row: -row["size"])
    return ThemeSurvey(rows, total, sampled, covered / sampled)


def _figures(members: Sequence[_Member], copies: Counter[str], scale: float) -> Row:
    size = sum(copies[member.text] for member in members)
    negative = sum(copies[member.text] for member in members if member.post.side == -1) / size

    def typicality(member: _Member) -> tuple[bool, bool, bool, float]:
        is_readable = len(_passage(member)) in _EXAMPLE_WORDS
        return (
            member.is_main,
            is_readable,
            (member.post.side == -1) == (negative > 0.5),
            member.hit.score,
        )

    def bears_out_name(member: _Member) -> bool:
        said = statement_of(member.post, member.hit.evidence, -1)
        return all(typicality(member)[:3]) and str(said) == member.hit.name

    typical = sorted(members, key=typicality, reverse=True)[:_EXAMPLES_READ]
    example = next(filter(bears_out_name, typical), typical[0])
    words, starts = _passage(example), [*example.post.starts, len(example.text)]
    text = example.text[starts[words.start] : starts[words.stop]]
    return {
        "size": round(size * scale),
        "negative_share": round(negative, 2),
        "example": " ".join(html.unescape(text).split()),
    }


def _passage(member: _Member) -> range:
    """The words of a short post, or of a long one's first sentence on the theme."""
    post = member.post
    if len(post.forms) < _EXAMPLE_WORDS.stop:
        return range(len(post.forms))
    return post.sentence(post.sentence_of(member.hit.evidence[0][0]))

"""`doc._.theme` and `doc._.themes`."""

from typing import NamedTuple

from spacy.tokens import Doc, Span

from spacy_appraisal.core.spans import span_at
from spacy_appraisal.core.storage import stored
from spacy_appraisal.themes.record import COMPONENT
from spacy_appraisal.themes.sentiment import theme_sentiments


class ThemeMatch(NamedTuple):
    """A theme that a post has.

    name: Its name in the codebook.
    sentiment: `positive`, `negative` or `neutral` towards it; None if nothing has judged that.
    evidence: The words that show it, in text order.
    score: How well it fits the whole post; higher is better.
    """

    name: str
    sentiment: str | None
    evidence: tuple[Span, ...]
    score: float


def main_theme(doc: Doc) -> str | None:
    """The name of the theme that fits best; None if the post has none."""
    record = stored(doc, COMPONENT)
    return record[0][0] if record else None


def themes_of(doc: Doc) -> list[ThemeMatch] | None:
    """The post's themes, the main one first; None if no codebook has been applied."""
    record = stored(doc, COMPONENT)
    if not record:
        return None if record is None else []
    evidence = [tuple([span_at(doc, (start, end, "")) for start, end in at]) for *_, at in record]
    found = zip(record, theme_sentiments(doc, evidence), evidence, strict=True)
    return [ThemeMatch(name, felt, words, score) for (name, score, _), felt, words in found]


def register() -> None:
    """Set the extensions."""
    Doc.set_extension("theme", getter=main_theme, force=True)
    Doc.set_extension("themes", getter=themes_of, force=True)

"""`doc._.theme` and `doc._.themes`."""

from typing import NamedTuple

from spacy.tokens import Doc, Span

from spacy_appraisal.core.places import span_at
from spacy_appraisal.themes.record import hits_of
from spacy_appraisal.themes.wording import SIDES, offsets_of

_SENTIMENTS: dict[int | None, str] = {side: name for name, side in SIDES.items()}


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
    hits = hits_of(doc)
    return hits[0].name if hits else None


def themes_of(doc: Doc) -> list[ThemeMatch] | None:
    """The post's themes, the main one first; None if no codebook has been applied."""
    hits = hits_of(doc)
    if not hits:
        return None if hits is None else []
    starts, ends = offsets_of(doc)
    matches = []
    for name, score, side, evidence in hits:
        spans = [span_at(doc, (starts[start], ends[end - 1], "")) for start, end in evidence]
        matches.append(ThemeMatch(name, _SENTIMENTS.get(side), tuple(spans), score))
    return matches


def register() -> None:
    """Set the extensions."""
    Doc.set_extension("theme", getter=main_theme, force=True)
    Doc.set_extension("themes", getter=themes_of, force=True)

"""Registers `theme_matcher`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING, Any

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.core.stage import Stage


@Language.factory(
    "theme_matcher",
    assigns=["doc._.theme", "doc._.themes"],
    default_config={"codebook": None, "min_similarity": None},
)
def make_theme_matcher(
    nlp: Language, name: str, codebook: Any, min_similarity: float | None
) -> "Stage":
    """Make the component. `ThemeMatcher` describes the settings."""
    from spacy_appraisal.themes.component import ThemeMatcher

    return ThemeMatcher(name, codebook=codebook, min_similarity=min_similarity)

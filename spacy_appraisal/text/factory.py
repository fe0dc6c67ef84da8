"""Registers `slang_normalizer`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.core.stage import Stage


@Language.factory(
    "slang_normalizer",
    default_config={"slang": None, "check_language": True},
    assigns=["token._.normalized", "token._.kind", "doc._.normalized_text", "doc._.is_english"],
    requires=[],
)
def make_slang_normalizer(
    nlp: Language, name: str, slang: dict[str, str | None] | str | None, check_language: bool
) -> "Stage":
    """The normaliser. See `SlangNormalizer` for its settings."""
    from spacy_appraisal.text.component import SlangNormalizer

    return SlangNormalizer(name, slang=slang, check_language=check_language)

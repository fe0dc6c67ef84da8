"""Registers `slang_normalizer`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.core.stage import Stage


@Language.factory(
    "slang_normalizer",
    default_config={"slang": None},
    assigns=["token._.normalized", "doc._.normalized_text"],
)
def make_slang_normalizer(
    nlp: Language, name: str, slang: dict[str, str | None] | str | None
) -> "Stage":
    """The normaliser. See `SlangNormalizer` for its setting."""
    from spacy_appraisal.text.component import SlangNormalizer

    return SlangNormalizer(name, slang=slang)

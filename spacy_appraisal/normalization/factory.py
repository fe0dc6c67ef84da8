"""Registers `slang_normalizer`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.stage import Stage


@Language.factory("slang_normalizer")
def make_slang_normalizer(nlp: Language, name: str) -> "Stage":
    raise NotImplementedError

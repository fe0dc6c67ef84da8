"""Registers `hybrid_target_matcher`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.stage import Stage


@Language.factory("hybrid_target_matcher")
def make_hybrid_target_matcher(nlp: Language, name: str) -> "Stage":
    raise NotImplementedError

"""Registers `appraisal_tagger`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.stage import Stage


@Language.factory("appraisal_tagger")
def make_appraisal_tagger(nlp: Language, name: str) -> "Stage":
    raise NotImplementedError

"""Registers `pattern_resemblance`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.stage import Stage


@Language.factory("pattern_resemblance")
def make_pattern_resemblance(nlp: Language, name: str) -> "Stage":
    raise NotImplementedError

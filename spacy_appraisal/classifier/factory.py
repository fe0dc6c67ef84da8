"""Registers `emotion_classifier`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.stage import Stage


@Language.factory("emotion_classifier")
def make_emotion_classifier(nlp: Language, name: str) -> "Stage":
    raise NotImplementedError

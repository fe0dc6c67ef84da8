"""Registers `post_tagger`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.core.stage import Stage


@Language.factory(
    "post_tagger", assigns=["token.tag", "token.pos", "token.lemma", "token.is_sent_start"]
)
def make_post_tagger(nlp: Language, name: str) -> "Stage":
    """The tagger, lemmatiser and sentence splitter."""
    from spacy_appraisal.tagging.component import PostTagger

    return PostTagger(name)

"""Registers `post_tagger`. Every spaCy process imports this module, so it stays light."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.scorer import Scorer
from spacy.training import Example
from spacy.util import registry

from spacy_appraisal.model.architectures import PACKAGED_NETWORK

if TYPE_CHECKING:
    from spacy_appraisal.core.stage import Stage


@Language.factory(
    "post_tagger",
    assigns=["token.tag", "token.pos", "token.lemma", "token.is_sent_start"],
    default_config={
        "model": PACKAGED_NETWORK,
        "scorer": {"@scorers": "spacy_appraisal.tag_scorer.v1"},
    },
    default_score_weights={"post_tag_acc": 1.0},
)
def make_post_tagger(nlp: Language, name: str, model: Any, scorer: Callable | None) -> "Stage":
    """The tagger, lemmatiser and sentence splitter."""
    from spacy_appraisal.tagging.component import PostTagger

    return PostTagger(nlp, name, model, scorer)


def score_tags(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    """The share of gold fine tags that are found, under a key that spaCy's tagger does not use."""
    return {"post_tag_acc": Scorer.score_token_attr(examples, "tag")["tag_acc"]}


@registry.scorers("spacy_appraisal.tag_scorer.v1")
def make_tag_scorer() -> Callable:
    """See `score_tags`."""
    return score_tags

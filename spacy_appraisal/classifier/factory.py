"""Registers `emotion_classifier`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.util import registry

if TYPE_CHECKING:
    from spacy_appraisal.classifier.component import EmotionClassifier
    from spacy_appraisal.classifier.learner import Learner


@Language.factory(
    "emotion_classifier",
    assigns=[
        "doc.cats",
        "doc._.sentiment",
        "doc._.sentiment_scores",
        "doc._.emotion",
        "doc._.emotion_scores",
    ],
    default_config={"model": {"@architectures": "spacy_appraisal.Network.v1"}},
    default_score_weights={"cats_score": 1.0, "sentiment_accuracy": 0.0, "emotion_accuracy": 0.0},
)
def make_emotion_classifier(nlp: Language, name: str, model: Any) -> "EmotionClassifier":
    """Build the classifier.

    model: The `Learner`: the packaged network, or one of the papers' models.
    """
    from spacy_appraisal.classifier.component import EmotionClassifier

    return EmotionClassifier(nlp, name, model)


@registry.architectures("spacy_appraisal.Network.v1")
def make_network() -> "Learner":
    """The thinc network, starting from the packaged weights."""
    from spacy_appraisal.classifier.network import Network

    return Network()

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
    from spacy_appraisal.classifier.network_learner import NetworkLearner

    return NetworkLearner()


@registry.architectures("spacy_appraisal.SVM.v1")
def make_svm(
    features: list[str], cost: float = 1.0, gamma: float | None = None, balanced: bool = False
) -> "Learner":
    """A `SupportVectorMachine` over the named feature families."""
    from spacy_appraisal.classifier.sklearn_learner import SklearnLearner
    from spacy_appraisal.classifier.sklearn_svm import SupportVectorMachine

    return SklearnLearner(SupportVectorMachine(cost, gamma, balanced), features)


@registry.architectures("spacy_appraisal.RandomForest.v1")
def make_random_forest(
    features: list[str], trees: int = 100, min_leaf: int = 5, balanced: bool = False, seed: int = 0
) -> "Learner":
    """A `RandomForest` over the named feature families."""
    from spacy_appraisal.classifier.sklearn_forest import RandomForest
    from spacy_appraisal.classifier.sklearn_learner import SklearnLearner

    return SklearnLearner(RandomForest(trees, min_leaf, balanced, seed), features)

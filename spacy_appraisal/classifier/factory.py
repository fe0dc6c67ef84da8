"""Registers `emotion_classifier`. Every spaCy process imports this module, so it stays light."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from spacy_appraisal.model.architectures import PACKAGED_NETWORK

if TYPE_CHECKING:
    from spacy_appraisal.core.stage import Stage

_RESULTS = ("sentiment", "sentiment_scores", "emotion", "emotion_scores")


@Language.factory(
    "emotion_classifier",
    requires=["doc._.appraisal_score"],
    assigns=["doc.cats", *(f"{owner}._.{name}" for owner in ("doc", "span") for name in _RESULTS)],
    default_config={
        "model": PACKAGED_NETWORK,
        "scorer": {"@scorers": "spacy_appraisal.label_scorer.v1"},
    },
    default_score_weights={"tasks_score": 1.0, "sentiment_accuracy": 0.0, "emotion_accuracy": 0.0},
)
def make_emotion_classifier(
    nlp: Language, name: str, model: Any, scorer: Callable | None
) -> "Stage":
    """Build the classifier.

    model: The network, or one of the papers' models.
    """
    from spacy_appraisal.classifier.component import EmotionClassifier

    return EmotionClassifier(nlp, name, model, scorer)


def _score(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    # Importing scikit-learn takes a second, which prediction should not pay.
    from spacy_appraisal.classifier.scorer import score_labels

    return score_labels(examples)


@registry.scorers("spacy_appraisal.label_scorer.v1")
def make_label_scorer() -> Callable:
    """See `score_labels`."""
    return _score


@registry.architectures("spacy_appraisal.SVM.v1")
def make_svm(
    features: list[str], cost: float = 1.0, gamma: float | None = None, balanced: bool = False
) -> Any:
    """A `SupportVectorMachine` over the named feature families."""
    from spacy_appraisal.classifier.sklearn_learner import SklearnLearner
    from spacy_appraisal.classifier.sklearn_svm import SupportVectorMachine

    return SklearnLearner(SupportVectorMachine(cost, gamma, balanced), features).as_model()


@registry.architectures("spacy_appraisal.RandomForest.v1")
def make_random_forest(
    features: list[str], trees: int = 100, min_leaf: int = 5, balanced: bool = False, seed: int = 0
) -> Any:
    """A `RandomForest` over the named feature families."""
    from spacy_appraisal.classifier.sklearn_forest import RandomForest
    from spacy_appraisal.classifier.sklearn_learner import SklearnLearner

    return SklearnLearner(RandomForest(trees, min_leaf, balanced, seed), features).as_model()

"""The `emotion_classifier` component."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Optimizer

from spacy_appraisal.classifier import extensions
from spacy_appraisal.classifier.learner import Learner
from spacy_appraisal.core.examples import Gold, gold_of, run_before
from spacy_appraisal.core.stage import Stage
from spacy_appraisal.core.storage import require, store, stored
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.text.language import is_english


class EmotionClassifier(Stage):
    """Gives a post its sentiment and emotion, from its words and the earlier results.

    Sets `doc._.sentiment`, `doc._.emotion`, their `_scores` and `doc.cats`. It trains on Docs
    whose `cats` have keys such as `sentiment:positive`; a Doc may leave a task out.
    """

    factory = "emotion_classifier"
    is_trainable = True

    def __init__(self, nlp: Language, name: str, model: Learner) -> None:
        super().__init__(name)
        self.nlp = nlp
        self.model = model
        self.requires = model.requires

    def register_extensions(self) -> None:
        extensions.register()

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, scores in zip(docs, self.model.predict(docs), strict=True):
            cats = {key: p for key, p in doc.cats.items() if key.partition(":")[0] not in scores}
            scores = scores if is_english(doc) else {}
            store(doc, "emotion_classifier", scores)
            for task, labels in scores.items():
                for label, probability in labels.items():
                    cats[f"{task}:{label}"] = probability
            doc.cats = cats

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Prepare the model for the examples' labels.

        The one blank example of a bare `nlp.initialize()` leaves the model as it is.
        """
        examples = list(get_examples())
        docs, golds = _labelled(examples)
        if docs:
            self._annotate_earlier(docs)
            self.model.initialize(docs, golds)
        elif len(examples) > 1:
            raise AppraisalError(
                f"No training example has a label for {self.name}. Its doc.cats need keys such "
                "as 'sentiment:positive', which `spacy-appraisal convert` writes."
            )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from a batch of examples, and add its loss to `losses`."""
        losses = {} if losses is None else losses
        docs, golds = _labelled(examples)
        self._annotate_earlier(
            [doc for doc in docs if any(stored(doc, name) is None for name in self.requires)]
        )
        loss = self.model.update(docs, golds, drop) if docs else 0.0
        losses[self.name] = losses.get(self.name, 0.0) + loss
        if sgd is not None:
            self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        """Apply the gradients that `update` gathered."""
        self.model.finish_update(sgd)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """See `score_labels`."""
        # Importing scikit-learn takes a second, which prediction should not pay.
        from spacy_appraisal.classifier.scorer import score_labels

        return score_labels(examples)

    def _annotate_earlier(self, docs: Sequence[Doc]) -> None:
        """Make training Docs what this component would receive.

        So no config can train the model without its inputs by leaving them out of
        `annotating_components`.
        """
        for doc in run_before(self.nlp, self, docs):
            require(doc, self.name, *self.requires)

    def get_state(self) -> Any:
        return self.model.get_state()

    def set_state(self, state: Any) -> None:
        self.model.set_state(state)


def _labelled(examples: Iterable[Example]) -> tuple[list[Doc], list[Gold]]:
    """The Docs of the examples that have labels, and those labels."""
    pairs = [(eg.predicted, gold) for eg in examples if (gold := gold_of(eg.reference))]
    return [doc for doc, _ in pairs], [gold for _, gold in pairs]

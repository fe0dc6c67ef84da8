"""The base of the components that are heads of the network."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer, set_dropout_rate

from spacy_appraisal.core.examples import run_before
from spacy_appraisal.core.stage import Stage
from spacy_appraisal.core.storage import require, stored
from spacy_appraisal.model import layers, weights

Scorer = Callable[[Iterable[Example]], dict[str, Any]]

# Word rows take steps this many times the optimizer's learning rate.
_ROW_RATE = 10.0


class LearnedStage(Stage, TrainablePipe):
    """A component with a network of its own, so that training it changes no other's results.

    Until it is trained, it shares the arrays and the work of every network with the same weights.
    A subclass gives `predict`, `set_annotations`, `get_loss` and the two methods below.
    """

    def __init__(self, nlp: Language, name: str, model: Model, scorer: Scorer | None) -> None:
        super().__init__(name)
        self.vocab = nlp.vocab
        self.model = model
        self.cfg: dict[str, Any] = {}
        self.scorer = scorer
        self._pipeline = nlp
        self._before_training: Model | None = None

    def has_gold(self, example: Example) -> bool:
        """Whether an example has anything to teach this component."""
        raise NotImplementedError

    def begin_update(self, docs: Sequence[Doc]) -> tuple[Any, Callable[[Any], None]]:
        """What `predict` gives, and a function that takes the gradient from `get_loss`."""
        raise NotImplementedError

    def annotate(self, docs: Sequence[Doc]) -> None:
        self.set_annotations(docs, self.predict(docs))

    @property
    def before_training(self) -> Model:
        """The network as it was, towards which an output without a gold label is trained."""
        return self._before_training or self.model

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Keep the weights, or make random ones for a network that has none."""
        self._pipeline = nlp or self._pipeline
        if self.model.has_ref("table") and not self.model.get_ref("table").has_param("table"):
            layers.randomise(self.model)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from a batch of examples, and add its loss to `losses`."""
        examples = list(examples)
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if taught := [example for example in examples if self.has_gold(example)]:
            docs = self.annotated([example.predicted for example in taught])
            self.start_training()
            set_dropout_rate(self.model, drop)
            scores, backprop = self.begin_update(docs)
            loss, gradient = self.get_loss(taught, scores)
            backprop(gradient)
            losses[self.name] += loss
            if sgd is not None:
                self.finish_update(sgd)
        super().update(examples)
        return losses

    def start_training(self) -> None:
        """Give the network arrays of its own, and remember it as it was."""
        if self._before_training is None and self.model.attrs["weights"] is not None:
            self._before_training = self.model.attrs["weights"].network()
        weights.unshare(self.model)

    def finish_update(self, sgd: Optimizer) -> None:
        """Apply the gradients that `update` gathered."""
        if self.model.has_ref("table") and self.model.get_ref("table").attrs["gradients"]:
            self.model.finish_update(sgd)
            layers.update_rows(self.model.get_ref("table"), _ROW_RATE * sgd.learn_rate)

    def annotated(self, docs: Sequence[Doc], *, again: bool = False) -> Sequence[Doc]:
        """Training Docs as this component would receive them.

        In `nlp.update` the earlier components annotate the Docs as they pass, whichever pipeline
        this one came from. Those that are frozen, or were never called, are run here, so no
        config can train a network without its inputs.

        again: Whether to annotate even the Docs that have results already.
        """
        bare = [d for d in docs if again or any(stored(d, name) is None for name in self.requires)]
        for doc in run_before(self._pipeline, self, bare):
            require(doc, self.name, *self.requires)
        return docs

    def replace_model(self, model: Model, before_training: Model | None = None) -> None:
        """Take over another network."""
        self.model = model
        self._before_training = before_training

    def __getstate__(self) -> dict[str, Any]:
        compiled = {name: getattr(self, name) for name in ("vocab", "model", "cfg", "scorer")}
        return super().__getstate__() | compiled

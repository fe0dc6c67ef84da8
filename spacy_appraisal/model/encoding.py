"""The encoder's pass over a batch of posts, made once for all the components that share it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from thinc.api import Model

from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.model.batches import Floats, WordBatch
from spacy_appraisal.text.words import Words

PostT = TypeVar("PostT")
ResultT = TypeVar("ResultT")


class LastBatch(Generic[PostT, ResultT]):
    """Wraps a function of a network and some posts, and remembers its latest result.

    A pipeline hands each batch from one component to the next. Where they have the same weights,
    the later one finds the work done; in any other case it does the work itself.
    """

    def __init__(self, compute: Callable[[Model, Sequence[PostT]], ResultT]) -> None:
        self._compute = compute
        self._last: tuple[Any, ...] = (None, None, None)

    def __call__(self, network: Model, posts: Sequence[PostT]) -> ResultT:
        weights = network.attrs["weights"]
        last_weights, last_posts, result = self._last
        if weights is None or weights is not last_weights or posts != last_posts:
            result = self._compute(network, posts)
            self._last = weights, posts, result
        return result


@LastBatch
def encoded(network: Model, posts: Sequence[Words]) -> tuple[WordBatch, Floats]:
    """The encoder's input, and its vector for each word."""
    if not network.get_ref("table").has_param("table"):
        raise AppraisalError(
            "A network whose shape is not the packaged one has no weights until it is trained. "
            "Train it with `spacy train`, or call nlp.initialize with labelled examples."
        )
    batch = network.attrs["word_rows"](posts)
    return batch, network.get_ref("encoder").predict(batch)

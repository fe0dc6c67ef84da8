"""The default model: a thinc network with a vocabulary and one or more heads."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from thinc.api import Linear, Model, chain

from spacy_appraisal.classifier import layers, weights
from spacy_appraisal.classifier.encoding import Batch
from spacy_appraisal.classifier.readings import Floats, Head
from spacy_appraisal.errors import AppraisalError

_POSTS_AT_ONCE = 24  # Their arrays then fit in the processor's cache.


class Network:
    """Turns a `Batch` into the probabilities of each head's readings.

    words: The vocabulary, in the order of the table's rows.
    table: The word rows.
    shape: The other arguments of `build_encoder`.
    heads: The softmaxes. Where two have the same task, the later one answers it.
    """

    def __init__(
        self, words: Sequence[str], table: Floats, shape: dict[str, Any], heads: Sequence[Head]
    ) -> None:
        self.vocabulary = {word: row for row, word in enumerate(words)}
        self.shape = shape
        self.heads = list(heads)
        self.encoder = layers.build_encoder(table, **shape)
        self.embed = self.encoder.get_ref("embed")
        ends = np.cumsum([len(head.readings) for head in heads]).tolist()
        self.columns = [slice(*pair) for pair in zip([0, *ends], ends, strict=False)]
        self.output = Linear(ends[-1], shape["hidden"])
        self.model: Model = layers.start(chain(self.encoder, self.output))
        # What each word adds to each logit directly. It is zero but for heads of users' labels.
        self.votes = np.zeros((len(table), ends[-1]), np.float32)

    @property
    def table(self) -> Floats:
        """The word rows."""
        return np.asarray(self.embed.get_param("table"))

    def softmax(self, logits: Any, batch: Batch) -> list[Floats]:
        """Each head's probabilities, from the model's logits and the words' votes."""
        if len(self.heads) > 1:
            logits = logits + np.add.reduceat(self.votes[batch.rows], batch.firsts) * batch.damping
        return [self.model.ops.softmax(logits[:, columns]) for columns in self.columns]

    def predict(self, batch: Batch) -> list[Floats]:
        """For each head, the probability of each reading of each post."""
        if batch.posts.shape[1] != self.shape["post_width"]:
            raise AppraisalError(
                "emotion_classifier was trained after a pattern_resemblance with other classes or "
                "lengths. Use that one's settings, or train the classifier again."
            )
        return self.softmax(np.vstack([self.model.predict(part) for part in _parts(batch)]), batch)

    def get_state(self) -> dict[str, Any]:
        """The network as msgpack values and arrays."""
        voters = np.flatnonzero(self.votes.any(1))
        return {
            "words": list(self.vocabulary),
            "table": weights.pack_table(self.table),
            "shape": self.shape,
            "heads": [head.readings for head in self.heads],
            "dense": weights.get_dense(self.model),
            "votes": (voters, self.votes[voters]),
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Network":
        """The network that gave `state`."""
        heads = [Head(readings) for readings in state["heads"]]
        network = cls(state["words"], weights.unpack_table(state["table"]), state["shape"], heads)
        weights.set_dense(network.model, state["dense"])
        voters, votes = state["votes"]
        network.votes[voters] = votes
        return network


def _parts(batch: Batch) -> Iterator[Batch]:
    end = 0
    for first in range(0, len(batch.lengths), _POSTS_AT_ONCE):
        posts = slice(first, first + _POSTS_AT_ONCE)
        start, end = end, end + int(batch.lengths[posts].sum())
        yield Batch(
            batch.rows[start:end], batch.words[start:end], batch.lengths[posts], batch.posts[posts]
        )

"""Registers the network. Every spaCy process imports this module, so it stays light."""

from typing import Any

from spacy.util import registry

PACKAGED_NETWORK = {"@architectures": "spacy_appraisal.Network.v1"}
"""The default `model` of the components that learn."""


@registry.architectures("spacy_appraisal.Network.v1")
def make_network(
    width: int | None = None, reaches: list[int] | None = None, clause_width: int | None = None
) -> Any:
    """The encoder with its heads. `Shape` describes the sizes, and None is the packaged size.

    With the packaged shape it has the packaged weights. With any other it learns from nothing.
    """
    from spacy_appraisal.model.network import build_network
    from spacy_appraisal.model.weights import packaged_weights

    packaged = packaged_weights()
    given: dict[str, Any] = {"width": width, "reaches": reaches, "clause_width": clause_width}
    shape = packaged.shape._replace(**{k: size for k, size in given.items() if size is not None})
    if shape == packaged.shape:
        return packaged.network()
    return build_network(shape, packaged.word_rows, packaged.tags)

"""The `post_tagger` component, and the same work for components that run alone."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model

from spacy_appraisal.core import storage
from spacy_appraisal.model import weights
from spacy_appraisal.model.batches import Floats
from spacy_appraisal.model.learned import LearnedStage
from spacy_appraisal.model.readings import given, softmax
from spacy_appraisal.tagging.tagger import best_tags, tag_logits
from spacy_appraisal.tagging.tokens import StringCells, TokenTable, tokens_of_words, with_host_tags
from spacy_appraisal.text import extensions
from spacy_appraisal.text.component import store_words
from spacy_appraisal.text.language import is_english, packaged_check
from spacy_appraisal.text.normalizer import packaged_normalizer
from spacy_appraisal.text.words import Words, words_of


class PostTagger(LearnedStage):
    """Gives parts of speech, lemmas and sentences, and keeps those that a Doc already has.

    It trains on Docs that have Penn Treebank tags.
    """

    factory = "post_tagger"

    @property
    def labels(self) -> tuple[str, ...]:
        """The fine tags."""
        return tuple(sorted({fine for fine, _ in self.model.attrs["tags"]}))

    def predict(self, docs: Sequence[Doc]) -> Floats:
        """The logits of each word's tags."""
        return tag_logits(self.model, _words(docs))

    def set_annotations(self, docs: Sequence[Doc], logits: Floats) -> None:
        """Keep each Doc's tags on it, and on those of its tokens that have none."""
        _store_tags(docs, self.model, logits, on_tokens=True)

    def has_gold(self, example: Example) -> bool:
        return example.reference.has_annotation("TAG")

    def begin_update(self, docs: Sequence[Doc]) -> tuple[Floats, Callable[[Floats], None]]:
        batch = self.model.attrs["word_rows"](_words(docs))
        states, backprop_states = self.model.get_ref("encoder").begin_update(batch)
        logits, backprop = self.model.get_ref("tags").begin_update(states)
        return logits, lambda gradient: backprop_states(backprop(gradient))

    def get_loss(self, examples: Iterable[Example], logits: Floats) -> tuple[float, Floats]:
        """A word learns the tag of the gold token that has exactly its characters, if any does."""
        gold = [
            "" if token is None else token.tag_
            for example in examples
            for token in tokens_of_words(example.reference, words_of(example.predicted))
        ]
        fine = np.array([fine for fine, _ in self.model.attrs["tags"]])
        possible = np.array(gold, str)[:, None] == fine
        possible |= ~possible.any(1, keepdims=True)
        probabilities = softmax(logits)
        gradient = probabilities - given(probabilities, possible)
        return float(np.square(gradient).sum()), gradient

    def get_state(self) -> Any:
        return weights.get_state(self.model)

    def set_state(self, state: Any) -> None:
        if state is not None:
            self.replace_model(weights.from_state(state))


def prepare(docs: Sequence[Doc]) -> None:
    """Store `Words` and `Tags` on the Docs that lack them, leaving their tokens as they are."""
    if untagged := [doc for doc in docs if storage.stored(doc, "post_tagger") is None]:
        network = _packaged_network()
        _store_tags(untagged, network, tag_logits(network, _words(untagged)), on_tokens=False)


@cache
def _packaged_network() -> Model:
    return weights.packaged_weights().network()


def _words(docs: Sequence[Doc]) -> list[Words]:
    if bare := [doc for doc in docs if storage.stored(doc, "slang_normalizer") is None]:
        extensions.register()
        store_words(bare, packaged_normalizer(), packaged_check())
    return list(map(words_of, docs))


def _store_tags(docs: Sequence[Doc], network: Model, logits: Floats, *, on_tokens: bool) -> None:
    posts = list(map(words_of, docs))
    strings = None
    for doc, words, tags in zip(docs, posts, best_tags(network, posts, logits), strict=True):
        tokens = TokenTable(doc)
        if "TAG" not in tokens.missing:
            tags = with_host_tags(doc, words, tags, network.attrs["tags"])
        storage.store(doc, "post_tagger", tuple(tags))
        if on_tokens and (words.forms or is_english(doc)):
            if strings is None or strings.vocab is not doc.vocab:
                strings = StringCells(doc.vocab)
            tokens.write(words, tags, strings)
        elif on_tokens:
            tokens.write_one_sentence()

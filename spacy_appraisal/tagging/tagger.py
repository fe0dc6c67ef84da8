"""Tags the words of a batch of posts."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from spacy_appraisal import storage
from spacy_appraisal.caching import WordCache
from spacy_appraisal.normalization.vocabulary import Vocabulary, packaged_vocabulary
from spacy_appraisal.normalization.words import Words
from spacy_appraisal.tagging.features import Features
from spacy_appraisal.tagging.lemmas import lemma, packaged_exceptions
from spacy_appraisal.tagging.network import DEPTH, network_from
from spacy_appraisal.tagging.sentences import sentence_starts
from spacy_appraisal.tagging.tags import Tags

WEIGHTS = storage.DATA / "tagging" / "tagger.msgpack"

_POSTS_AT_ONCE = 32  # Their arrays then fit in the processor's cache.


class Tagger:
    """A trained network with its lemmatiser.

    model: The `forms` that have a vector, the `labels` (pairs of fine and coarse tag, the
        commonest first), and the network's `weights`.
    exceptions: Irregular lemmas.
    """

    def __init__(
        self, model: dict[str, Any], exceptions: dict[str, str], vocabulary: Vocabulary
    ) -> None:
        self.model = model
        self.exceptions = exceptions
        self.vocabulary = vocabulary
        self.lemmas = WordCache(self._lemma)
        self.usual_coarse = dict(reversed(model["labels"]))
        self._features = Features(model["forms"], vocabulary)
        self._network = network_from(model["weights"])
        self._labels = np.array(model["labels"], dtype=object).T

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.model, self.exceptions, self.vocabulary)

    def __call__(self, posts: Sequence[Words]) -> list[Tags]:
        """The tags of each post."""
        return [
            tags
            for start in range(0, len(posts), _POSTS_AT_ONCE)
            for tags in self._tag(posts[start : start + _POSTS_AT_ONCE])
        ]

    def _tag(self, posts: Sequence[Words]) -> list[Tags]:
        best = self._network.predict(self._features(posts)).argmax(axis=1)
        all_fine, all_coarse = map(tuple, self._labels[:, best].tolist())
        results = []
        end = 0
        for words in posts:
            start = end + DEPTH
            end = start + len(words.forms)
            fine = all_fine[start:end]
            lemmas = tuple(map(self.lemmas.__getitem__, zip(words.forms, fine, strict=True)))
            starts = tuple(sentence_starts(words))
            results.append(Tags(fine, all_coarse[start:end], lemmas, starts))
        return results

    def _lemma(self, word: tuple[str, str]) -> str:
        return lemma(*word, self.exceptions, self.vocabulary)


@cache
def packaged_tagger() -> Tagger:
    """The tagger with the packaged weights, whose caches all pipelines share."""
    return Tagger(storage.read_state(WEIGHTS), packaged_exceptions(), packaged_vocabulary())

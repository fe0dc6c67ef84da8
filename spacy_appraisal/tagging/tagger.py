"""Tags the words of a batch of posts."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from spacy_appraisal.core import storage
from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.tagging.features import Features, padded
from spacy_appraisal.tagging.lemmas import inflects, lemma, packaged_exceptions
from spacy_appraisal.tagging.network import DEPTH, network_from
from spacy_appraisal.tagging.sentences import sentence_starts
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.text.vocabulary import Vocabulary, packaged_vocabulary
from spacy_appraisal.text.words import Words

WEIGHTS = storage.DATA / "tagging" / "tagger.msgpack"

_WORDS_AT_ONCE = 510  # Their arrays then fit in the processor's cache.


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
        self._inflecting = np.array([inflects(fine) for fine, _ in model["labels"]])
        self._irregular = frozenset(key.rpartition(" ")[0] for key in exceptions)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.model, self.exceptions, self.vocabulary)

    def __call__(self, posts: Sequence[Words]) -> list[Tags]:
        """The tags of each post."""
        best = self._best_labels(self._features(posts))
        fine, coarse = map(tuple, self._labels.take(best, axis=1).tolist())
        lemmas = self._lemmatise(posts, fine, self._inflecting.take(best))
        results = []
        end = 0
        for words in posts:
            start = end + DEPTH
            end = start + len(words.forms)
            starts = tuple(sentence_starts(words))
            results.append(Tags(fine[start:end], coarse[start:end], lemmas[start:end], starts))
        return results

    def _best_labels(self, lines: Any) -> Any:
        """A label's number for each line. Parts overlap by the words that the network sees."""
        best = np.zeros(len(lines), "intp")
        for start in range(DEPTH, len(lines) - DEPTH, _WORDS_AT_ONCE):
            scores = self._network.predict(lines[start - DEPTH : start + _WORDS_AT_ONCE + DEPTH])
            best[start : start + len(scores) - 2 * DEPTH] = scores[DEPTH:-DEPTH].argmax(axis=1)
        return best

    def _lemmatise(
        self, posts: Sequence[Words], fine: Sequence[str], inflecting: Any
    ) -> tuple[str, ...]:
        """A lemma for each line of the features. Most words are their own, and need no look-up."""
        forms = padded([words.forms for words in posts], "")
        irregular = np.frombuffer(bytes(map(self._irregular.__contains__, forms)), bool)
        lemmas = self.lemmas
        for index in (inflecting | irregular).nonzero()[0].tolist():
            forms[index] = lemmas[forms[index], fine[index]]
        return tuple(forms)

    def _lemma(self, word: tuple[str, str]) -> str:
        return lemma(*word, self.exceptions, self.vocabulary)


@cache
def packaged_tagger() -> Tagger:
    """The tagger with the packaged weights, whose caches all pipelines share."""
    return Tagger(storage.read_state(WEIGHTS), packaged_exceptions(), packaged_vocabulary())

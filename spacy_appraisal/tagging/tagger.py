"""From the network's tag head to each post's `Tags`."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np
from thinc.api import Model

from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.model.batches import Floats
from spacy_appraisal.model.encoding import encoded
from spacy_appraisal.tagging.lemmas import lemma, packaged_exceptions
from spacy_appraisal.tagging.sentences import sentence_starts
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.text.vocabulary import packaged_vocabulary
from spacy_appraisal.text.words import Words

LEMMAS: WordCache[tuple[str, str], str] = WordCache(
    lambda word: lemma(*word, packaged_exceptions(), packaged_vocabulary())
)
"""The lemma of a form and its fine tag."""


def tag_logits(network: Model, posts: Sequence[Words]) -> Floats:
    """For each word of the posts, a logit for each pair in `network.attrs["tags"]`."""
    return network.get_ref("tags").predict(encoded(network, posts)[1])


def best_tags(network: Model, posts: Sequence[Words], logits: Floats) -> list[Tags]:
    """The tags of each post."""
    fine, coarse = map(tuple, _columns(network.attrs["tags"]).take(logits.argmax(1), 1).tolist())
    forms = chain.from_iterable([words.forms for words in posts])
    lemmas = tuple(map(LEMMAS.__getitem__, zip(forms, fine, strict=True)))
    results = []
    end = 0
    for words in posts:
        start, end = end, end + len(words.forms)
        starts = tuple(sentence_starts(words))
        results.append(Tags(fine[start:end], coarse[start:end], lemmas[start:end], starts))
    return results


@cache
def _columns(tags: tuple[tuple[str, str], ...]) -> np.ndarray:
    return np.array(tags, dtype=object).T

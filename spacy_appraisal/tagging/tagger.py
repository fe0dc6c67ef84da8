"""From the network's tag head to each post's `Tags`."""

from collections.abc import Sequence

from thinc.api import Model

from spacy_appraisal.model.batches import Floats
from spacy_appraisal.model.encoding import encoded
from spacy_appraisal.tagging.lemmas import lemma_of
from spacy_appraisal.tagging.sentences import sentence_starts
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.text.words import Words


def tag_logits(network: Model, posts: Sequence[Words]) -> Floats:
    """For each word of the posts, a logit for each pair in `network.attrs["tags"]`."""
    return network.get_ref("tags").predict(encoded(network, posts)[1])


def best_tags(network: Model, posts: Sequence[Words], logits: Floats) -> list[Tags]:
    """The tags of each post."""
    pairs: tuple[tuple[str, str], ...] = network.attrs["tags"]
    best: list[int] = logits.argmax(1).tolist()
    results = []
    word = 0
    for words in posts:
        fine, coarse, lemmas = [], [], []
        for form in words.forms:
            tag, part = pairs[best[word]]
            fine.append(tag)
            coarse.append(part)
            lemmas.append(lemma_of(form, tag))
            word += 1
        results.append(Tags(tuple(fine), tuple(coarse), tuple(lemmas), sentence_starts(words)))
    return results

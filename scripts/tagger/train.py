"""Trains the packaged tagger on posts tagged by a large spaCy pipeline."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import typer
from thinc.api import Adam, fix_random_seed

from scripts.normalization.texts import labelled_texts, review_texts, unlabelled_texts
from scripts.tagger.teacher import UNSURE, Label, teach
from spacy_appraisal.core import storage
from spacy_appraisal.tagging.features import HASHED_ROWS, Features
from spacy_appraisal.tagging.network import DEPTH, build_network, get_weights
from spacy_appraisal.tagging.tagger import WEIGHTS
from spacy_appraisal.text.normalizer import packaged_normalizer
from spacy_appraisal.text.vocabulary import packaged_vocabulary
from spacy_appraisal.text.words import CAPITALS, HASHTAG, PUNCT, TITLE, WORD, Words

_WIDTH = 48
_FORMS = 17_000
_BATCH = 192
_LEARN_RATE = 0.01
_MIN_LABEL_COUNT = 20
# Hiding a form or its stem now and then teaches the network to tag words that it does not know.
_FORM_DROPOUT = 0.12
_STEM_DROPOUT = 0.06
_UNLABELLED = -1
_CONTRACTED_SHARE = 0.15
_LOWER_CASE_SHARE = 0.05
_ENGLISH_SHARE = 0.55


def fit(posts: Sequence[Words], answers: Sequence[list[Label]], epochs: int) -> dict[str, Any]:
    """A model for `Tagger`."""
    fix_random_seed(0)
    counts = Counter(
        form
        for words in posts
        for form, kind in zip(words.forms, words.kinds, strict=True)
        if kind in (WORD, HASHTAG, PUNCT)
    )
    forms = [form for form, count in counts.most_common(_FORMS) if count > 1]
    seen = Counter(label for labels in answers for label in labels if label != UNSURE)
    labels = [label for label, count in seen.most_common() if count >= _MIN_LABEL_COUNT]
    ids = {label: index for index, label in enumerate(labels)}
    padding = [_UNLABELLED] * DEPTH
    truths = [np.array(padding + [ids.get(x, _UNLABELLED) for x in answer]) for answer in answers]
    features = Features(forms, packaged_vocabulary())
    inputs = [features([words])[:-DEPTH] for words in posts]
    network = build_network(HASHED_ROWS + len(forms), _WIDTH, len(labels))
    network.initialize()
    optimizer = Adam(_LEARN_RATE, use_averages=False)
    order = list(range(len(posts)))
    for epoch in range(epochs):
        random.shuffle(order)
        for start in range(0, len(order), _BATCH):
            optimizer.learn_rate = _LEARN_RATE * (1 - (epoch + start / len(order)) / epochs)
            batch = order[start : start + _BATCH]
            rows: Any = np.concatenate([*(inputs[index] for index in batch), features([])])
            chance = np.random.random(len(rows))
            rows[chance < _FORM_DROPOUT, 0] = 0
            rows[chance < _STEM_DROPOUT, 1] = 0
            truth = np.concatenate([*(truths[index] for index in batch), padding])
            scores, backprop = network.begin_update(rows)
            gradient: Any = network.ops.softmax(scores)
            gradient[np.arange(len(truth)), truth] -= 1
            gradient[truth == _UNLABELLED] = 0
            backprop(gradient / len(truth))
            network.finish_update(optimizer)
    return {"forms": forms, "labels": labels, "weights": get_weights(network)}


def _is_english(words: Words) -> bool:
    forms = [form for form, kind in zip(words.forms, words.kinds, strict=True) if kind == WORD]
    standard = packaged_vocabulary().standard
    return sum(form in standard for form in forms) > _ENGLISH_SHARE * len(forms)


def sample_posts(texts: list[str], size: int) -> list[Words]:
    """The words of some English texts, drawn at random."""
    shuffled = random.Random(0).sample(texts, len(texts))
    posts = (Words(*packaged_normalizer()(text)[:5]) for text in shuffled)
    return list(islice(filter(_is_english, posts), size))


def roughen(posts: Sequence[Words], answers: Sequence[list[Label]]) -> Iterator[Words]:
    """The posts, some with what misleads the teacher: no capitals, or `phone 's` for `phone is`."""
    chance = random.Random(0).random
    for words, labels in zip(posts, answers, strict=True):
        forms = list(words.forms)
        for index in range(1, len(forms)):
            after_noun = labels[index - 1][0] in ("NN", "NNP")
            if forms[index] == "is" and after_noun and chance() < _CONTRACTED_SHARE:
                forms[index] = "'s"
        kept = ~(TITLE | CAPITALS) if chance() < _LOWER_CASE_SHARE else ~0
        yield words._replace(forms=forms, styles=[style & kept for style in words.styles])


def main(
    teacher: str = "en_core_web_lg", posts: int = 75_000, epochs: int = 8, output: Path = WEIGHTS
) -> None:
    """Tag POSTS posts with TEACHER, train on them and write the weights."""
    words = sample_posts(labelled_texts(), posts * 2 // 3)
    words += sample_posts(unlabelled_texts(), posts // 3)
    words += sample_posts(review_texts(), posts)
    answers = list(teach(words, teacher))
    output.write_bytes(storage.pack(fit(list(roughen(words, answers)), answers, epochs)))


if __name__ == "__main__":
    typer.run(main)

"""Trains the packaged tagger on posts tagged by a large spaCy pipeline."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import typer
from thinc.api import Adam, fix_random_seed

from scripts.normalization.texts import labelled_texts, unlabelled_texts
from scripts.tagger.teacher import Label, teach
from spacy_appraisal import storage
from spacy_appraisal.normalization.normalizer import packaged_normalizer
from spacy_appraisal.normalization.vocabulary import packaged_vocabulary
from spacy_appraisal.normalization.words import HASHTAG, PUNCT, WORD, Words
from spacy_appraisal.tagging.features import HASHED_ROWS, Features
from spacy_appraisal.tagging.network import DEPTH, build_network, get_weights
from spacy_appraisal.tagging.tagger import WEIGHTS

_WIDTH = 64
_FORMS = 13_000
_BATCH = 128
_LEARN_RATE = 0.006
_MIN_LABEL_COUNT = 20
# Hiding a form now and then teaches the network to tag words that it does not know.
_FORM_DROPOUT = 0.08
_UNLABELLED = -1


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
    seen = Counter(label for labels in answers for label in labels)
    labels = sorted(label for label, count in seen.items() if count >= _MIN_LABEL_COUNT)
    ids = {label: index for index, label in enumerate(labels)}
    padding = [_UNLABELLED] * DEPTH
    truths = [[ids.get(label, _UNLABELLED) for label in answer] + padding for answer in answers]
    features = Features(forms, packaged_vocabulary())
    network = build_network(HASHED_ROWS + len(forms), _WIDTH, len(labels))
    network.initialize()
    optimizer = Adam(_LEARN_RATE, use_averages=False)
    order = list(range(len(posts)))
    for epoch in range(epochs):
        random.shuffle(order)
        for start in range(0, len(order), _BATCH):
            optimizer.learn_rate = _LEARN_RATE * (1 - (epoch + start / len(order)) / epochs)
            batch = order[start : start + _BATCH]
            rows = features(posts[index] for index in batch)
            rows[np.random.random(len(rows)) < _FORM_DROPOUT, 0] = 0
            truth = np.concatenate([padding, *(truths[index] for index in batch)])
            scores, backprop = network.begin_update(rows)
            gradient = network.ops.softmax(scores)
            gradient[np.arange(len(truth)), truth] -= 1
            gradient[truth == _UNLABELLED] = 0
            backprop(gradient / len(truth))
            network.finish_update(optimizer)
    return {"forms": forms, "labels": labels, "weights": get_weights(network)}


def main(
    teacher: str = "en_core_web_lg", posts: int = 60_000, epochs: int = 6, output: Path = WEIGHTS
) -> None:
    """Tag POSTS posts with TEACHER, train on them and write the weights."""
    sample = random.Random(0).sample
    texts = sample(labelled_texts(), posts * 2 // 3) + sample(unlabelled_texts(), posts // 3)
    words = [Words(*packaged_normalizer()(text)[:5]) for text in texts]
    output.write_bytes(storage.pack(fit(words, list(teach(words, teacher)), epochs)))


if __name__ == "__main__":
    typer.run(main)

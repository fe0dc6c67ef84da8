"""Fine-tune the packaged pipeline in memory, as `spacy train configs/default.cfg` does."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import cast

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, load_config, registry

import spacy_appraisal
from spacy_appraisal.classifier.component import EmotionClassifier

CONFIG = Path(__file__).resolve().parents[2] / "configs" / "default.cfg"


def finetuned(docs: Sequence[Doc], seed: int = 0) -> Language:
    """The packaged pipeline after the config's epochs on Docs with gold `cats`."""
    training = load_config(CONFIG)["training"]
    parts = registry.resolve({name: training[name] for name in ("optimizer", "batcher")})
    optimizer, batcher = parts["optimizer"], parts["batcher"]
    fix_random_seed(seed)
    nlp = spacy_appraisal.load()
    classifier = cast(EmotionClassifier, nlp.get_pipe("emotion_classifier"))
    examples = [Example(nlp.make_doc(doc.text), doc) for doc in docs]
    classifier.initialize(lambda: examples)
    rng = Random(seed)
    for _ in range(training["max_epochs"]):
        rng.shuffle(examples)
        for batch in batcher(examples):
            classifier.update(batch, drop=training["dropout"], sgd=optimizer)
            optimizer.step_schedules()
    return nlp

"""The default model in the experiments."""

from collections.abc import Sequence

import numpy as np
from spacy.language import Language

import spacy_appraisal
from scripts.papers.finetune import finetuned
from scripts.papers.outcome import Labels
from spacy_appraisal.core.examples import Gold


def fine_tune(texts: Sequence[str], golds: Sequence[Gold]) -> Language:
    """The packaged pipeline after the default config's training on labelled posts."""
    tokenizer = spacy_appraisal.load().tokenizer
    docs = [tokenizer(text) for text in texts]
    for doc, gold in zip(docs, golds, strict=True):
        doc.cats = {f"{task}:{label}": 1.0 for task, label in gold.items()}
    return finetuned(docs)


def answers(nlp: Language, texts: Sequence[str], task: str, classes: Sequence[str]) -> Labels:
    """For each post, the most probable of the given classes."""
    scores = [[doc.cats[f"{task}:{label}"] for label in classes] for doc in nlp.pipe(texts)]
    return np.array(classes)[np.argmax(scores, axis=1)]

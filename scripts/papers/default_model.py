"""The default model in the experiments."""

from collections.abc import Sequence
from typing import cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed

import spacy_appraisal
from scripts.corpora import Row
from scripts.papers.finetune import finetuned
from scripts.papers.outcome import Labels
from spacy_appraisal.core.examples import Gold
from spacy_appraisal.core.places import span_at
from spacy_appraisal.model.batches import Floats
from spacy_appraisal.model.learned import LearnedStage
from spacy_appraisal.targets.found import mentions_of
from spacy_appraisal.text.words import words_of
from spacy_appraisal.training import fitting


def fine_tune(texts: Sequence[str], golds: Sequence[Gold]) -> Language:
    """The packaged pipeline after the default config's training on labelled posts."""
    tokenizer = spacy_appraisal.load().tokenizer
    docs = [tokenizer(text) for text in texts]
    for doc, gold in zip(docs, golds, strict=True):
        doc.cats = {f"{task}:{label}": 1.0 for task, label in gold.items()}
    return finetuned(docs)


def scores(nlp: Language, texts: Sequence[str], task: str, classes: Sequence[str]) -> Floats:
    """For each post, the probabilities of the given classes.

    A post that is taken for another language has no scores, and counts as neutral.
    """
    rows = [
        [doc.cats.get(f"{task}:{label}", label == "neutral") for label in classes]
        for doc in nlp.pipe(texts)
    ]
    return np.array(rows, np.float32)


def answers(nlp: Language, texts: Sequence[str], task: str, classes: Sequence[str]) -> Labels:
    """For each post, the most probable of the given classes."""
    return np.array(classes)[scores(nlp, texts, task, classes).argmax(1)]


def with_votes(probabilities: Floats, votes: Labels, classes: Sequence[str]) -> Labels:
    """The most probable classes, once the one that is voted for counts double."""
    return np.array(classes)[(probabilities * (1 + np.equal.outer(votes, classes))).argmax(1)]


def towards_topics(train: Sequence[Row], test: Sequence[Row]) -> Labels:
    """The answers of `sentiment_towards`, after the matcher has learnt each topic's mentions."""
    fix_random_seed(0)
    nlp = spacy_appraisal.load(exclude=["pattern_resemblance", "emotion_classifier"])
    docs = nlp.pipe(row.text for row in train)
    examples = [Example(doc, _gold(nlp, doc, row)) for doc, row in zip(docs, train, strict=True)]
    fitting.fine_tune(cast(LearnedStage, nlp.get_pipe("hybrid_target_matcher")), examples)
    pairs = nlp.pipe(((row.text, row.topic) for row in test), as_tuples=True)
    return np.array([doc._.sentiment_towards(topic) or "neutral" for doc, topic in pairs])


def _gold(nlp: Language, analysed: Doc, row: Row) -> Doc:
    words, gold = words_of(analysed), nlp.make_doc(row.text)
    gold.spans["targets"] = [
        span_at(gold, (words.starts[start], words.ends[end - 1], row.label))
        for start, end in mentions_of(analysed, row.topic)
    ]
    return gold

"""Korenek and Šimko's experiments: ten folds of the Sanders corpus."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import StratifiedKFold
from spacy.language import Language
from spacy.tokens import Doc

import spacy_appraisal
from scripts import corpora
from scripts.measures.targets import holds_topic
from scripts.papers import default_model, models
from scripts.papers.outcome import Labels, Outcome
from scripts.papers.published import SENTIMENTS
from spacy_appraisal.features import feature_matrix
from spacy_appraisal.targets.found import patterns_of

FOLDS = 10
NEAR_DUPLICATE = 0.8
_NOT_CONTENT = re.compile(r"\brt\b|@\w+|https?://\S+")

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class SandersResults:
    """What the experiments found.

    outcomes: By model or variant, the answers for every tweet from the fold that held it out.
    folds: Each tweet's fold.
    has_duplicate: For each tweet, whether another fold has a near-duplicate of it.
    topic_found: For each tweet, whether one of its targets holds its topic.
    default_topic_found: The same for the default pipeline's targets.
    pattern_matches: How often each hybrid pattern matched.
    """

    outcomes: dict[str, Outcome]
    folds: Rows
    has_duplicate: NDArray[np.bool_]
    topic_found: NDArray[np.bool_]
    default_topic_found: NDArray[np.bool_]
    pattern_matches: Counter[str]


def run() -> SandersResults:
    """Cross-validate the paper's config, its variants and the default model in the same folds."""
    rows = corpora.read("sanders", "test")
    texts, gold, topics = map(np.array, zip(*(row[:3] for row in rows), strict=True))
    folds = assign_folds(gold)

    def cross_validate(answer: Callable[[Rows, Rows], Labels]) -> Outcome:
        predicted = np.empty_like(gold)
        for fold in range(FOLDS):
            held = np.flatnonzero(folds == fold)
            predicted[held] = answer(np.flatnonzero(folds != fold), held)
        return Outcome(gold, predicted, SENTIMENTS)

    nlp, learner = models.paper_pipeline("korenek")
    docs = list(nlp.pipe(texts.tolist()))

    def svm(families: Sequence[str], towards: Sequence[str] | None = None) -> Outcome:
        values = feature_matrix(docs, families, towards=towards).values
        return cross_validate(
            lambda rest, held: models.paper_model(learner, values[rest], gold[rest], values[held])
        )

    tuned_scores = np.empty((len(gold), len(SENTIMENTS)), np.float32)

    def fine_tuned(rest: Rows, held: Rows) -> Labels:
        golds = [{"sentiment": label} for label in gold[rest].tolist()]
        tuned = default_model.fine_tune(texts[rest].tolist(), golds)
        tested = texts[held].tolist()
        tuned_scores[held] = default_model.scores(tuned, tested, "sentiment", SENTIMENTS)
        return np.array(SENTIMENTS)[tuned_scores[held].argmax(1)]

    def told_the_topic(rest: Rows, held: Rows) -> Labels:
        """It follows `fine_tuned`, whose scores it takes."""
        votes = default_model.towards_topics([rows[i] for i in rest], [rows[i] for i in held])
        return default_model.with_votes(tuned_scores[held], votes, SENTIMENTS)

    packaged = spacy_appraisal.load()
    outcomes = {
        "majority": cross_validate(lambda rest, held: models.majority(gold[rest], len(held))),
        "config": svm(learner.families),
        "topic_sentences": svm(learner.families, topics.tolist()),
        "without_targets": svm(["microblog", "post_score"]),
        "without_score": svm(["microblog"]),
        "tfidf": cross_validate(
            lambda rest, held: models.tfidf(texts[rest].tolist(), gold[rest], texts[held].tolist())
        ),
        "packaged": Outcome(gold, _sentiments(packaged, texts), SENTIMENTS),
        "fine_tuned": cross_validate(fine_tuned),
        "told_the_topic": cross_validate(told_the_topic),
    }
    return SandersResults(
        outcomes,
        folds,
        has_near_duplicate(texts.tolist(), folds),
        _topic_found(docs, topics),
        _topic_found(packaged.pipe(texts.tolist()), topics),
        Counter(pattern for doc in docs for pattern in patterns_of(doc)),
    )


def assign_folds(gold: Labels) -> Rows:
    """A random fold for each post, with the same mix of classes in each."""
    folds = np.empty(len(gold), dtype=np.intp)
    splits = StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(gold, gold)
    for fold, (_, held) in enumerate(splits):
        folds[held] = fold
    return folds


def has_near_duplicate(texts: Sequence[str], folds: Rows) -> NDArray[np.bool_]:
    """For each post, whether a post of another fold has nearly the same set of words."""
    content = [_NOT_CONTENT.sub(" ", text.lower()) for text in texts]
    words = CountVectorizer(binary=True, dtype=np.float32).fit_transform(content)
    shared = (words @ words.T).toarray()
    sizes = shared.diagonal()
    jaccard = shared / np.maximum(1, sizes[:, None] + sizes - shared)
    return np.asarray(((jaccard >= NEAR_DUPLICATE) & (folds[:, None] != folds)).any(axis=1))


def _sentiments(nlp: Language, texts: NDArray[np.str_]) -> Labels:
    return default_model.answers(nlp, texts.tolist(), "sentiment", SENTIMENTS)


def _topic_found(docs: Iterable[Doc], topics: Iterable[str]) -> NDArray[np.bool_]:
    return np.array(list(map(holds_topic, docs, topics)))

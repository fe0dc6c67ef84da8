"""Puts feature families side by side."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

from spacy_appraisal.core.storage import require
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.features import bouazizi, korenek
from spacy_appraisal.features.post import CountedWords, Names, read_post
from spacy_appraisal.features.word_lists import WordLists, packaged_word_lists
from spacy_appraisal.patterns.record import pattern_matrix, pattern_names

KORENEK = ("microblog", "target_score")
"""The families of Korenek and Šimko's 9 features."""

BOUAZIZI = ("sentiment", "punctuation", "unigram", "pattern")
"""The families of Bouazizi and Ohtsuki's 83 features."""

_FAMILIES = (*KORENEK, "post_score", *BOUAZIZI)
_LATER_STAGES = {"target_score": "hybrid_target_matcher", "pattern": "pattern_resemblance"}


class FeatureMatrix(NamedTuple):
    """A row for each post, and the name of each column."""

    values: NDArray[np.float32]
    names: list[str]


def feature_matrix(
    docs: Iterable[Doc],
    families: str | Sequence[str],
    *,
    towards: Sequence[Names] | None = None,
    training: bool = False,
    word_lists: WordLists | None = None,
) -> FeatureMatrix:
    """The features of annotated Docs.

    families: `KORENEK`, `BOUAZIZI`, or any of their families and `post_score`.
    towards: For each Doc, a target's name or aliases. Only sentences that mention it count.
    training: Set it for the rows that a model learns from; see `pattern_matrix`.
    word_lists: Lists to count in place of the packaged ones.
    """
    families = [families] if isinstance(families, str) else families
    components = required_components(families)
    docs = list(docs)
    if not docs:
        raise AppraisalError("feature_matrix needs at least one Doc.")
    for doc in docs:
        if not isinstance(doc, Doc):
            raise AppraisalError("feature_matrix takes Docs, such as those of nlp.pipe(texts).")
        require(doc, "feature_matrix", *components)
    if towards is not None and (isinstance(towards, str) or len(towards) != len(docs)):
        raise AppraisalError("towards needs one target for each Doc.")
    if towards is not None and "pattern" in families:
        raise AppraisalError("The pattern features describe a whole post, so they take no target.")

    functions = _functions(word_lists or packaged_word_lists())
    posts = list(map(read_post, docs, towards) if towards else map(read_post, docs))
    blocks, names = [], []
    for family in families:
        if family == "pattern":
            blocks.append(pattern_matrix(docs, training=training))
            names += pattern_names(docs[0])
        else:
            rows = [list(functions[family](post).values()) for post in posts]
            blocks.append(np.array(rows, dtype=np.float32))
            names += list(functions[family](posts[0]))
    return FeatureMatrix(np.hstack(blocks), names)


def required_components(families: Sequence[str]) -> tuple[str, ...]:
    """The components whose results the families read."""
    if not families or not set(families) <= set(_FAMILIES):
        raise AppraisalError(
            f"The feature families are {', '.join(_FAMILIES)}; got {list(families)}."
        )
    later = (stage for family, stage in _LATER_STAGES.items() if family in families)
    return ("appraisal_tagger", *later)


def _functions(lists: WordLists) -> dict[str, Callable[[CountedWords], dict[str, float]]]:
    emotions = {emotion: frozenset(words) for emotion, words in lists.emotions.items()}
    return {
        "microblog": korenek.microblog,
        "target_score": korenek.target_score,
        "post_score": korenek.post_score,
        "sentiment": partial(bouazizi.sentiment, joking=frozenset(lists.joking)),
        "punctuation": bouazizi.punctuation,
        "unigram": partial(bouazizi.unigram, lists=emotions),
    }

"""The theme matcher's record: each theme of a post, with the characters that show it."""

from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_appraisal.core import storage
from spacy_appraisal.text.words import words_of
from spacy_appraisal.themes.codebook import Codebook
from spacy_appraisal.themes.matching import matcher_of

COMPONENT = "theme_matcher"


def store_themes(
    docs: Sequence[Doc], codebook: Codebook, min_similarity: float | None = None
) -> None:
    """Apply a codebook to Docs that `slang_normalizer` has seen, as `theme_matcher` does.

    A post's record lists its themes, the main one first. Each has a name, a score, and the
    first character and the one after the last of each piece of evidence.
    """
    words = [words_of(doc) for doc in docs]
    found = matcher_of(codebook, min_similarity).match([post.forms for post in words])
    for doc, post, hits in zip(docs, words, found, strict=True):
        record = [
            (
                codebook[theme].name,
                score,
                [(post.starts[start], post.ends[end - 1]) for start, end in evidence],
            )
            for theme, score, evidence in hits
        ]
        storage.store(doc, COMPONENT, record)

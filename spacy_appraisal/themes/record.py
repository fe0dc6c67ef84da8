"""The theme matcher's record: each theme of a post, with the characters that show it."""

from collections.abc import Sequence

from spacy.tokens import Doc

from spacy_appraisal.core import storage
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.text.words import words_of
from spacy_appraisal.themes.codebook import Codebook
from spacy_appraisal.themes.matching import MIN_SIMILARITY, matcher_of
from spacy_appraisal.themes.wording import Wording

COMPONENT = "theme_matcher"


def store_themes(
    docs: Sequence[Doc], codebook: Codebook, min_similarity: float = MIN_SIMILARITY
) -> None:
    """Apply a codebook to Docs that have `Words` and `Tags`, as `theme_matcher` does.

    A post's record lists its themes, the main one first. Each has a name, a score, and the
    first character and the one after the last of each piece of evidence.
    """
    words = [words_of(doc) for doc in docs]
    posts = [
        Wording(post.forms, tags_of(doc).sentence_starts)
        for doc, post in zip(docs, words, strict=True)
    ]
    found = matcher_of(codebook, min_similarity)(posts)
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

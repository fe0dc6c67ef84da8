"""The words that no rule may make out of what a writer typed."""

from functools import cache

from spacy_appraisal.core.word_lists import word_list


@cache
def _slurs() -> frozenset[str]:
    words = word_list("text.slur")
    return frozenset(word + ending for word in words for ending in ("", "s", "z"))


def is_slur(word: str) -> bool:
    """Whether the word is a term of abuse for a group of people."""
    return word.lower() in _slurs()

"""Format 1 of `slang_normalizer`."""

from typing import Any

from spacy_appraisal.text.language import packaged_check
from spacy_appraisal.text.slurs import is_slur


def record(old: Any) -> Any:
    """Every post was read as English, and as having no markup."""
    return *old, (), True


def state(old: Any) -> Any:
    """Drop the packaged rows that wrote a slur. A user's own rows give no `words`, and stay.

    The packaged language check joins it.
    """
    entries, *others = old["lists"]
    kept = {
        term: (normalized, words, *flags)
        for term, (normalized, words, *flags) in entries.items()
        if not (words and is_slur(normalized))
    }
    return {**old, "lists": (kept, *others), "language": packaged_check().model}

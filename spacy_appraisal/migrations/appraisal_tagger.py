"""Format 1 knew no sources and no invoked attitudes."""

from typing import Any

from spacy_appraisal.appraisal.lexicon import packaged_lexicon


def record(old: Any) -> Any:
    """Every stored attitude was scored as the writer's own, so it stays that."""
    marks, clauses, score = old
    return [(*mark, None, False) for mark in marks], clauses, score, "appraisal"


def state(old: Any) -> Any:
    """A saved entry is invoked if the packaged one of its term and category is."""
    invoked = {(e.term, e.category) for e in packaged_lexicon().entries if e.invoked}
    return {"entries": [(*row, (row[0], row[2]) in invoked) for row in old["entries"]]}

"""The appraisal profile: how often each of Martin and White's categories is used, and how."""

from collections import defaultdict
from typing import NamedTuple

from spacy_appraisal.report.ledger import Ledger

_WORDS = 5


class CategoryUse(NamedTuple):
    """How often an appraisal category is used, and its commonest types and words with counts."""

    name: str
    uses: int
    positive: int
    negative: int
    types: list[tuple[str, int]]
    words: list[tuple[str, int]]


class Profile(NamedTuple):
    """The categories of each appraisal label, commonest first, and the posts with an attitude."""

    categories: dict[str, list[CategoryUse]]
    with_attitude: int


def profile_of(ledger: Ledger) -> Profile:
    """The profile of all the posts."""
    categories = defaultdict(list)
    for label, category, *uses in ledger.rows(
        "SELECT label, category, sum(uses), sum(uses * (sign > 0)), sum(uses * (sign < 0)) "
        "FROM spans GROUP BY 1, 2 ORDER BY 3 DESC, 2"
    ).fetchall():
        types, words = (
            ledger.rows(
                f"SELECT {column}, sum(uses) FROM spans WHERE label = ? AND category = ? "
                f"AND {column} != '' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {_WORDS}",
                label,
                category,
            ).fetchall()
            for column in ("type", "wording")
        )
        categories[label].append(CategoryUse._make([category, *uses, types, words]))
    (with_attitude,) = ledger.rows("SELECT sum(has_attitude) FROM posts").fetchone()
    return Profile(dict(categories), with_attitude)

"""The target matcher's record: what a post's opinions are about."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.storage import stored

COMPONENT = "hybrid_target_matcher"


class Found(NamedTuple):
    """One target.

    start: The index of its first word.
    end: The index after its last word.
    score: The sum of its attitudes' signed scores; 0 for a neutral target.
    pattern: The rule that found it: one of the paper's, `S1` to `P5`, or a name such as `copula`.
    marks: The indices of its attitudes among the post's marks.
    name: Its canonical name. A resolved pronoun has the name of what it refers to.
    is_pronoun: Whether it is a pronoun that was not resolved.
    """

    start: int
    end: int
    score: float
    pattern: str
    marks: Sequence[int]
    name: str
    is_pronoun: bool


def targets_of(doc: Doc) -> Sequence[Found]:
    """The targets, in text order, of a Doc that `hybrid_target_matcher` has seen."""
    return list(map(Found._make, stored(doc, COMPONENT)[0]))


def patterns_of(doc: Doc) -> Sequence[str]:
    """The paper's patterns (`S1` to `P5`) that matched the post, once for each match."""
    return stored(doc, COMPONENT)[1]

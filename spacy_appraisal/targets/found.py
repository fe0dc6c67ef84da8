"""The target matcher's record: what a post's opinions are about."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.core.storage import stored
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.targets.links import title_words
from spacy_appraisal.targets.names import Names
from spacy_appraisal.targets.partial_names import partial_mentions
from spacy_appraisal.targets.positions import matched_patterns
from spacy_appraisal.targets.post import Extent, post_of
from spacy_appraisal.targets.roles import roles_of
from spacy_appraisal.text.words import words_of

COMPONENT = "hybrid_target_matcher"
LABEL = "TARGET"


class Found(NamedTuple):
    """One target.

    start: The index of its first word.
    end: The index after its last word.
    score: How strongly it is praised or, below 0, faulted; 0 for a neutral target.
    pattern: What found it: one of the paper's patterns, `S1` to `P5`, or a name such as `learned`.
    marks: The indices of its attitudes among the post's marks.
    name: Its canonical name.
    is_pronoun: Whether it is a pronoun that was not resolved.
    cues: The start and end of each run of words that implies an opinion without an attitude.
    """

    start: int
    end: int
    score: float
    pattern: str
    marks: Sequence[int]
    name: str
    is_pronoun: bool
    cues: Sequence[Sequence[int]]


class TargetRecord(NamedTuple):
    """All that the matcher keeps on a Doc.

    targets: The fields of a `Found` for each target, in text order.
    aliased: For each name with aliases that the post has: its keys, and where it stands.
    titles: The word and title of each link that is a target.
    towards: The fields of `Towards`; empty for the paper's method, and None in format 1.
    spans_key: The span group that shows the targets.
    """

    targets: Sequence[Any]
    aliased: Sequence[tuple[Sequence[str], Sequence[Extent]]]
    titles: Sequence[tuple[int, str]]
    towards: Sequence[bytes] | None
    spans_key: str


def targets_of(doc: Doc) -> Sequence[Found]:
    """The targets, in text order, of a Doc that `hybrid_target_matcher` has seen."""
    return list(map(Found._make, TargetRecord(*stored(doc, COMPONENT)).targets))


def patterns_of(doc: Doc) -> Sequence[str]:
    """The paper's patterns (`S1` to `P5`) that matched the post, once for each match."""
    words, tags, _, clauses = post_of(doc)
    return matched_patterns(roles_of(words, tags), words.forms, clauses)


def mentions_of(doc: Doc, names: str | Iterable[str]) -> list[Extent]:
    """Where a name or any of its aliases stands, as ranges of word indices in text order.

    The aliases in the component's config count too, and so does a link that is a target and has
    the name in its title. Failing all these, a partial mention does.
    """
    _, aliased, titles, _, _ = TargetRecord(*stored(doc, COMPONENT))
    aliases = (names,) if isinstance(names, str) or not isinstance(names, Iterable) else (*names,)
    wanted = _names(aliases)
    post = doc.text, words_of(doc), tags_of(doc)
    found = {(start, end) for start, end, _ in wanted.find(*post)}
    for keys, places in aliased:
        if any(key in wanted for key in keys):
            found.update((start, end) for start, end in places)
    found.update((word, word + 1) for word, title in titles if any(wanted.scan(title_words(title))))
    return sorted(found or {place for name in aliases for place in partial_mentions(name, *post)})


@lru_cache(maxsize=256)
def _names(aliases: tuple[str, ...]) -> Names:
    if not aliases:
        raise AppraisalError("Give a name, or a list of at least one.")
    return Names({aliases[0]: aliases})

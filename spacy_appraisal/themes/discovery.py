"""Finds what a file's opinions are about.

It takes the `Wording` of each post in a bounded sample, and gives a codebook.
`analysis.theme_survey` draws the sample from a file and runs the pipeline on it.
"""

from collections.abc import Collection, Sequence

from spacy_appraisal.core.subject_vectors import Floats, packaged_vectors
from spacy_appraisal.themes.codebook import DEFAULT_THEMES, Codebook, Theme
from spacy_appraisal.themes.grouping import group_terms
from spacy_appraisal.themes.matching import CodebookMatcher
from spacy_appraisal.themes.naming import Members, names_for
from spacy_appraisal.themes.passages import Sample, passages_of
from spacy_appraisal.themes.terms import Terms, terms_of
from spacy_appraisal.themes.wording import Wording

_MOST_DRAWN = 2
_TRIES = 4


def discover_themes(posts: Sequence[Wording], max_themes: int = DEFAULT_THEMES) -> Codebook:
    """The posts' themes, the weightiest first. Too few posts, or posts about nothing, give none."""
    passages = passages_of(posts)
    return themes_in(Sample(passages), max_themes) if passages else ()


def themes_in(
    sample: Sample, most: int, barred: Collection[str] = (), weights: Floats | float = 1
) -> Codebook:
    """The themes of a sample's passages.

    barred: Names and words that are in no keyword.
    weights: How much each passage counts.
    """
    terms = terms_of(sample, barred)
    stand_ins: set[int] = set()
    for _ in range(_TRIES):
        groups = group_terms(terms, sample, most, stand_ins, weights)
        members = _members(groups, terms, sample.passages)
        overdrawn = [
            g for g, own in zip(groups, members, strict=True) if _is_overdrawn(g, terms, own)
        ]
        for group in overdrawn:
            stand_ins.update(_stand_ins(group, terms, members[groups.index(group)]))
        if not overdrawn:
            break
    themes: dict[str, Theme] = {}
    for group, own in zip(groups, members, strict=True):
        # Two themes can share a complaint, but never a term.
        names = (name for name in names_for(group, terms, own) if name not in themes)
        if group not in overdrawn and (name := next(names, None)):
            themes[name] = Theme(name, tuple(terms.texts[term] for term in group))
    return tuple(themes.values())


def _members(groups: list[list[int]], terms: Terms, passages: Sequence[Wording]) -> list[Members]:
    """The passages that each group would get as their main theme."""
    keywords = [tuple(terms.texts[term] for term in group) for group in groups]
    members: dict[str, Members] = {words[0]: [] for words in keywords}
    if groups:
        codebook = tuple(Theme(words[0], words) for words in keywords)
        match = CodebookMatcher(codebook, packaged_vectors(), min_similarity=None)
        for passage, hits in zip(passages, match(passages), strict=True):
            if hits:
                members[hits[0].name].append((passage, hits[0]))
    return list(members.values())


def _is_overdrawn(group: list[int], terms: Terms, members: Members) -> bool:
    """Whether a group draws many more passages than have its terms.

    It then stands in for the whole: every "great hotel" is somewhat about "holiday and travel".
    """
    return len(members) > _MOST_DRAWN * terms.passages_with(group)


def _stand_ins(group: list[int], terms: Terms, members: Members) -> list[int]:
    """The half of a group's terms that do most to draw its passages, for their number of uses."""
    drawn = packaged_vectors().subjects(passage.forms for passage, _ in members).sum(axis=0)
    pulls = terms.vectors[group] @ drawn / terms.uses[group].getnnz(axis=1) ** 0.25
    return [group[at] for at in (-pulls).argsort(kind="stable")[: (len(group) + 1) // 2]]

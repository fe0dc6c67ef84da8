"""Finds what a file's opinions are about.

It takes the `Wording` of each post in a bounded sample, and gives a codebook.
`analysis.theme_survey` draws the sample from a file and runs the pipeline on it.
"""

from collections import Counter
from collections.abc import Sequence

from spacy_appraisal.themes.codebook import Codebook, Theme
from spacy_appraisal.themes.matching import CodebookMatcher
from spacy_appraisal.themes.naming import name_of
from spacy_appraisal.themes.terms import Passage, Term, passages_of, terms_of
from spacy_appraisal.themes.whole import words_for_the_whole
from spacy_appraisal.themes.wording import Wording

DEFAULT_THEMES = 15
MOST_THEMES = 60

_MOST_DRAWN = 2


def discover_themes(posts: Sequence[Wording], max_themes: int = DEFAULT_THEMES) -> Codebook:
    """The posts' themes, the weightiest first. Too few posts, or posts about nothing, give none."""
    # SciPy takes a while to import, which the commands that find no themes should not pay.
    from spacy_appraisal.themes.grouping import group_terms

    passages = passages_of(posts)
    whole = words_for_the_whole(terms_of(passages), len(passages))
    terms = terms_of(passages, whole)
    groups = group_terms(terms, passages, max_themes)
    if whole and (stand_ins := _stand_ins(groups, passages)):
        terms = [term for term in terms if term.roots not in stand_ins]
        groups = group_terms(terms, passages, max_themes)
    themes: dict[str, Theme] = {}
    for group in groups:
        # Two themes can share a complaint, but never a term.
        names = name_of(group, passages), *(term.text for term in group)
        if name := next((name for name in names if name not in themes), None):
            themes[name] = Theme(name, tuple(term.text for term in group))
    return tuple(themes.values())


def _stand_ins(
    groups: Sequence[Sequence[Term]], passages: Sequence[Passage]
) -> set[tuple[str, ...]]:
    """The terms of the groups that would draw many more posts by meaning than by keyword.

    Those stand in for the whole: every "great hotel" is somewhat about "holiday and travel".
    """
    codebook = tuple(Theme(group[0].text, tuple(term.text for term in group)) for group in groups)
    found = CodebookMatcher(codebook, None).match([passage.forms for passage in passages])
    drawn = Counter(hit.theme for hits in found for hit in hits)
    return {
        term.roots
        for number, group in enumerate(groups)
        if drawn[number] > _MOST_DRAWN * len(set().union(*(term.passages for term in group)))
        for term in group
    }

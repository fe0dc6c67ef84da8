"""Finds what a file's opinions are about.

It takes the `Wording` of each post in a bounded sample, and gives a codebook.
`analysis.theme_survey` draws the sample from a file and runs the pipeline on it.
"""

from collections.abc import Sequence

from spacy_appraisal.themes.codebook import Codebook, Theme
from spacy_appraisal.themes.naming import name_of
from spacy_appraisal.themes.terms import passages_of, terms_of
from spacy_appraisal.themes.whole import words_for_the_whole
from spacy_appraisal.themes.wording import Wording

DEFAULT_THEMES = 15
MOST_THEMES = 60


def discover_themes(posts: Sequence[Wording], max_themes: int = DEFAULT_THEMES) -> Codebook:
    """The posts' themes, the weightiest first. Too few posts, or posts about nothing, give none."""
    # SciPy takes a while to import, which the commands that find no themes should not pay.
    from spacy_appraisal.themes.grouping import group_terms

    passages = passages_of(posts)
    whole = words_for_the_whole(terms_of(passages), len(passages))
    themes: dict[str, Theme] = {}
    for terms in group_terms(terms_of(passages, whole), passages, max_themes):
        # Two themes can share a complaint, but never a term.
        names = name_of(terms, passages), *(term.text for term in terms)
        if name := next((name for name in names if name not in themes), None):
            themes[name] = Theme(name, tuple(term.text for term in terms))
    return tuple(themes.values())

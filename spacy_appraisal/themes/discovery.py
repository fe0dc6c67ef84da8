"""Finds what a file's opinions are about.

To find themes and then apply them, with `workers` from `start_workers`:

    sample = sample_texts(texts)
    posts = [wording for _, wording in workers.map(wording_of, sample, lambda text: text)]
    codebook = discover_themes(posts)

Then, in a worker's `read`, call `store_themes([doc], codebook)` and read `themes_of(doc)`.
`matcher_of(codebook)(posts)` gives the same themes for wordings, without their sentiments.
"""

from collections.abc import Sequence

from spacy_appraisal.themes.codebook import Codebook, Theme
from spacy_appraisal.themes.naming import name_of
from spacy_appraisal.themes.terms import passages_of, terms_of
from spacy_appraisal.themes.wording import Wording

DEFAULT_THEMES = 15
MOST_THEMES = 60


def discover_themes(posts: Sequence[Wording], max_themes: int = DEFAULT_THEMES) -> Codebook:
    """The posts' themes, the weightiest first. Too few posts, or posts about nothing, give none."""
    # SciPy takes a while to import, which the commands that find no themes should not pay.
    from spacy_appraisal.themes.grouping import group_terms

    passages = passages_of(posts)
    themes: dict[str, Theme] = {}
    for terms in group_terms(terms_of(passages), passages, max_themes):
        # Two themes can share a complaint, but never a term.
        names = name_of(terms, passages), *(term.text for term in terms)
        if name := next((name for name in names if name not in themes), None):
            themes[name] = Theme(name, tuple(term.text for term in terms))
    return tuple(themes.values())

"""Finds what a file's opinions are about.

To find themes and then apply them, with `workers` from `start_workers`:

    sample = sample_texts(texts)
    posts = [wording for _, wording in workers.map(wording_of, sample, lambda text: text)]
    codebook = discover_themes(posts)

Then, in a worker's `read`, call `store_themes([doc], codebook)` and read `themes_of(doc)`.
`matcher_of(codebook)(posts)` gives the same themes for wordings, without their sentiments.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from spacy_appraisal.core.subject_vectors import packaged_vectors
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.themes.codebook import Codebook, Theme
from spacy_appraisal.themes.wording import Wording

DEFAULT_THEMES = 15
MOST_THEMES = 60


def discover_themes(posts: Sequence[Wording], max_themes: int = DEFAULT_THEMES) -> Codebook:
    """The posts' themes, the largest first. Too few posts, or posts about nothing, give none."""
    vectors = packaged_vectors()
    ignored = word_list("themes.time") | word_list("themes.empty")
    nouns = [
        sorted(
            {
                vectors.roots[form]
                for form, tag in zip(post.forms, post.tags, strict=True)
                if tag == "NOUN" and form in vectors
            }
            - ignored
        )
        for post in posts
    ]
    counts = Counter(noun for post in nouns for noun in post)
    common = [noun for noun, count in counts.most_common(20 * max_themes) if count > 2]
    seeds = common[:max_themes]
    if not seeds:
        return ()
    subjects = vectors.subjects([noun] for noun in common)
    likeness = subjects[: len(seeds)] @ subjects.T
    return tuple(
        Theme(seed, tuple(common[index] for index in np.flatnonzero(row > 0.5)))
        for seed, row in zip(seeds, likeness, strict=True)
    )

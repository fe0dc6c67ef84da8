"""Groups a sample's terms into themes.

Terms that mean alike and keep the same company make the seeds. The passages then pull each seed
to where they are thickest, and a theme's keywords are the terms that lead to its passages.
"""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from spacy_appraisal.core.subject_vectors import Floats, Indices, packaged_vectors, unit
from spacy_appraisal.text.vocabulary import packaged_vocabulary
from spacy_appraisal.themes.passages import Sample
from spacy_appraisal.themes.terms import Terms

_GROUPED_TERMS = 300
_SAME_GROUP = 0.24
# The more of the file a group would hold, the more alike its parts must be.
_SIZE_PENALTY = 0.25
# Two that could each be a theme, such as delays and cancellations, must be more alike still.
_RIVAL_PENALTY = 3.0
# Synonyms go together at any size.
_MOST_PENALTY = 0.45
_SPARE_SEEDS = 0.6
# Some centres come to rest among verdicts or names, and give no theme.
_SPARE_CENTRES = 1
# Complaints count most, since those are what a reader can act on. By side: neither, praise, blame.
_IMPORTANCE = np.array([0.7, 1.0, 2.0], np.float32)
_OTHER_WORDS = 0.4
_ROUNDS = 4
_LEAST_LIKENESS = 0.15
_LEAST_PRECISION = 0.3
_LEAST_SHARE = 0.004
_MOST_KEYWORDS = 25


def group_terms(
    terms: Terms, sample: Sample, most: int, barred: Iterable[int], passage_weights: Floats | float
) -> list[list[int]]:
    """Each theme's terms, the weightiest first, without those that are `barred`."""
    importance = _IMPORTANCE[sample.sides] * passage_weights
    weights = terms.uses @ importance * _subjecthood(terms)
    weights[list(barred)] = 0
    seeds = [group for group in _seeds(terms, weights) if _is_theme(terms, group)]
    seeds = seeds[: most + round(_SPARE_SEEDS * most)]
    if not seeds:
        return []
    subjects = sample.subjects(np.where(terms.is_in_term, 1, _OTHER_WORDS).astype(np.float32))
    # The first centre is for the passages about nothing in particular, such as "great game".
    is_bare = terms.uses[np.concatenate(seeds[:most])].getnnz(axis=0) == 0
    starts = [subjects[is_bare].sum(axis=0), *(weights[at] @ terms.vectors[at] for at in seeds)]
    centres, members = _settle(
        unit(np.array(starts, np.float32)), subjects, importance, most + 1 + _SPARE_CENTRES
    )

    together = terms.uses @ members
    precision = together / (terms.uses.getnnz(axis=1)[:, None] + 2)
    likeness = terms.vectors @ centres.T
    owners = (precision + likeness / 2).argmax(axis=1)
    merits = weights[:, None] * precision * likeness
    fits = (precision > _LEAST_PRECISION) & (likeness > _LEAST_LIKENESS) & (merits > 0)
    groups = []
    for theme in range(1, len(centres)):
        own = np.flatnonzero((owners == theme) & fits[:, theme])
        group = own[np.argsort(-merits[own, theme], kind="stable")][:_MOST_KEYWORDS].tolist()
        if _is_theme(terms, group):
            groups.append(group)
    return sorted(groups, key=lambda group: -weights[group].sum())[:most]


def _settle(
    centres: Floats, subjects: Floats, importance: Floats, most: int
) -> tuple[Floats, Floats]:
    """Spherical k-means, which drops the centres whose passages would miss them least.

    It gives the centres, and a column for each with 1 for its passages.
    """
    rounds = 0
    while True:
        likeness = subjects @ centres.T
        nearest, best = likeness.argmax(axis=1), likeness.max(axis=1)
        members = np.eye(len(centres), dtype=np.float32)[nearest]
        members[best <= _LEAST_LIKENESS] = 0
        if rounds >= _ROUNDS and len(centres) <= most:
            return centres, members
        centres = unit((members.T * importance) @ subjects)
        rounds += 1
        if rounds > 2 and len(centres) > most:
            second = np.maximum(np.partition(likeness, -2, axis=1)[:, -2], 0)
            losses = (importance * (best - second)) @ members
            centres, rounds = np.delete(centres, 1 + losses[1:].argmin(), axis=0), 2


def _is_theme(terms: Terms, group: list[int]) -> bool:
    """Whether enough passages have the terms. Words of another language keep company too."""
    standard, roots = packaged_vocabulary().standard, packaged_vectors().roots
    leading = [terms.texts[term].split()[0] for term in sorted(group)[:3]]
    english = sum(len(word) > 2 and roots[word] in standard for word in leading)
    fewest = max(3, _LEAST_SHARE * terms.uses.shape[1])
    return 2 * english >= len(leading) > 0 and terms.passages_with(group) >= fewest


def _subjecthood(terms: Terms) -> Floats:
    """Nouns make better themes than verbs, and so do targets and words with long vectors."""
    vectors = packaged_vectors()
    lengths = np.array(
        [np.linalg.norm(vectors.of(text.split()).sum(axis=0)) for text in terms.texts]
    )
    worth = (1 + terms.as_noun + terms.as_target) * np.minimum(lengths / 0.7, 1) ** 2
    return worth.astype(np.float32)


def _seeds(terms: Terms, weights: Floats) -> list[list[int]]:
    """Groups of the commoner terms, the weightiest first."""
    seeded = np.flatnonzero(weights)[:_GROUPED_TERMS]
    if not len(seeded):
        return []
    counts = terms.uses.getnnz(axis=1)
    meanings = _meanings(terms.vectors, terms.uses, counts)[seeded]
    merged = _merge(meanings, counts[seeded] / terms.uses.shape[1])
    return sorted((seeded[at].tolist() for at in merged), key=lambda at: -weights[at].sum())


def _meanings(vectors: Floats, uses: sparse.csr_matrix, counts: Indices) -> Floats:
    """Each term's subject vector, plus that of the terms that go with it more than by chance."""
    neighbours = np.maximum(uses.getnnz(axis=0) - 1, 1)
    together = (uses.multiply(1 / neighbours) @ uses.T).toarray()
    np.fill_diagonal(together, 0)
    totals = together.sum(axis=1)
    surplus = together - np.outer(totals, totals) / max(totals.sum(), 1)
    rarity = 1 / (1 + 20 * counts / uses.shape[1])
    contexts = unit((surplus * rarity).astype(np.float32) @ vectors)
    meanings = unit(vectors + contexts * np.minimum(counts / 25, 1, dtype=np.float32)[:, None])
    # What all of a file's terms share does not part them. A few terms' mean is no such thing.
    return unit(meanings - 0.5 * meanings.sum(axis=0) / (len(vectors) + 20))


def _merge(meanings: Floats, shares: Floats) -> list[list[int]]:
    """Average-linkage clustering in which frequent terms weigh more, and large groups resist."""
    likeness = meanings @ meanings.T
    np.fill_diagonal(likeness, -np.inf)
    weights, shares = np.sqrt(shares), shares.copy()
    groups = [[term] for term in range(len(meanings))]

    def gains_of(group: int) -> Floats:
        penalties = _SIZE_PENALTY * (shares + shares[group])
        penalties += _RIVAL_PENALTY * np.minimum(shares, shares[group])
        return likeness[group] - np.minimum(penalties, _MOST_PENALTY)

    gains = np.array([gains_of(group) for group in range(len(groups))], np.float32)
    while True:
        kept, gone = divmod(int(gains.argmax()), len(groups))
        if gains[kept, gone] < _SAME_GROUP:
            return [group for group in groups if group]
        pair = [kept, gone]
        likeness[kept] = likeness[:, kept] = np.average(likeness[pair], 0, weights[pair])
        likeness[gone] = likeness[:, gone] = gains[gone] = gains[:, gone] = -np.inf
        weights[kept] += weights[gone]
        shares[kept] += shares[gone]
        gains[kept] = gains[:, kept] = gains_of(kept)
        groups[kept], groups[gone] = groups[kept] + groups[gone], []

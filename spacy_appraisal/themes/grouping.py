"""Groups terms that mean alike and that people write about together."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from spacy_appraisal.core.subject_vectors import Floats, packaged_vectors, unit
from spacy_appraisal.text.vocabulary import packaged_vocabulary
from spacy_appraisal.themes.terms import Passage, Term

_GROUPED_TERMS = 300
_SAME_GROUP = 0.17
# The more of the file a group would hold, the more alike its parts must be.
_SIZE_PENALTY = 0.25
# Two that could each be a theme, such as delays and cancellations, must be more alike still.
_RIVAL_PENALTY = 3.0
# Synonyms go together at any size.
_MOST_PENALTY = 0.55
# A rarer term joins the group that it is this near to.
_JOINS = 0.43
_CONTEXT_WEIGHT = 1.0
_BELONGS = 0.13
_MOST_KEYWORDS = 25


def group_terms(terms: Sequence[Term], passages: Sequence[Passage], most: int) -> list[list[Term]]:
    """The groups that carry most opinions, each with its weightiest term first."""
    if not terms:
        return []
    uses = _uses(terms, len(passages))
    counts = np.asarray(uses.sum(axis=1)).ravel()
    vectors = packaged_vectors().subjects(term.text.split() for term in terms)
    meanings = _meanings(vectors, uses, counts)
    tones = np.array([passage.tone for passage in passages])
    # Complaints count most, since those are what a reader can act on.
    opinions = uses @ np.choose(tones + 1, [2.0, 0.7, 1.0])
    weights = opinions * np.array([_subjecthood(term) for term in terms])

    head = slice(_GROUPED_TERMS)
    groups = _merge(meanings[head], counts[head] / len(passages))
    groups.sort(key=lambda group: -weights[group].sum())
    fewest = max(3, len(passages) / 250)
    groups = [
        group
        for group in groups
        if np.count_nonzero(uses[group].sum(axis=0)) >= fewest
        # Words of another language keep each other's company too.
        and any(_is_english(terms[term]) for term in sorted(group)[:2])
    ]
    if not (groups := groups[:most]):
        return []
    # A term's company can be noise, so it may also join by its own vector.
    likeness = np.maximum(*(_likeness(rows, groups, weights) for rows in (meanings, vectors)))
    likeness[_foreign(vectors, groups, weights)] = 0
    nearest = likeness.argmax(axis=1)
    kept = []
    for number in range(len(groups)):
        members = np.flatnonzero((nearest == number) & (likeness[:, number] > _JOINS))
        ranked = sorted(
            members.tolist(), key=lambda term: -weights[term] * likeness[term, number] ** 2
        )
        kept.append([terms[term] for term in ranked[:_MOST_KEYWORDS]])
    return [group for group in kept if group]


def _likeness(vectors: Floats, groups: Sequence[list[int]], weights: Floats) -> Floats:
    """The cosine of each term and each group's weighted mean."""
    return vectors @ unit(np.array([weights[at] @ vectors[at] for at in groups], np.float32)).T


def _foreign(vectors: Floats, groups: Sequence[list[int]], weights: Floats) -> NDArray[np.bool_]:
    """For each term and group, whether it means nothing like the others, as `ad` among `play`."""
    foreign = np.zeros((len(vectors), len(groups)), bool)
    for number, group in enumerate(groups):
        parts = weights[group, None] * vectors[group]
        others = unit((parts.sum(axis=0) - parts).astype(np.float32))
        foreign[group, number] = (vectors[group] * others).sum(axis=1) < _BELONGS
        foreign[group[weights[group].argmax()], number] = False
    return foreign


def _uses(terms: Sequence[Term], passages: int) -> sparse.csr_matrix:
    """A row for each term, with 1 for each passage that has it."""
    columns = np.concatenate([term.passages for term in terms])
    starts = np.cumsum([0, *(len(term.passages) for term in terms)])
    return sparse.csr_matrix(
        (np.ones(len(columns), np.float32), columns, starts), (len(terms), passages)
    )


def _is_english(term: Term) -> bool:
    return len(term.text) > 2 and term.roots[0] in packaged_vocabulary().standard


def _subjecthood(term: Term) -> float:
    """Nouns make better themes than verbs, and so do words with long vectors."""
    length = float(np.linalg.norm(packaged_vectors().of(term.text.split()).sum(axis=0)))
    return (0.5 + 0.5 * term.as_noun) * min(length / 0.7, 1) ** 2


def _meanings(vectors: Floats, uses: sparse.csr_matrix, counts: Floats) -> Floats:
    """Each term's subject vector, plus that of the terms that go with it more than by chance."""
    neighbours = np.maximum(np.asarray(uses.sum(axis=0)) - 1, 1)
    together = (uses.multiply(1 / neighbours) @ uses.T).toarray()
    np.fill_diagonal(together, 0)
    totals = together.sum(axis=1)
    surplus = together - np.outer(totals, totals) / max(totals.sum(), 1)
    rarity = 1 / (1 + 20 * counts / uses.shape[1])
    contexts = unit((surplus * rarity @ vectors).astype(np.float32))
    meanings = unit(vectors + _CONTEXT_WEIGHT * contexts * np.minimum(counts / 25, 1)[:, None])
    # What all of a file's terms share does not part them. A few terms' mean is no such thing.
    return unit(meanings - 0.5 * meanings.sum(axis=0) / (len(vectors) + 20))


def _merge(meanings: Floats, shares: Floats) -> list[list[int]]:
    """Average-linkage clustering in which frequent terms weigh more, and large groups resist."""
    likeness = meanings @ meanings.T
    np.fill_diagonal(likeness, -np.inf)
    weights, shares = np.sqrt(shares), shares.copy()
    groups = [[term] for term in range(len(meanings))]
    while True:
        penalties = _SIZE_PENALTY * np.add.outer(shares, shares)
        penalties += _RIVAL_PENALTY * np.minimum.outer(shares, shares)
        gains = likeness - np.minimum(penalties, _MOST_PENALTY)
        kept, gone = divmod(int(gains.argmax()), len(groups))
        if gains[kept, gone] < _SAME_GROUP:
            return [group for group in groups if group]
        pair = [kept, gone]
        likeness[kept] = likeness[:, kept] = np.average(likeness[pair], 0, weights[pair])
        likeness[gone] = likeness[:, gone] = -np.inf
        weights[kept] += weights[gone]
        shares[kept] += shares[gone]
        groups[kept], groups[gone] = groups[kept] + groups[gone], []

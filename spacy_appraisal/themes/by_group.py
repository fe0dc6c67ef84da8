"""Themes for a file whose groups may talk about different things, such as reviews of many apps."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from spacy_appraisal.core.subject_vectors import packaged_vectors, unit
from spacy_appraisal.themes.codebook import DEFAULT_THEMES, Codebook
from spacy_appraisal.themes.discovery import themes_in
from spacy_appraisal.themes.passages import Sample, passages_of
from spacy_appraisal.themes.record import ThemeHit
from spacy_appraisal.themes.terms import own_words, subject_counts
from spacy_appraisal.themes.wording import Wording

_FEWEST_POSTS = 60
_SAME_SUBJECTS = 0.55
_ADDED, _MOST_THEMES = 3, 36
_FEWEST_USES = 4
_SAME_SENSE = 0.75
_NEARLY_ALL = 0.7

Misfit = tuple[int, str]
"""A group, and the name of a theme whose keywords mean something else in its posts."""


def discover_by_group(
    groups: Mapping[int, Sequence[Wording]], names: Collection[str]
) -> tuple[Codebook, set[int]]:
    """One codebook for all the groups, and the groups that have subjects of their own.

    names: The groups' names. Where the groups are different products, those are no themes.
    """
    large = [group for group in sorted(groups) if len(groups[group]) >= _FEWEST_POSTS]
    rest = [post for group, posts in groups.items() if group not in large for post in posts]
    passages = [*(passages_of(groups[group]) for group in large), passages_of(rest)]
    if not any(passages):
        return (), set()
    sample = Sample([passage for own in passages for passage in own])
    owners = np.repeat(np.arange(len(passages)), list(map(len, passages)))
    counts = subject_counts(sample, owners)
    likeness = (unit(counts) * unit(counts.sum(axis=0) - counts)).sum(axis=1)
    is_apart = (likeness < _SAME_SUBJECTS) & counts.any(axis=1) & (counts.any(axis=1).sum() > 1)
    apart = np.flatnonzero(is_apart[: len(large)]).tolist()
    barred = set(names) if apart else set()
    weights = np.ones(len(sample), np.float32)
    for at in apart:
        barred |= own_words(Sample(passages[at]))
        # A group of few or short posts then has some say in the themes.
        weights[owners == at] = np.sqrt(counts[apart].sum() / len(apart) / counts[at].sum())
    most = min(DEFAULT_THEMES + _ADDED * len(apart), _MOST_THEMES)
    return themes_in(sample, most, barred, weights), {large[at] for at in apart}


def find_misfits(posts: Sequence[tuple[int, Wording, Sequence[ThemeHit]]]) -> set[Misfit]:
    """Where a group reaches a theme by other words than most posts do, as "watch" for films.

    posts: Each post's group, wording and themes.
    """
    evidence: dict[str, dict[int, list[Sequence[str]]]] = defaultdict(lambda: defaultdict(list))
    for group, post, hits in posts:
        for hit in hits:
            words = [form for start, end in hit.evidence for form in post.forms[start:end]]
            evidence[hit.name][group].append(words)
    misfits = set()
    for name, by_group in evidence.items():
        sums = {at: packaged_vectors().subjects(uses).sum(axis=0) for at, uses in by_group.items()}
        usual = unit(np.sum(list(sums.values()), axis=0))
        misfits |= {
            (group, name)
            for group, uses in by_group.items()
            if len(uses) >= _FEWEST_USES
            and (unit(sums[group]) @ usual < _SAME_SENSE or _is_by_one_word(name, uses))
            and 2 * len(uses) < sum(map(len, by_group.values()))
        }
    return misfits


def _is_by_one_word(name: str, uses: Sequence[Sequence[str]]) -> bool:
    """Whether nearly all the uses rest on a word that is not in the name: "play" for "audio"."""
    roots = packaged_vectors().roots
    sole = Counter(frozenset(map(roots.__getitem__, words)) for words in uses)
    ((words, count),) = sole.most_common(1)
    return count > _NEARLY_ALL * len(uses) and words.isdisjoint(
        map(roots.__getitem__, name.split())
    )

"""Themes for a file whose groups may talk about different things, such as reviews of many apps."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from spacy_appraisal.core.subject_vectors import packaged_vectors, unit
from spacy_appraisal.themes.codebook import Codebook, Theme
from spacy_appraisal.themes.discovery import discover_themes
from spacy_appraisal.themes.matching import CodebookMatcher
from spacy_appraisal.themes.wording import Wording

_MOST_GROUPS = 12
_FEWEST_POSTS = 100
_SOUGHT, _ADDED = 8, 3
_LEADING_KEYWORDS = 3
_FEWEST_USES = 3
_SAME_SENSE = 0.72

Misfit = tuple[int, str]
"""A group, and the name of a theme whose keywords mean something else in its posts."""


class GroupThemes(NamedTuple):
    """One codebook for all the groups, and where it does not apply."""

    codebook: Codebook
    misfits: set[Misfit]


def discover_by_group(groups: Mapping[int, Sequence[Wording]]) -> GroupThemes:
    """The themes of all the posts, and those of each larger group that they leave out."""
    shared = discover_themes([post for posts in groups.values() for post in posts])
    large = [group for group, posts in groups.items() if len(posts) >= _FEWEST_POSTS]
    if not shared or not large or len(groups) < 2:
        return GroupThemes(shared, set())
    themes = {theme.name: theme for theme in shared}
    homes: dict[str, int] = {}
    misfits = _misfits(shared, groups, homes)
    for group in sorted(large, key=lambda group: (-len(groups[group]), group))[:_MOST_GROUPS]:
        fitting = (theme for theme in themes.values() if (group, theme.name) not in misfits)
        taken = {_roots(keyword) for theme in fitting for keyword in theme.keywords}
        own = (_without(theme, taken) for theme in discover_themes(groups[group], _SOUGHT))
        for theme in [theme for theme in own if theme and theme.name not in themes][:_ADDED]:
            themes[theme.name], homes[theme.name] = theme, group
    codebook = tuple(themes.values())
    return GroupThemes(codebook, _misfits(codebook, groups, homes) if homes else misfits)


def _roots(keyword: str) -> tuple[str, ...]:
    return tuple(map(packaged_vectors().roots.__getitem__, keyword.split()))


def _without(theme: Theme, taken: set[tuple[str, ...]]) -> Theme | None:
    """A theme less the keywords that others have; None if those are its chief ones."""
    is_free = [_roots(keyword) not in taken for keyword in theme.keywords]
    leading = is_free[:_LEADING_KEYWORDS]
    if not leading[0] or 2 * sum(leading) < len(leading):
        return None
    return Theme(
        theme.name, tuple(k for k, free in zip(theme.keywords, is_free, strict=True) if free)
    )


def _misfits(
    codebook: Codebook, groups: Mapping[int, Sequence[Wording]], homes: Mapping[str, int]
) -> set[Misfit]:
    """Where a group reaches a theme by other words than most posts do, as "watch" for films.

    homes: The group that each theme is from, unless it is from all.
    """
    match, vectors = CodebookMatcher(codebook), packaged_vectors()
    evidence: dict[str, dict[int, list[Sequence[str]]]] = defaultdict(lambda: defaultdict(list))
    for group, posts in groups.items():
        for post, hits in zip(posts, match(posts), strict=True):
            for name, _, _, ranges in hits:
                words = [form for start, end in ranges for form in post.forms[start:end]]
                evidence[name][group].append(words)
    misfits = set()
    for name, by_group in evidence.items():
        sums = {group: vectors.subjects(uses).sum(axis=0) for group, uses in by_group.items()}
        home = homes.get(name)
        usual = unit(sums[home] if home in sums else np.sum(list(sums.values()), axis=0))
        misfits |= {
            (group, name)
            for group, uses in by_group.items()
            if len(uses) >= _FEWEST_USES and unit(sums[group]) @ usual < _SAME_SENSE
        }
    return misfits

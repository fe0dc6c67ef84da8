"""Spikes: short rises in a theme, a word, a label or all the posts, each with its cause."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_appraisal.report.bursts import SURROUNDINGS, Burst, Counts, share_bursts, volume_bursts
from spacy_appraisal.report.groups import Group, rise_within_groups
from spacy_appraisal.report.keywords import usual_wording
from spacy_appraisal.report.ledger import POOLED, SHUFFLED, Ledger, PostFilter
from spacy_appraisal.report.periods import Calendar
from spacy_appraisal.report.quotes import Backing, Quoter
from spacy_appraisal.report.shares import Share, beyond_chance
from spacy_appraisal.report.signals import Signals
from spacy_appraisal.report.subjects import FEWEST_FOR_HEADLINE, Subject

_SPIKES = 6
_WORDS = 3
_RISERS = 2
_HISTORY = 14
_SAMPLE = 500
# One spike accounts for another if it holds this share of the other's extra posts.
_SAME_EVENT = 0.4
_MOSTLY = 0.5
_THEME_EXCESS = 0.2
_WORDS_THEME_EXCESS = 0.35
_ONE_GROUPS_OWN = 0.85
# So many copies of a post are an event, and not one person's doing.
_VIRAL = 30
# A theme is a better name for a cause than a word that rose as surely.
_THEME_ADVANTAGE = 1.25

_Cells = Counter[tuple[int, int, int]]
"""Numbers of posts by signal, period and group."""


class Spike(NamedTuple):
    """A short rise in the posts that `selection` picks, in all the groups or in one.

    when: Its time in words.
    wording: The word that rose, as the posts write it.
    theme: The theme that rose or, if a word or label did, the theme that most sets its posts apart.
    on_theme: The share of its posts that have that theme.
    source: The group that most of the extra posts are from.
    negative: The share of negative posts in it, if the leading task has that label.
    risers: For a rise in all the posts, the themes and words whose share it carried up most.
    history: The signal's posts in the periods around, each with whether it is in the spike.
    """

    selection: PostFilter
    burst: Burst
    when: str
    group: Group | None
    wording: str
    theme: Subject | None
    on_theme: Share
    source: Group | None
    negative: Share
    risers: list[tuple[str, Burst]]
    history: list[tuple[int, bool]]
    backing: Backing


class _Lead(NamedTuple):
    """A burst that may become a spike. Its series counts the posts that `signal` picks."""

    burst: Burst
    signal: PostFilter
    group: Group | None
    history: list[tuple[int, bool]]

    @property
    def rank(self) -> tuple[bool, float]:
        """Themes and words go first, since they name the cause of a rise in a label or volume."""
        is_theme = self.signal.subject is not None
        names_cause = is_theme or self.signal.word is not None
        return not names_cause, -self.burst.strength * (_THEME_ADVANTAGE if is_theme else 1)


@dataclass
class SpikeFinder:
    """Looks for bursts of each signal in each group, and explains them.

    labels: The leading task's labels to follow.
    """

    ledger: Ledger
    quoter: Quoter
    calendar: Calendar
    groups: Sequence[Group]
    themes: Sequence[Subject]
    labels: Sequence[str]

    def __post_init__(self) -> None:
        words = [key for key, posts in self.quoter.background.items() if posts > 1]
        self._signals = Signals(self.ledger, self.calendar, self.labels, self.themes, words)
        self._volumes: dict[int, Counts] = {}

    def spikes(self) -> list[Spike]:
        """The strongest spikes that are not the same event, with the most extra posts first."""
        taken: _Cells = Counter()
        spikes: list[Spike] = []
        carried: list[_Lead] = []
        for lead in sorted(self._leads(), key=lambda lead: lead.rank):
            if len(spikes) == _SPIKES:
                break
            if self._is_accounted_for(lead, taken):
                continue
            if self._is_mix(lead):
                carried.append(lead)
                continue
            cells, voices = self._makeup(lead)
            taken.update(cells)
            if voices >= FEWEST_FOR_HEADLINE or lead.burst.inside.part >= _VIRAL:
                spikes.append(self._spike(lead, cells, carried))
        return sorted(spikes, key=lambda spike: spike.burst.usual - spike.burst.inside.part)

    def _leads(self) -> Iterator[_Lead]:
        scopes: Sequence[Group | None] = self.groups if len(self.groups) > 1 else [None]
        searches = len(scopes) + (len(scopes) > 1)
        whole = np.zeros((len(self.calendar.numbers), len(self._signals.filters)), np.int64)
        largest = np.zeros(len(self._signals.filters), np.int64)
        for group in scopes:
            counts = self._signals.counts(PostFilter(group=group.key if group else None))
            whole += counts
            if group:
                self._volumes[group.key] = counts[:, 0].copy()
                if not group.is_pooled:
                    largest = np.maximum(largest, counts.sum(axis=0))
                    yield from self._leads_in(counts, group, searches)
        # A word of one group, such as its name, rises in the whole whenever that group is busy.
        is_ones_own = largest >= _ONE_GROUPS_OWN * whole.sum(axis=0)
        is_ones_own[0] = False
        whole[:, is_ones_own] = 0
        yield from self._leads_in(whole, None, searches)

    def _leads_in(self, counts: Counts, group: Group | None, searches: int) -> Iterator[_Lead]:
        totals = counts[:, 0]
        first_word = self._signals.first_word
        bursts = volume_bursts(totals, searches)
        # The few labels and themes are searched apart from the many words, which need more proof.
        for start, stop in ((1, first_word), (first_word, len(self._signals.filters))):
            found = share_bursts(counts[:, start:stop], totals, searches)
            bursts += [burst._replace(series=start + burst.series) for burst in found]
        for burst in bursts:
            shown = range(max(burst.start - _HISTORY, 0), min(burst.stop + _HISTORY, len(counts)))
            history = [
                (int(counts[at, burst.series]), burst.start <= at < burst.stop) for at in shown
            ]
            yield _Lead(burst, self._signals.filters[burst.series], group, history)

    def _selection(self, lead: _Lead) -> PostFilter:
        hours = self._signals.hours(lead.burst.start, lead.burst.stop)
        return lead.signal._replace(group=lead.group.key if lead.group else None, hours=hours)

    def _makeup(self, lead: _Lead) -> tuple[_Cells, int]:
        """Its posts with each signal, period and group, from a sample; and the different posts."""
        sample = list(
            self._signals.posts(self._selection(lead), f"ORDER BY {SHUFFLED} LIMIT {_SAMPLE}")
        )
        cells: _Cells = Counter()
        for period, group, _, signals in sample:
            cells.update((signal, period, group if self._volumes else POOLED) for signal in signals)
        scale = lead.burst.inside.part / len(sample)
        scaled = Counter({cell: round(posts * scale) for cell, posts in cells.items()})
        return scaled, sum(not is_repeat for _, _, is_repeat, _ in sample)

    def _is_accounted_for(self, lead: _Lead, taken: _Cells) -> bool:
        burst = lead.burst
        groups = [lead.group.key] if lead.group else list(self._volumes) or [POOLED]
        periods = range(burst.start, burst.stop)
        held = sum(taken[burst.series, period, group] for period in periods for group in groups)
        return held >= _SAME_EVENT * (burst.inside.part - burst.usual)

    def _is_mix(self, lead: _Lead) -> bool:
        """Whether a share rose in the whole only because a group in which it is high was busy."""
        if lead.group or not lead.burst.series:
            return False
        start, stop = lead.burst.start, lead.burst.stop
        setting = self._signals.hours(start - SURROUNDINGS, stop + SURROUNDINGS)
        stretch = self._signals.hours(start, stop)
        within = rise_within_groups(self.ledger, self.groups, lead.signal, stretch, setting)
        return within is not None and within.after.lead_over(within.before) < beyond_chance(2)

    def _spike(self, lead: _Lead, cells: _Cells, carried: Sequence[_Lead]) -> Spike:
        selection, posts = self._selection(lead), lead.burst.inside.part
        theme, on_theme = self._theme(lead, cells)
        wording = self._name(lead) if selection.word else ""
        risers = [
            each
            for each in (() if lead.group or lead.burst.series else carried)
            if each.signal.label is None
            and each.burst.start < lead.burst.stop
            and each.burst.stop > lead.burst.start
        ]
        # A theme is counted on each side too, and is named once.
        risers = list(
            {(each.signal.subject, each.signal.word): each for each in risers[::-1]}.values()
        )
        risers.sort(key=lambda each: each.rank)
        named = f"{wording} {theme.name if theme else ''}"
        period, first = self.calendar.period, self.calendar.numbers.start
        hours = range(*(period.start(first + at) for at in (lead.burst.start, lead.burst.stop)))
        return Spike(
            selection,
            lead.burst,
            period.range_label(hours),
            lead.group,
            wording,
            theme,
            on_theme,
            None if lead.group else self._source(lead, cells),
            Share(self.ledger.count(selection._replace(label="negative")), posts),
            [(self._name(each), each.burst) for each in risers[:_RISERS]],
            lead.history,
            self.quoter.backing(selection, _WORDS, named),
        )

    def _name(self, lead: _Lead) -> str:
        """A lead's word as its posts write it, or the name of its theme."""
        if lead.signal.word is None:
            return next(each.name for each in self.themes if each.key == lead.signal.subject)
        quotes = self.quoter.backing(self._selection(lead)).quotes
        return usual_wording(lead.signal.word, [quote.passage.text for quote in quotes])

    def _theme(self, lead: _Lead, cells: _Cells) -> tuple[Subject | None, Share]:
        selection, posts = self._selection(lead), lead.burst.inside.part
        signals: Counter[int] = Counter()
        for (signal, _, _), count in cells.items():
            signals[signal] += count
        everything = self.ledger.count(PostFilter(group=selection.group))

        def excess(theme: Subject) -> float:
            usual = theme.posts(group=selection.group) / everything
            is_own = theme.key == selection.subject
            return signals[self._signals.themes[theme.key, None]] / posts - usual + 2 * is_own

        theme = max(self.themes, key=excess, default=None)
        if theme is None or excess(theme) < (
            _WORDS_THEME_EXCESS if selection.word else _THEME_EXCESS
        ):
            return None, Share(0, posts)
        return theme, Share(self.ledger.count(selection._replace(subject=theme.key)), posts)

    def _source(self, lead: _Lead, cells: _Cells) -> Group | None:
        """The group with most of the posts beyond its usual part of them."""
        burst = lead.burst
        stretch = slice(burst.start, burst.stop)
        outside = {key: each.sum() - each[stretch].sum() for key, each in self._volumes.items()}
        for group in self.groups if self._volumes else ():
            posts = sum(cells[0, period, group.key] for period in range(burst.start, burst.stop))
            usual = burst.usual * outside[group.key] / max(sum(outside.values()), 1)
            if not group.is_pooled and posts - usual > _MOSTLY * (burst.inside.part - burst.usual):
                return group
        return None

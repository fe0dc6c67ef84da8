"""What can spike, counted by period: all the posts, and those with a label, theme or word."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from spacy_appraisal.report.bursts import Counts
from spacy_appraisal.report.ledger import Ledger, PostFilter
from spacy_appraisal.report.periods import Calendar
from spacy_appraisal.report.subjects import Subject

_BATCH = 50_000


class Signals:
    """Numbered kinds of post. Number 0 is every post, and periods are numbered from 0 too.

    filters: What picks each kind. Those of words start at `first_word`.
    themes: The number for a theme's key and a side, or None for any side.
    """

    def __init__(
        self,
        ledger: Ledger,
        calendar: Calendar,
        labels: Sequence[str],
        themes: Sequence[Subject],
        words: Sequence[str],
    ) -> None:
        self._ledger = ledger
        self._calendar = calendar
        self._number = lru_cache(maxsize=4096)(calendar.number)
        self.filters = [
            PostFilter(),
            *(PostFilter(label=label) for label in labels),
            *(PostFilter(theme.key, side) for theme in themes for side in (None, -1)),
            *(PostFilter(theme.key, 1) for theme in themes if not theme.is_fault),
            *(PostFilter(word=key) for key in words),
        ]
        self.first_word = len(self.filters) - len(words)
        numbered = list(enumerate(self.filters))
        self.themes = {each[:2]: at for at, each in numbered if each.subject is not None}
        self._labels = {each.label: at for at, each in numbered if each.label is not None}
        self._words = {each.word: at for at, each in numbered if each.word is not None}

    def posts(
        self, selection: PostFilter, rest: str = ""
    ) -> Iterator[tuple[int, int, bool, list[int]]]:
        """Each dated post's period, group, whether it is a repeat, and the signals that it has."""
        columns = """
            hour, grp, is_repeat, label, (SELECT keys FROM texts WHERE texts.post = posts.post),
            (SELECT json_group_array(json_array(subject, side)) FROM positions AS own
                WHERE own.is_theme AND own.post = posts.post)
        """
        first = self._calendar.numbers.start
        for hour, group, is_repeat, label, keys, themes in self._ledger.select(
            columns, selection, rest
        ):
            if (number := self._number(hour)) is None:
                continue
            found = [self._labels.get(label), *map(self._words.get, keys.split())]
            for theme, side in json.loads(themes) if themes != "[]" else ():
                found += self.themes.get((theme, None)), self.themes.get((theme, side))
            yield number - first, group, is_repeat, [0, *filter(None, found)]

    def counts(self, selection: PostFilter) -> Counts:
        """The posts of each period (row) that have each signal (column)."""
        counts = np.zeros((len(self._calendar.numbers), len(self.filters)), np.int64)
        periods: list[int] = []
        signals: list[int] = []
        for period, _, _, own in self.posts(selection):
            periods += [period] * len(own)
            signals += own
            if len(signals) >= _BATCH:
                np.add.at(counts, (periods, signals), 1)
                periods, signals = [], []
        if signals:
            np.add.at(counts, (periods, signals), 1)
        return counts

    def hours(self, start: int, stop: int) -> range:
        """The calendar's hours from one of its periods to before another."""
        calendar = self._calendar
        first, end = (calendar.period.start(calendar.numbers.start + at) for at in (start, stop))
        return range(max(first, calendar.first), min(end, calendar.last + 1))

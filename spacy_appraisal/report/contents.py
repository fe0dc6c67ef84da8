"""Everything that a report says, gathered from a stream of analysed posts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.examples import Examples
from spacy_appraisal.report.groups import Contrast, Group, add_standings, find_contrast, find_groups
from spacy_appraisal.report.intake import Arrival, Intake
from spacy_appraisal.report.ledger import Ledger, PostFilter
from spacy_appraisal.report.passages import short
from spacy_appraisal.report.periods import Period, fine_calendar
from spacy_appraisal.report.profile import Profile, profile_of
from spacy_appraisal.report.quotes import Backing, Quoter
from spacy_appraisal.report.records import PostResults
from spacy_appraisal.report.slices import Slice, slices_by
from spacy_appraisal.report.spikes import Spike, SpikeFinder
from spacy_appraisal.report.subjects import (
    FEWEST_FOR_HEADLINE,
    FEWEST_LISTED,
    Standing,
    Subject,
    Subjects,
)
from spacy_appraisal.report.timeline import (
    Change,
    Timeline,
    find_changes,
    period_leaders,
    timelines,
)
from spacy_appraisal.report.visible import as_seen
from spacy_appraisal.themes.wording import SIDES

_LINES = 4
_LEADERS = 15
_THINGS = 8
_PARTIES = 8
_WORDS = 5

Sides = dict[int, list[Standing]]
"""Complaints (-1) and praise (1), each with the most posts first."""


class Party(NamedTuple):
    """An account or group as a target, with its complaints and its praise."""

    subject: Subject
    standings: list[Standing]


@dataclass
class Contents:
    """A report's figures. A part that the pipeline or the file cannot give is empty or None.

    labels: Each task's labels, in the order to show them. The first task leads the report.
    dated: The number of posts with a date.
    bad_dates: The number of posts whose date is unreadable, and `bad_date` the first such date.
    leaders: The leading themes or, where there are none, the leading things.
    unthemed: The negative (-1) and positive (1) posts that fit no theme.
    things, parties: The targets. Parties are the accounts and groups among them.
    period_leaders: For each side and each of the timeline's periods, the leading subjects.
    """

    intake: Intake
    labels: dict[str, list[str]] = field(default_factory=dict)
    whole: Slice = field(default_factory=Slice)
    skipped: Counter[Skipped] = field(default_factory=Counter)
    dated: int = 0
    bad_dates: int = 0
    bad_date: str = ""
    themes: list[Subject] = field(default_factory=list)
    leaders: Sides | None = None
    unthemed: dict[int, Backing] = field(default_factory=dict)
    things: Sides | None = None
    parties: list[Party] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    contrasts: list[Contrast] = field(default_factory=list)
    timeline: Timeline | None = None
    group_timelines: list[Timeline] = field(default_factory=list)
    period_leaders: dict[int, list[list[tuple[str, int]]]] = field(default_factory=dict)
    spikes: list[Spike] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    profile: Profile | None = None
    examples: Examples = field(default_factory=Examples)

    @property
    def task(self) -> str:
        """The task that is followed over time and across groups."""
        return next(iter(self.labels))

    @property
    def charted(self) -> list[str]:
        """That task's labels that get a line. Neutral is what the others leave."""
        labels = self.labels[self.task]
        return [label for label in labels if label != "neutral"][:_LINES] or labels

    @property
    def foreign(self) -> int:
        """The number of posts in other languages, which are in no other figure."""
        return self.skipped[Skipped.NOT_ENGLISH]

    def accounts(self) -> list[str]:
        """What became of the rows, in sentences for the page and the terminal."""
        intake, repeats = self.intake, self.intake.repeats
        lines = [f"Analysed {self.whole.posts:,} of {intake.rows:,} rows."]
        lines += [f"Skipped ({reason.value}): {count:,}." for reason, count in self.skipped.items()]
        for name, count, is_dropped in (
            ("Retweets", repeats.retweets, intake.drop_retweets),
            ("Duplicates", repeats.duplicates, intake.drop_duplicates),
        ):
            fate = "" if not count else ", left out" if is_dropped else ", included"
            lines.append(f"{name}: {count:,}{fate}.")
        if repeats.both:
            lines.append(f"Both a retweet and a duplicate: {repeats.both:,}.")
        return lines + self._date_accounts()

    def _date_accounts(self) -> list[str]:
        if (clock := self.intake.clock) is None:
            return []
        order = f", read {clock.order.value}" if clock.order else ""
        lines = [f'Dates are from "{short(clock.column)}"{order}. Days are {clock.zone}.']
        if names := ", ".join(f"{name} as {meaning}" for name, meaning in clock.names.items()):
            lines.append(f"Zones were read so: {names}.")
        missing = {
            f'unreadable, such as "{self.bad_date}"': self.bad_dates,
            "empty": self.whole.posts - self.dated - self.bad_dates,
            "far from all the others": self.dated - self.timeline.posts if self.timeline else 0,
        }
        if listed := "; ".join(f"{count:,} {why}" for why, count in missing.items() if count):
            lines.append(f"Dates left out of the change over time: {listed}.")
        return lines


def gather(
    results: Iterable[tuple[Arrival, PostResults | Skipped]],
    intake: Intake,
    ledger: Ledger,
    period: Period | None = None,
) -> Contents:
    """Count the posts that `intake` has let through, and find what they show."""
    contents = Contents(intake)
    example = _enter(results, contents, ledger)
    (contents.whole,) = slices_by(ledger, "NULL", PostFilter()).values()
    contents.labels = _labels(example, contents.whole)
    if example.score is not None:
        contents.profile = profile_of(ledger)
    if intake.group_column:
        first = contents.charted[0]
        contents.groups = find_groups(ledger, intake.group_column, contents.task, first)
    names = [group.name for group in contents.groups if not group.is_pooled]
    quoter = Quoter(ledger, names)
    subjects = Subjects(ledger, quoter, names)
    if subjects.leading or example.targets is not None:
        _add_subjects(contents, subjects, quoter)
    if len(contents.groups) > 1:
        contrasts = (
            find_contrast(contents.groups, contents.whole, contents.task, label, quoter)
            for label in contents.charted
        )
        contents.contrasts = [contrast for contrast in contrasts if contrast]
    _add_time(contents, ledger, quoter, subjects, period)
    return contents


def _enter(
    results: Iterable[tuple[Arrival, PostResults | Skipped]], contents: Contents, ledger: Ledger
) -> PostResults:
    """Put every post in the ledger. The last one shows what the pipeline can do."""
    last = None
    for arrival, record in results:
        if isinstance(record, Skipped):
            contents.skipped[record] += 1
            continue
        if record.is_empty:
            raise AppraisalError(
                "The pipeline has no appraisal_tagger or emotion_classifier, so nothing to report."
            )
        last = as_seen(record)
        ledger.add(arrival.origin, last)
        contents.intake.repeats.add(arrival.origin)
        contents.examples.add(arrival.origin, last)
        contents.bad_dates += bool(arrival.bad_date)
        contents.bad_date = contents.bad_date or arrival.bad_date
    if last is None:
        reasons = {reason.value: count for reason, count in contents.skipped.items()}
        reasons["retweets left out"] = contents.intake.dropped
        listed = "; ".join(f"{reason}: {count:,}" for reason, count in reasons.items() if count)
        raise AppraisalError(f"There is no post to report on ({listed or 'no rows'}).")
    ledger.close_entries()
    return last


def _labels(record: PostResults, whole: Slice) -> dict[str, list[str]]:
    """Without a classifier, the sign of the appraisal score stands in."""
    polarities = sorted(SIDES, key=SIDES.__getitem__)
    labels = {}
    for task, known in record.probabilities.items():
        counts = whole.labels[task]
        if {*known, *counts} <= set(SIDES):
            labels[task] = [label for label in polarities if label in known]
        else:
            labels[task] = sorted({*known, *counts}, key=lambda label: (-counts[label], label))
    return labels or {"polarity": polarities}


def _add_subjects(contents: Contents, subjects: Subjects, quoter: Quoter) -> None:
    def sides(among: list[Subject], fewest: int, most: int) -> Sides:
        return {
            side: [
                subjects.standing(subject, side, contents.whole.posts)
                for subject in subjects.leaders(among, side, fewest)[:most]
            ]
            for side in (-1, 1)
        }

    contents.themes = subjects.themes
    contents.leaders = sides(subjects.leading, FEWEST_FOR_HEADLINE, _LEADERS)
    if subjects.themes:
        contents.things = sides(subjects.things, FEWEST_LISTED, _THINGS)
        for label, side in SIDES.items():
            backing = side and quoter.backing(PostFilter(label=label, has_theme=False), _WORDS)
            if backing and backing.posts:
                contents.unthemed[side] = backing
    parties = [party for party in subjects.parties if party.posts() >= FEWEST_FOR_HEADLINE]
    for party in sorted(parties[:_PARTIES], key=lambda party: -party.faulted.value):
        taken = [side for side in (-1, 1) if party.posts(side)]
        standings = [subjects.standing(party, side, contents.whole.posts) for side in taken]
        contents.parties.append(Party(party, standings))
    if len(contents.groups) > 1:
        add_standings(contents.groups, subjects)


def _add_time(
    contents: Contents, ledger: Ledger, quoter: Quoter, subjects: Subjects, period: Period | None
) -> None:
    hours = dict(ledger.rows("SELECT hour, count(*) FROM posts WHERE hour GROUP BY hour"))
    if not hours:
        return
    contents.dated = sum(hours.values())
    lines = timelines(ledger, hours, contents.groups, period)
    contents.timeline, *contents.group_timelines = lines
    task, labels, leading = contents.task, contents.charted, subjects.leading
    if leading:
        contents.period_leaders = {
            side: period_leaders(ledger, lines[0].calendar, leading, side) for side in (-1, 1)
        }
    contents.changes = find_changes(ledger, quoter, lines, task, labels, leading, contents.groups)
    calendar = fine_calendar(hours)
    finder = SpikeFinder(ledger, quoter, calendar, contents.groups, subjects.themes, labels)
    contents.spikes = finder.spikes()

"""Everything that a report says, gathered from a stream of analysed posts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from spacy_appraisal.analysis.texts import Skipped
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.examples import Examples
from spacy_appraisal.report.intake import Entry, Intake
from spacy_appraisal.report.ledger import Ledger
from spacy_appraisal.report.passages import short
from spacy_appraisal.report.periods import Period
from spacy_appraisal.report.records import Record
from spacy_appraisal.report.summary import Category, Slice, Summary, Target
from spacy_appraisal.report.timeline import Change, Timeline, timelines

_POLARITIES = ["positive", "neutral", "negative"]
_LINES = 4
_CHANGES = 3


@dataclass
class Contents:
    """A report's figures. A part that the pipeline or the file cannot give is empty or None.

    labels: Each task's labels, in the order to show them. The first task leads the report.
    dated: The number of posts with a date.
    bad_dates: The number of posts whose date is unreadable, and `bad_date` the first such date.
    """

    intake: Intake
    labels: dict[str, list[str]] = field(default_factory=dict)
    whole: Slice = field(default_factory=Slice)
    skipped: Counter[str] = field(default_factory=Counter)
    dated: int = 0
    bad_dates: int = 0
    bad_date: str = ""
    praised: list[Target] | None = None
    faulted: list[Target] | None = None
    timeline: Timeline | None = None
    group_timelines: list[Timeline] = field(default_factory=list)
    groups: list[Slice] = field(default_factory=list)
    profile: dict[str, list[Category]] | None = None
    with_attitude: int = 0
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

    def changes(self) -> list[Change]:
        """The clear change in all the posts, if there is one, and the largest in the groups."""
        lines = [self.timeline, *self.group_timelines] if self.timeline else []
        found = filter(None, (line.change(self.task, self.charted) for line in lines))
        changes = sorted(found, key=lambda change: (bool(change.group), -change.size))
        return changes[:_CHANGES]

    def extremes(self, label: str) -> tuple[Slice, Slice] | None:
        """The groups that most surely have the highest and lowest share, if they clearly differ."""
        shares = [(group.share(self.task, label), group) for group in self.groups]
        shares = [(share, group) for share, group in shares if not group.is_pooled]
        if not shares:
            return None
        high, most = max(shares, key=lambda pair: pair[0].interval[0])
        low, least = min(shares, key=lambda pair: pair[0].interval[1])
        return (most, least) if high.differs_from(low) else None

    def accounts(self) -> list[str]:
        """What became of the rows, in sentences for the page and the terminal."""
        intake = self.intake
        lines = [f"Analysed {self.whole.posts:,} of {intake.rows:,} rows."]
        lines += [f"Skipped ({reason}): {count:,}." for reason, count in self.skipped.items()]
        for name, count, is_dropped in (
            ("Retweets", intake.retweets, intake.drop_retweets),
            ("Duplicates", intake.duplicates, intake.drop_duplicates),
        ):
            fate = "" if not count else ", left out" if is_dropped else ", included"
            lines.append(f"{name}: {count:,}{fate}.")
        if intake.both:
            lines.append(f"Both a retweet and a duplicate: {intake.both:,}.")
        return lines + self._date_accounts()

    def _date_accounts(self) -> list[str]:
        _, _, column, order = self.intake.columns
        if column is None:
            return []
        lines = [f'Dates are from "{short(column)}"{f", read {order.value}" if order else ""}.']
        missing = {
            f'unreadable, such as "{self.bad_date}"': self.bad_dates,
            "empty": self.whole.posts - self.dated - self.bad_dates,
            "far from all the others": self.dated - self.timeline.posts if self.timeline else 0,
        }
        if listed := "; ".join(f"{count:,} {why}" for why, count in missing.items() if count):
            lines.append(f"Dates left out of the change over time: {listed}.")
        return lines


def gather(
    results: Iterable[tuple[Entry, Record | Skipped]],
    intake: Intake,
    ledger: Ledger,
    period: Period | None = None,
) -> Contents:
    """Count the posts that `intake` has let through."""
    contents = Contents(intake)
    last = None
    for entry, record in results:
        if isinstance(record, Skipped):
            contents.skipped[record.value] += 1
            continue
        if record.is_empty:
            raise AppraisalError(
                "The pipeline has no appraisal_tagger or emotion_classifier, so nothing to report."
            )
        last = record
        ledger.add(entry.source, record)
        contents.examples.add(entry.source, record)
        contents.bad_dates += bool(entry.bad_date)
        contents.bad_date = contents.bad_date or entry.bad_date
    if last is None:
        reasons = contents.skipped + Counter({"retweets left out": intake.dropped})
        listed = "; ".join(f"{reason}: {count:,}" for reason, count in reasons.items())
        raise AppraisalError(f"There is no post to report on ({listed or 'no rows'}).")
    summary = Summary(ledger)
    contents.whole = summary.whole()
    contents.labels = _labels(last, contents.whole)
    if last.opinions is not None:
        contents.praised, contents.faulted = summary.targets(1), summary.targets(-1)
    if last.score is not None:
        contents.profile = summary.profile()
        contents.with_attitude = summary.with_attitude()
    groups = summary.groups() if intake.columns.group else {}
    contents.groups = list(groups.values())
    if hours := summary.hours():
        contents.dated = sum(hours.values())
        contents.timeline, *contents.group_timelines = timelines(summary, hours, groups, period)
    return contents


def _labels(record: Record, whole: Slice) -> dict[str, list[str]]:
    """Without a classifier, the sign of the appraisal score stands in."""
    labels = {}
    for task, known in record.probabilities.items():
        if set(known) <= set(_POLARITIES):
            labels[task] = [label for label in _POLARITIES if label in known]
        else:
            counts = whole.labels[task]
            labels[task] = sorted(known, key=lambda label: (-counts[label], label))
    return labels or {"polarity": _POLARITIES}

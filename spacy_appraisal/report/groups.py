"""The groups of posts, compared by share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_appraisal.report.ledger import POOLED, Ledger, PostFilter
from spacy_appraisal.report.quotes import Backing, Quoter
from spacy_appraisal.report.scales import scale_steps, titled
from spacy_appraisal.report.shares import Share, Shift, beyond_chance
from spacy_appraisal.report.slices import Slice, slices_by
from spacy_appraisal.report.subjects import (
    FEWEST_FOR_HEADLINE,
    FEWEST_LISTED,
    Standing,
    Subject,
    Subjects,
)
from spacy_appraisal.themes.wording import SIDES

_GROUPS = 20
_LEADERS = 3
_LEAST_LIFT = 1.5
_LEAST_GAP = 0.05


@dataclass
class Group:
    """The posts with one value in the column to compare by, or those of all the small groups.

    step: Its place on a scale, if the groups make one.
    standings: What it complains about (-1) and praises (1) most, and more than the others do.
    """

    key: int
    slice: Slice
    step: float | None = None
    standings: dict[int, list[Standing]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """What the page calls it."""
        return self.slice.name

    @property
    def is_pooled(self) -> bool:
        """Whether it stands for many small groups."""
        return self.key == POOLED


class Contrast(NamedTuple):
    """A group whose share of a label is clearly above that of the others, and the likely cause."""

    group: Group
    label: str
    share: Share
    elsewhere: Share
    cause: Standing | None
    backing: Backing


def find_groups(ledger: Ledger, column: str, task: str, label: str) -> list[Group]:
    """The largest groups, along their scale or else by their share of a label; then the rest.

    From here on, the ledger has the rest in the group `POOLED`.
    """
    (total,) = ledger.rows("SELECT count(*) FROM groups").fetchone()
    names = dict(
        ledger.rows(
            "SELECT grp, name FROM (SELECT grp, count(*) AS size FROM posts GROUP BY grp) "
            "JOIN groups USING (grp) ORDER BY size DESC, name, grp LIMIT ?",
            # There is no point in pooling one group.
            _GROUPS + (total == _GROUPS + 1),
        )
    )
    marks = ", ".join("?" * len(names))
    ledger.rows(f"UPDATE posts SET grp = {POOLED} WHERE grp NOT IN ({marks})", *names)
    slices = slices_by(ledger, "grp", PostFilter())
    steps = (scale_steps(list(names.values())) if total == len(names) else None) or {}
    groups = [Group(key, slices[key], steps.get(name)) for key, name in names.items()]
    for group, name in zip(groups, names.values(), strict=True):
        group.slice.name = titled(name, column) or "(empty)"
    if steps:
        groups.sort(key=lambda group: (group.step is None, group.step or 0))
    else:
        groups.sort(key=lambda group: -group.slice.share(task, label).value)
    if total > len(names):
        slices[POOLED].name = f"{total - len(names):,} other groups"
        groups.append(Group(POOLED, slices[POOLED]))
    return groups


def rise_within_groups(
    ledger: Ledger, groups: Sequence[Group], signal: PostFilter, stretch: range, setting: range
) -> Shift | None:
    """A signal's share outside a stretch of time and in it, as if the mix of groups had stayed.

    When a firm's posts join a file, its usual complaints rise in the whole though nothing has
    happened. So each group counts by the posts that it has at both times (Mantel and Haenszel).
    It is None for the steps of a scale, where a new mix is itself the event.

    setting: The hours to compare with, which include the stretch.
    """
    if len(groups) < 2 or groups[0].step is not None:
        return None

    def counts(selection: PostFilter, hours: range) -> Counter[int]:
        rows = ledger.select("grp, count(*)", selection._replace(hours=hours), "GROUP BY 1")
        return Counter(dict(rows))

    parts, totals = counts(signal, stretch), counts(PostFilter(), stretch)
    other_parts = counts(signal, setting) - parts
    others = counts(PostFilter(), setting) - totals
    weights = {
        key: totals[key] * others[key] / (totals[key] + others[key]) for key in totals & others
    }
    if not weights:
        return None

    def share(part: Counter[int], total: Counter[int]) -> Share:
        value = sum(weight * part[key] / total[key] for key, weight in weights.items())
        posts = sum(total[key] for key in weights)
        return Share(round(posts * value / sum(weights.values())), posts)

    return Shift(share(other_parts, others), share(parts, totals))


def add_standings(groups: list[Group], subjects: Subjects) -> None:
    """Give each group its leading subjects, and the one that most sets it apart."""
    posts = sum(group.slice.posts for group in groups)
    least = beyond_chance(len(groups) * len(subjects.leading) * 2)

    def elsewhere(subject: Subject, side: int, group: Group) -> Share:
        own = Share(subject.posts(side, group.key), group.slice.posts)
        return Share(subject.posts(side), posts).without(own)

    def lead(subject: Subject, side: int, group: Group) -> float:
        own = Share(subject.posts(side, group.key), group.slice.posts)
        others = elsewhere(subject, side, group)
        is_large = others.total and own.value >= _LEAST_LIFT * others.value
        is_voiced = subject.has_voices(FEWEST_FOR_HEADLINE, side, group.key)
        strength = own.lead_over(others) if is_large and is_voiced else 0
        return strength if strength >= least else 0

    for group in groups:
        for side in (-1, 1):
            ranked = subjects.leaders(subjects.leading, side, FEWEST_LISTED, group.key)
            leads = {subject.key: lead(subject, side, group) for subject in ranked}
            shown = ranked[:_LEADERS]
            special = max(ranked, key=lambda subject: leads[subject.key], default=None)
            if special and leads[special.key] and special not in shown:
                shown.append(special)
            group.standings[side] = [
                subjects.standing(subject, side, group.slice.posts, group.key)._replace(
                    elsewhere=elsewhere(subject, side, group) if leads[subject.key] else None
                )
                for subject in shown
            ]


def find_contrast(
    groups: list[Group], whole: Slice, task: str, label: str, quoter: Quoter
) -> Contrast | None:
    """The group that most surely has the highest share of a label, if it clearly stands out."""
    named = [group for group in groups if not group.is_pooled]
    group = max(named, key=lambda group: group.slice.share(task, label).interval[0])
    share = group.slice.share(task, label)
    elsewhere = whole.share(task, label).without(share)
    is_clear = elsewhere.total and share.lead_over(elsewhere) >= beyond_chance(len(named))
    if (
        not is_clear
        or share.part < FEWEST_FOR_HEADLINE
        or share.value - elsewhere.value < _LEAST_GAP
    ):
        return None
    causes = [
        (each.share.value - each.elsewhere.value, index, each)
        for index, each in enumerate(group.standings.get(SIDES.get(label, 0), ()))
        if each.elsewhere
    ]
    cause = max(causes)[-1] if causes else None
    backing = (
        cause.backing if cause else quoter.backing(PostFilter(label=label, group=group.key), 3)
    )
    return Contrast(group, label, share, elsewhere, cause, backing)

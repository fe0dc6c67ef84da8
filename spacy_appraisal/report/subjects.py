"""What the posts complain about and praise: themes, and the things that they name."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.report.ledger import Ledger, PostFilter, target_key
from spacy_appraisal.report.quotes import Backing, Quoter
from spacy_appraisal.report.shares import Share
from spacy_appraisal.themes.statements import is_complaint

FEWEST_LISTED = 3
FEWEST_FOR_HEADLINE = 5

_MOST_THEMES = 200
_MOST_TARGETS = 60
_WORDS = 5


@dataclass
class Subject:
    """A theme or a target, with its posts on each side (1, 0 or -1).

    is_party: Whether it is one of those who are addressed or compared: an account or a group.
    by_group: The posts of each group and side.
    originals: The same, without retweets and duplicates.
    """

    key: int
    name: str
    is_theme: bool
    is_party: bool = False
    by_group: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    originals: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))

    def posts(self, side: int | None = None, group: int | None = None) -> int:
        """The posts on one side or on any, in one group or in all."""
        return _total(self.by_group, side, group)

    def has_voices(self, fewest: int, side: int, group: int | None = None) -> bool:
        """Whether so many different posts take the side."""
        return _total(self.originals, side, group) >= fewest

    @property
    def is_fault(self) -> bool:
        """Whether its very name is a complaint, and cannot head praise. The series Lost can."""
        return (self.is_theme or self.name.islower()) and is_complaint(self.name)

    @property
    def faulted(self) -> Share:
        """The share of complaints among the posts that take a side."""
        return Share(self.posts(-1), self.posts(-1) + self.posts(1))


def _total(counts: dict[int, Counter[int]], side: int | None, group: int | None) -> int:
    chosen = counts.values() if group is None else [counts.get(group, Counter())]
    return sum(each.total() if side is None else each[side] for each in chosen)


class Standing(NamedTuple):
    """A subject on one side, as a share of all the posts or of a group's.

    elsewhere: The share in the other groups, where this group's is clearly higher.
    """

    subject: Subject
    side: int
    share: Share
    backing: Backing
    elsewhere: Share | None = None


class Subjects:
    """The themes, and the targets that lead on either side in any group, largest first."""

    def __init__(self, ledger: Ledger, quoter: Quoter, group_names: Collection[str]) -> None:
        self._ledger = ledger
        self._quoter = quoter
        self._parties = set(map(target_key, group_names))
        self.themes = self._read(is_theme=True, sides=["count(*)"], most=_MOST_THEMES)
        targets = self._read(False, ["sum(side > 0)", "sum(side < 0)"], _MOST_TARGETS)
        empty = word_list("themes.empty") | word_list("themes.time")
        self.things = [
            target for target in targets if not target.is_party and target.name.lower() not in empty
        ]
        self.parties = [target for target in targets if target.is_party]

    @property
    def leading(self) -> list[Subject]:
        """What a report leads with: the themes or, where there are none, the things."""
        return self.themes or self.things

    def leaders(
        self, subjects: list[Subject], side: int, fewest: int, group: int | None = None
    ) -> list[Subject]:
        """The subjects with most posts on a side, however many the other side has."""
        voiced = [subject for subject in subjects if subject.has_voices(fewest, side, group)]
        voiced = [subject for subject in voiced if side < 0 or not subject.is_fault]
        return sorted(voiced, key=lambda each: (-each.posts(side, group), each.posts(-side, group)))

    def standing(
        self, subject: Subject, side: int, posts: int, group: int | None = None
    ) -> Standing:
        """A subject's standing among so many posts, with the posts behind it."""
        selection = PostFilter(subject.key, side, group=group)
        backing = self._quoter.backing(selection, _WORDS * subject.is_theme, subject.name)
        return Standing(subject, side, Share(backing.posts, posts), backing)

    def _read(self, is_theme: bool, sides: list[str], most: int) -> list[Subject]:
        keys = {
            key: None
            for count in sides
            for (key,) in self._ledger.rows(
                "SELECT subject FROM positions NOT INDEXED WHERE is_theme = ? GROUP BY subject "
                f"ORDER BY {count} DESC, count(*), max(clarity) DESC, subject LIMIT {most}",
                is_theme,
            )
        }
        subjects = [self._subject(key, is_theme) for key in keys]
        return sorted(subjects, key=lambda subject: -subject.posts())

    def _subject(self, key: int, is_theme: bool) -> Subject:
        # The commonest name, in the letter case that most posts give it.
        name, is_handle = self._ledger.rows(
            "SELECT coalesce(spelling, name), "
            "2 * sum(sum(is_handle)) OVER () > sum(count(*)) OVER () "
            "FROM positions WHERE subject = ? GROUP BY 1 "
            "ORDER BY count(spelling) DESC, count(*) DESC, 1 DESC LIMIT 1",
            key,
        ).fetchone()
        subject = Subject(key, name, is_theme, bool(is_handle) or key in self._parties)
        for group, side, posts, repeats in self._ledger.select(
            "grp, side, count(*), sum(is_repeat)", PostFilter(key), "GROUP BY 1, 2"
        ):
            subject.by_group[group][side] = posts
            subject.originals[group][side] = posts - repeats
        return subject

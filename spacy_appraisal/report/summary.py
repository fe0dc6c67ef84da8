"""The report's figures, counted from the ledger."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import NamedTuple

from spacy_appraisal.report.ledger import Ledger, stored_quote
from spacy_appraisal.report.passages import Passage
from spacy_appraisal.report.periods import Calendar
from spacy_appraisal.report.shares import Share

_TASKS = ("sentiment", "emotion", "polarity")
_TARGETS = 8
_LEADERS = 3
_WORDS = 5
_QUOTES = 2
_QUOTE_CANDIDATES = 2000
_GROUPS = 20
_OTHERS = 0
# A divisive target stands on both sides, but a little praise among much blame does not count.
_TAKES_SIDE = "4 * sum(sign = ?1) >= count(*)"
# Among more posts than this, a target that one post names does not lead.
_SMALL_SLICE = 10

Counted = list[tuple[str, int]]


@dataclass
class Slice:
    """Some of the posts: those of a group, of a period, or all.

    labels: The posts with each label, by task. `polarity` is the sign of the appraisal score.
    praised, faulted: The leading targets, with their numbers of posts.
    is_pooled: Whether it stands for many small groups.
    """

    name: str = ""
    posts: int = 0
    labels: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    praised: Counted = field(default_factory=list)
    faulted: Counted = field(default_factory=list)
    is_pooled: bool = False

    def share(self, task: str, label: str) -> Share:
        """The share of these posts that have the label."""
        return Share(self.labels[task][label], self.posts)


class Target(NamedTuple):
    """A target as one side sees it. `other_words` are those of the other side."""

    name: str
    praised: int
    faulted: int
    words: Counted
    other_words: Counted
    quotes: list[tuple[str, Passage]]


class Category(NamedTuple):
    """How often an appraisal category is used, and its commonest types and words."""

    name: str
    uses: int
    positive: int
    negative: int
    types: Counted
    words: Counted


class Summary:
    """Queries on a ledger that has all its posts."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._rows = ledger.rows
        self._name = cache(self._find_name)
        self._rows("CREATE INDEX by_target ON opinions (target, sign, merit DESC)")

    def with_attitude(self) -> int:
        """The number of posts that assert an attitude."""
        return self._rows("SELECT sum(has_attitude) FROM posts").fetchone()[0]

    def whole(self) -> Slice:
        """All the posts."""
        return self._slices(lambda hour, group: 0, with_targets=False)[0]

    def hours(self) -> dict[int, int]:
        """The number of posts in each hour that has any."""
        return dict(self._rows("SELECT hour, count(*) FROM posts WHERE hour GROUP BY hour"))

    def periods(self, calendar: Calendar, group: int | None = None) -> list[Slice]:
        """Each period's posts, or those of one group."""
        number = lru_cache(maxsize=4096)(calendar.number)
        slices = self._slices(lambda hour, _: number(hour), group, with_targets=group is None)
        for each in calendar.numbers:
            slices[each].name = calendar.period.label(each)
        return [slices[each] for each in calendar.numbers]

    def groups(self) -> dict[int, Slice]:
        """The largest groups by their keys, and last all the others together."""
        (total,) = self._rows("SELECT count(*) FROM groups").fetchone()
        names = dict(
            self._rows(
                "SELECT grp, name FROM (SELECT grp, count(*) AS size FROM posts GROUP BY grp) "
                "JOIN groups USING (grp) ORDER BY size DESC, name, grp LIMIT ?",
                # There is no point in pooling one group.
                _GROUPS + (total == _GROUPS + 1),
            )
        )
        slices = self._slices(lambda _, group: group if group in names else _OTHERS)
        groups = {group: slices[group] for group in names}
        for group, name in names.items():
            groups[group].name = name or "(empty)"
        if total > len(names):
            name = f"{total - len(names):,} other groups"
            groups[_OTHERS] = replace(slices[_OTHERS], name=name, is_pooled=True)
        return groups

    def targets(self, side: int) -> list[Target]:
        """The targets with most posts on a side (1 or -1)."""
        leaders = self._rows(
            "SELECT target, sum(sign > 0), sum(sign < 0) FROM opinions GROUP BY target "
            f"HAVING {_TAKES_SIDE} "
            "ORDER BY sum(sign = ?1) DESC, count(*), max(merit) DESC, target LIMIT ?2",
            side,
            _TARGETS,
        )
        return [
            Target(
                self._name(target),
                praised,
                faulted,
                self._words(target, side),
                self._words(target, -side)[:_LEADERS],
                self._quotes(target, side),
            )
            for target, praised, faulted in leaders.fetchall()
        ]

    def profile(self) -> dict[str, list[Category]]:
        """The categories of each appraisal label, commonest first."""
        profile = defaultdict(list)
        for label, category, *uses in self._rows(
            "SELECT label, category, sum(uses), sum(uses * (sign > 0)), sum(uses * (sign < 0)) "
            "FROM spans GROUP BY 1, 2 ORDER BY 3 DESC, 2"
        ).fetchall():
            types, words = (
                self._rows(
                    f"SELECT {column}, sum(uses) FROM spans WHERE label = ? AND category = ? "
                    f"AND {column} != '' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {_WORDS}",
                    label,
                    category,
                ).fetchall()
                for column in ("type", "wording")
            )
            profile[label].append(Category._make([category, *uses, types, words]))
        return dict(profile)

    def _slices(
        self,
        part_of: Callable[[int | None, int], int | None],
        group: int | None = None,
        *,
        with_targets: bool = True,
    ) -> dict[int, Slice]:
        """The posts of a group or of all, divided by a function of their hour and group."""
        self._ledger.database.create_function("part_of", 2, part_of, deterministic=True)
        slices: dict[int, Slice] = defaultdict(Slice)
        for part, posts, *labels in self._rows(
            f"SELECT part_of(hour, grp), count(*), {', '.join(_TASKS)} FROM posts "
            "WHERE ?1 IS NULL OR grp = ?1 GROUP BY 1, 3, 4, 5",
            group,
        ):
            slices[part].posts += posts
            for task, label in zip(_TASKS, labels, strict=True):
                if label is not None:
                    slices[part].labels[task][label] += posts
        for side in (1, -1) if with_targets else ():
            for part, target, posts in self._leaders(side):
                if posts > 1 or slices[part].posts <= _SMALL_SLICE:
                    leaders = slices[part].praised if side > 0 else slices[part].faulted
                    leaders.append((self._name(target), posts))
        return slices

    def _leaders(self, side: int) -> Sequence[tuple[int, int, int]]:
        return self._rows(
            f"""
            SELECT part, target, posts FROM (
                SELECT part_of(hour, grp) AS part, target, sum(sign = ?1) AS posts,
                    row_number() OVER (
                        PARTITION BY part_of(hour, grp)
                        ORDER BY sum(sign = ?1) DESC, count(*), max(merit) DESC, target
                    ) AS place
                FROM opinions NOT INDEXED GROUP BY 1, 2 HAVING {_TAKES_SIDE}
            ) WHERE place <= ?2 ORDER BY place
            """,
            side,
            _LEADERS,
        ).fetchall()

    def _find_name(self, target: int) -> str:
        """The commonest name, in the letter case that most posts give it."""
        return self._rows(
            "SELECT coalesce(spelling, name) FROM opinions WHERE target = ? GROUP BY 1 "
            "ORDER BY count(spelling) DESC, count(*) DESC, 1 DESC LIMIT 1",
            target,
        ).fetchone()[0]

    def _words(self, target: int, side: int) -> Counted:
        return self._rows(
            "SELECT wording, posts FROM words WHERE target = ? AND sign = ? "
            "ORDER BY posts DESC, wording LIMIT ?",
            *(target, side, _WORDS),
        ).fetchall()

    def _quotes(self, target: int, side: int) -> list[tuple[str, Passage]]:
        """The best quotes that do not rest on the same words."""
        quotes: dict[Hashable, tuple[str, Passage]] = {}
        for citation, stored in self._rows(
            "SELECT citation, quote FROM opinions WHERE target = ? AND sign = ? "
            "ORDER BY merit DESC, rowid LIMIT ?",
            *(target, side, _QUOTE_CANDIDATES),
        ).fetchall():
            quote = stored_quote(stored)
            marks = [mark for mark in quote.highlights if mark.kind in ("attitude", "cue")]
            words = frozenset(quote.text[mark.start : mark.end].casefold() for mark in marks)
            quotes.setdefault(words, (citation, quote))
            if len(quotes) == _QUOTES:
                break
        return list(quotes.values())

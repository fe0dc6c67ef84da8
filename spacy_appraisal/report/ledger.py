"""A temporary database of what the posts say, so that counts are exact and memory is flat."""

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

from spacy_appraisal.analysis.results import Aliases
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.keywords import keys_in
from spacy_appraisal.report.passages import Highlight, highlights_of, short, showable
from spacy_appraisal.report.positions import Position, own_remarks, positions
from spacy_appraisal.report.quoting import attributed, find_quotations
from spacy_appraisal.report.records import PostResults, Remark
from spacy_appraisal.targets.names import Names, name_key
from spacy_appraisal.themes.wording import SIDES, sign

# `posts.label` is that of the leading task, and `posts.labels` has every task's as JSON. `texts`
# stands apart, so that counting does not read it; `keys` are its `keys_in`, between spaces. A
# subject is a theme or a target.
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -32000;
PRAGMA temp_store = FILE;
CREATE TABLE seen (fingerprint INTEGER PRIMARY KEY);
CREATE TABLE groups (grp INTEGER PRIMARY KEY, name);
CREATE TABLE posts (post INTEGER PRIMARY KEY, hour, grp, label, labels, is_repeat, has_attitude,
    has_theme);
CREATE TABLE texts (post INTEGER PRIMARY KEY, citation, group_title, clarity, highlights, keys,
    text);
CREATE TABLE positions (is_theme, subject, side, post INTEGER, name, spelling, is_handle,
    wording, clarity, highlights);
CREATE TABLE spans (label, category, type, sign, wording, uses,
    PRIMARY KEY (label, category, type, sign, wording)) WITHOUT ROWID;
"""
_COUNT_SPANS = """
INSERT INTO spans VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (label, category, type, sign, wording) DO UPDATE SET uses = uses + excluded.uses
"""
_BATCH_CHARACTERS = 50_000
_POST_OVERHEAD = 100
_WORDING_LENGTH = 40

POOLED = 0
"""The group that stands for all the small ones."""

SHUFFLED = "post * 2654435761 % 4294967296"
"""An order of posts that does not favour the start of a file, and is the same in every run."""


class Origin(NamedTuple):
    """Where a post comes from.

    citation: How to find it, such as `id 1264` or `row 7`.
    group: Its value in the column to compare by.
    hour: When it was written, as `periods.hour_of` counts.
    group_title: The group as a citation names it.
    """

    citation: str
    group: str = ""
    hour: int | None = None
    is_retweet: bool = False
    is_duplicate: bool = False
    group_title: str = ""

    @property
    def is_repeat(self) -> bool:
        """Whether it is a retweet or a duplicate."""
        return self.is_retweet or self.is_duplicate


class PostFilter(NamedTuple):
    """The posts that meet each of these conditions that is given.

    subject, side: They take this side on a theme or target.
    label: They have this label of the leading task.
    word: They have a word with this key (`keywords.key_of`).
    """

    subject: int | None = None
    side: int | None = None
    label: str | None = None
    word: str | None = None
    group: int | None = None
    hours: range | None = None
    has_theme: bool | None = None


def fingerprint(*texts: str) -> int:
    """A 64-bit number that is the same for texts that differ only in case and spacing."""
    folded = "\n".join(" ".join(text.casefold().split()) for text in texts)
    digest = hashlib.blake2b(folded.encode("utf-8", "surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)


@lru_cache(maxsize=4096)
def target_key(name: str) -> int:
    """The subject that a target counts as, however its name is spelt."""
    return fingerprint(name_key(name) or name)


_key = lru_cache(maxsize=4096)(fingerprint)
_short = lru_cache(maxsize=4096)(short)
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def group_key(name: str) -> int:
    """A group's key. Names repeat, but one may be a whole text, which no cache should keep."""
    return _key(name) if len(name) < 200 else fingerprint(name)


@lru_cache(maxsize=1024)
def _labels_json(labels: tuple[tuple[str, str | None], ...]) -> str:
    return _as_json(dict(labels))


@dataclass
class _Entries:
    """The rows that wait to be written, since SQLite takes many at once much faster."""

    characters: int = 0
    groups: dict[int, str] = field(default_factory=dict)
    posts: list[tuple[Any, ...]] = field(default_factory=list)
    texts: list[tuple[Any, ...]] = field(default_factory=list)
    positions: list[tuple[Any, ...]] = field(default_factory=list)
    spans: Counter[tuple[Any, ...]] = field(default_factory=Counter)


def stored_highlights(text: str) -> list[Highlight]:
    """The marks in a column called `highlights`."""
    return list(map(Highlight._make, json.loads(text)))


class Ledger:
    """Takes posts one at a time, and answers queries on the tables of `_SCHEMA`."""

    def __init__(self, database: sqlite3.Connection, aliases: Sequence[Aliases]) -> None:
        self.database = database
        self._aliases = Names({names[0]: names for names in aliases}) if aliases else None
        self.unused_aliases = [names[0] for names in aliases]
        self._posts = 0
        self._batch = _Entries()
        database.executescript(_SCHEMA)

    def rows(self, query: str, *values: Any) -> sqlite3.Cursor:
        """The rows of a query."""
        return self.database.execute(query, values)

    def select(self, columns: str, selection: PostFilter, rest: str = "") -> sqlite3.Cursor:
        """The rows of a selection's posts, joined to `positions` if it has a subject."""
        tables = "posts" if selection.subject is None else "positions CROSS JOIN posts USING (post)"
        hours = selection.hours
        conditions = {
            "subject = ?": selection.subject,
            "side = ?": selection.side,
            "label = ?": selection.label,
            "grp = ?": selection.group,
            "has_theme = ?": selection.has_theme,
            "hour >= ?": None if hours is None else hours.start,
            "hour < ?": None if hours is None else hours.stop,
            "instr((SELECT keys FROM texts WHERE texts.post = posts.post), ' ' || ? || ' ')": (
                selection.word
            ),
        }
        given = {test: value for test, value in conditions.items() if value is not None}
        where = " AND ".join(given) or "1"
        return self.rows(f"SELECT {columns} FROM {tables} WHERE {where} {rest}", *given.values())

    def count(self, selection: PostFilter) -> int:
        """The number of a selection's posts."""
        return self.select("count(*)", selection).fetchone()[0]

    def is_duplicate(self, text: str, group: str) -> bool:
        """Whether this has been asked before of the same text in the same group."""
        added = self.rows("INSERT OR IGNORE INTO seen VALUES (?)", fingerprint(text, group))
        return not added.rowcount

    def add(self, origin: Origin, record: PostResults) -> None:
        """Count one analysed post, whose text is as its reader sees it."""
        self._posts += 1
        batch, spans = self._batch, record.appraisals
        labels = tuple(record.labels.items()) or (("polarity", record.polarity),)
        task, label = labels[0]
        side = SIDES.get(label or "", 0)
        scores = {index: span.score * side for index, span in enumerate(spans)}
        strongest = max(scores, key=scores.__getitem__, default=0)
        if (group := group_key(origin.group)) not in batch.groups:
            batch.groups[group] = short(origin.group)
        batch.posts.append(
            (
                *(self._posts, origin.hour, group, label, _labels_json(labels), origin.is_repeat),
                any(span.score for span in spans),
                bool(record.themes),
            )
        )
        batch.texts.append(
            (
                *(self._posts, origin.citation, origin.group_title),
                round(record.confidence(task), 1) if record.labels else 1.0,
                _as_json(highlights_of(record, (), [strongest]))
                if scores.get(strongest, 0) > 0
                else "[]",
                f" {' '.join(sorted(keys_in(record.text)))} ",
                showable(record.text),
            )
        )
        for span in spans:
            batch.spans[span.label, span.category, span.type, sign(span.score), span.wording] += 1
        self._add_positions(origin, record)
        batch.characters += len(record.text) + _POST_OVERHEAD
        if batch.characters >= _BATCH_CHARACTERS:
            self._write_batch()

    def _write_batch(self) -> None:
        batch, self._batch = self._batch, _Entries()
        write = self.database.executemany
        write("INSERT OR IGNORE INTO groups VALUES (?, ?)", batch.groups.items())
        write("INSERT INTO posts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", batch.posts)
        write("INSERT INTO texts VALUES (?, ?, ?, ?, ?, ?, ?)", batch.texts)
        write("INSERT INTO positions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", batch.positions)
        spans = batch.spans.items()
        write(_COUNT_SPANS, ((*key[:-1], short(key[-1], _WORDING_LENGTH), n) for key, n in spans))

    def _add_positions(self, origin: Origin, record: PostResults) -> None:
        """The opinions in words that are passed on are their first writer's, and count once."""
        targets = [
            self._aliased(target, record)
            for target in record.targets or ()
            if target.side and not target.is_pronoun
        ]
        if not targets and not record.themes:
            return
        blocks = list(record.blocks)
        if (passed := attributed(record.text)) and self.is_duplicate(
            passed[0], f"@ {origin.group}"
        ):
            blocks.append(passed[1])
        is_own = own_remarks(record, find_quotations(record.text, blocks))
        found = partial(positions, record, is_own=is_own)
        for subject, position in found(record.themes, subject_of=lambda it: _key("theme", it.name)):
            self._add_position(subject, position)
        for subject, position in found(targets, subject_of=lambda it: target_key(it.name)):
            if position.side:
                written = record.text[position.remark.start : position.remark.end]
                self._add_position(subject, position, written)

    def _add_position(self, subject: int, position: Position, written: str | None = None) -> None:
        """`written` is how the post writes a target, and None for a theme."""
        name = position.remark.name
        spelling = (written or "").lstrip("@#")
        wording = position.remark.statement if written is None else position.wording
        row = (
            *(written is None, subject, position.side, self._posts, _short(name)),
            _short(spelling) if name.islower() and spelling.lower() == name else None,
            (written or "").startswith("@"),
            _short(wording, _WORDING_LENGTH) if position.side else "",
            position.clarity,
            _as_json(position.highlights),
        )
        self._batch.positions.append(row)

    def _aliased(self, target: Remark, record: PostResults) -> Remark:
        for written in (target.name, record.text[target.start : target.end]):
            for mention in self._aliases.scan([written]) if self._aliases else ():
                if mention.name in self.unused_aliases:
                    self.unused_aliases.remove(mention.name)
                return target._replace(name=mention.name)
        return target

    def close_entries(self) -> None:
        """Get ready for queries, once every post is in."""
        self._write_batch()
        self.rows("CREATE INDEX by_subject ON positions (subject, side, post)")
        self.rows("CREATE INDEX by_post ON positions (post, subject, side) WHERE is_theme")


@contextmanager
def open_ledger(aliases: Sequence[Aliases] = ()) -> Iterator[Ledger]:
    """An empty ledger. SQLite keeps it in a private temporary file, and removes that itself."""
    try:
        with closing(sqlite3.connect("")) as database:
            yield Ledger(database, aliases)
    except sqlite3.OperationalError as error:
        if not any(cause in str(error) for cause in ("disk", "unable to open")):
            raise
        raise AppraisalError(
            f"Cannot keep the counts in a temporary file: {error}. Set TMPDIR to a roomy folder."
        ) from None

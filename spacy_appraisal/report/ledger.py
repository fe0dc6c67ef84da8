"""A temporary database of what the posts say, so that counts are exact and memory is flat."""

import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from spacy_appraisal.analysis.results import Aliases
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.report.passages import Highlight, Passage, quote_of, short
from spacy_appraisal.report.records import Opinion, Record, sign
from spacy_appraisal.targets.names import Names, name_key

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -32000;
PRAGMA temp_store = FILE;
CREATE TABLE seen (fingerprint INTEGER PRIMARY KEY);
CREATE TABLE groups (grp INTEGER PRIMARY KEY, name);
CREATE TABLE posts (hour, grp, sentiment, emotion, polarity, has_attitude);
CREATE TABLE opinions (target, sign, hour, grp, name, spelling, merit, citation, quote);
CREATE TABLE words (target, sign, wording, posts, PRIMARY KEY (target, sign, wording))
    WITHOUT ROWID;
CREATE TABLE spans (label, category, type, sign, wording, uses,
    PRIMARY KEY (label, category, type, sign, wording)) WITHOUT ROWID;
"""
_COUNT_WORD = """
INSERT INTO words VALUES (?, ?, ?, 1)
ON CONFLICT (target, sign, wording) DO UPDATE SET posts = posts + 1
"""
_COUNT_SPAN = """
INSERT INTO spans VALUES (?, ?, ?, ?, ?, 1)
ON CONFLICT (label, category, type, sign, wording) DO UPDATE SET uses = uses + 1
"""
_POLARITIES = {1: "positive", 0: "neutral", -1: "negative"}
_WORDING_LENGTH = 40
_LEAST_AGREEMENT = 0.1


class Source(NamedTuple):
    """Where a post comes from.

    citation: How to find it, such as `id 1264` or `row 7`.
    group: Its value in the column to compare by.
    hour: When it was written, as `periods.hour_of` counts.
    is_repeat: Whether it is a retweet or a duplicate.
    """

    citation: str
    group: str = ""
    hour: int | None = None
    is_repeat: bool = False


def fingerprint(*texts: str) -> int:
    """A 64-bit number that is the same for texts that differ only in case and spacing."""
    folded = "\n".join(" ".join(text.casefold().split()) for text in texts)
    digest = hashlib.blake2b(folded.encode("utf-8", "surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)


def stored_quote(text: str) -> Passage:
    """The passage in the column `opinions.quote`."""
    words, highlights = json.loads(text)
    return Passage(words, list(map(Highlight._make, highlights)))


class Ledger:
    """Takes posts one at a time, and answers queries on the tables of `_SCHEMA`."""

    def __init__(self, database: sqlite3.Connection, aliases: Sequence[Aliases]) -> None:
        self.database = database
        self._aliases = Names({names[0]: names for names in aliases})
        self.unused_aliases = [names[0] for names in aliases]
        database.executescript(_SCHEMA)

    def rows(self, query: str, *values: Any) -> sqlite3.Cursor:
        """The rows of a query."""
        return self.database.execute(query, values)

    def is_duplicate(self, text: str, group: str) -> bool:
        """Whether this has been asked before of the same text in the same group."""
        added = self.rows("INSERT OR IGNORE INTO seen VALUES (?)", fingerprint(text, group))
        return not added.rowcount

    def add(self, source: Source, record: Record) -> None:
        """Count one analysed post."""
        group = fingerprint(source.group)
        self.rows("INSERT OR IGNORE INTO groups VALUES (?, ?)", group, short(source.group))
        self.rows(
            "INSERT INTO posts VALUES (?, ?, ?, ?, ?, ?)",
            source.hour,
            group,
            record.labels.get("sentiment"),
            record.labels.get("emotion"),
            polarity_of(record),
            any(span.score for span in record.evidence),
        )
        for span in record.evidence:
            wording = short(span.wording, _WORDING_LENGTH)
            kind = span.label, span.category, short(span.type)
            self.rows(_COUNT_SPAN, *kind, sign(span.score), wording)
        targets: dict[int, list[tuple[str, Opinion]]] = defaultdict(list)
        for opinion in record.opinions or ():
            if opinion.score and not opinion.is_pronoun:
                name = self._name(opinion, record)
                targets[fingerprint(name_key(name) or name)].append((name, opinion))
        for target, named in targets.items():
            self._add_target(source, record, target, named[0][0], [each for _, each in named])

    def _name(self, opinion: Opinion, record: Record) -> str:
        for written in (opinion.name, record.text[opinion.start : opinion.end]):
            for mention in self._aliases.scan([written]):
                if mention.name in self.unused_aliases:
                    self.unused_aliases.remove(mention.name)
                return mention.name
        return opinion.name

    def _add_target(
        self, source: Source, record: Record, target: int, name: str, opinions: list[Opinion]
    ) -> None:
        """A post counts once for a target, on the side where its opinions of it add up."""
        side = sign(round(sum(opinion.score for opinion in opinions), 6))
        if not side or _is_overruled(record, side):
            return
        opinions = [opinion for opinion in opinions if sign(opinion.score) == side]
        best = max(opinions, key=lambda opinion: abs(opinion.score))
        written = record.text[best.start : best.end].lstrip("@#")
        is_spelling = name.islower() and written.lower() == name
        self.rows(
            "INSERT INTO opinions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            target,
            side,
            source.hour,
            fingerprint(source.group),
            short(name),
            short(written) if is_spelling else None,
            _merit(source, record, best),
            source.citation,
            json.dumps(quote_of(record, best), ensure_ascii=False),
        )
        spans = [record.evidence[index] for opinion in opinions for index in opinion.evidence]
        wordings = {span.wording for span in spans if sign(span.score) == side}
        wordings.update(cue.wording for opinion in opinions for cue in opinion.cues)
        for wording in wordings:
            self.rows(_COUNT_WORD, target, side, short(wording, _WORDING_LENGTH))


def polarity_of(record: Record) -> str | None:
    """The sign of a post's appraisal score, in words."""
    return None if record.score is None else _POLARITIES[sign(record.score)]


def _is_overruled(record: Record, side: int) -> bool:
    """Whether the classifier shows that the rules took sarcasm or plain news for an opinion.

    "Thanks for losing my bag" is no praise, and "Court delays merger" does not fault the court.
    """
    sentiment = record.labels.get("sentiment")
    if side > 0 and record.labels.get("emotion") == "sarcasm" and sentiment != "positive":
        return True
    return sentiment == "neutral" and _agreement(record, side) < _LEAST_AGREEMENT


def _agreement(record: Record, side: int) -> float:
    return record.probabilities.get("sentiment", {}).get(_POLARITIES[side], 1.0)


def _merit(source: Source, record: Record, opinion: Opinion) -> float:
    """How good a quote is: original, with evidence near its target, and clear to the classifier."""
    agreement = _agreement(record, sign(opinion.score))
    starts = [record.evidence[index].start for index in opinion.evidence]
    distance = min((abs(start - opinion.start) for start in starts), default=30)
    is_fragment = len(record.text) < 30
    # Rounding keeps the last digits of a probability, which vary with the batch, from deciding.
    return round(agreement, 1) - distance / 100 - 0.3 * is_fragment - source.is_repeat


@contextmanager
def open_ledger(aliases: Sequence[Aliases] = ()) -> Iterator[Ledger]:
    """An empty ledger. SQLite keeps it in a private temporary file, and removes that itself."""
    try:
        with closing(sqlite3.connect("")) as database:
            yield Ledger(database, aliases)
    except sqlite3.OperationalError as error:
        raise AppraisalError(
            f"Cannot keep the counts in a temporary file: {error}. Set TMPDIR to a roomy folder."
        ) from None

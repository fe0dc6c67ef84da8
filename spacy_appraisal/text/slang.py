"""The normaliser's word lists: the packaged ones, and a user's own slang."""

import csv
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from spacy_appraisal.core.storage import DATA
from spacy_appraisal.core.word_files import bad_line, read_rows
from spacy_appraisal.core.word_lists import words_in_order
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.text.characters import plain

_FOLDER = DATA / "normalization"


class SlangEntry(NamedTuple):
    """What a term stands for.

    normalized: Its standard form, or nothing if it stays as written.
    words: What later stages read, if not `normalized`: `lol` stays one word.
    lower_only: Whether it holds only in lower case, because `Em` or `DA` is a name.
    slang: Whether it is slang, and not just another spelling.
    """

    normalized: str
    words: str = ""
    lower_only: bool = False
    slang: bool = True


class Context(NamedTuple):
    """A term's reading between certain neighbours, which are words or names of classes."""

    term: str
    normalized: str
    previous: str
    next: str


class SlangLists(NamedTuple):
    """All the word knowledge of the normaliser but its counts."""

    entries: dict[str, SlangEntry]
    contexts: list[Context]
    classes: dict[str, str]
    censored: list[str]

    def with_slang(self, slang: Mapping[str, str | None]) -> "SlangLists":
        """A copy in which these terms have these standard forms. `None` leaves a term alone."""
        entries = {}
        for term, normalized in slang.items():
            if not (key := _tidy(term)):
                raise AppraisalError(f"The slang for {normalized!r} has an empty term.")
            standard = _tidy(normalized or "")
            unchanged = standard in ("", key)
            entries[key] = SlangEntry("" if unchanged else standard, slang=not unchanged)
        contexts = [context for context in self.contexts if context.term not in entries]
        return self._replace(entries=self.entries | entries, contexts=contexts)

    def get_state(self) -> Any:
        """The lists as msgpack values."""
        entries = {term: tuple(entry) for term, entry in self.entries.items()}
        return entries, list(map(tuple, self.contexts)), self.classes, self.censored

    @classmethod
    def from_state(cls, state: Any) -> "SlangLists":
        """The lists in a result of `get_state`."""
        entries, contexts, classes, censored = state
        entries = {term: SlangEntry(*entry) for term, entry in entries.items()}
        return cls(entries, [Context(*row) for row in contexts], classes, list(censored))


def read_slang(path: Path) -> dict[str, str]:
    """The terms and standard forms in a user's file."""
    slang: dict[str, tuple[int, str]] = {}
    for line, row in read_rows(path, "slang file", ("term", "normalized")):
        term = _tidy(row.get("term", ""))
        if not term or "normalized" not in row:
            raise bad_line(path, line, "the row needs both term and normalized")
        first_line, first = slang.setdefault(term, (line, row["normalized"]))
        if first != row["normalized"]:
            raise bad_line(path, line, f"{term!r} has another form on line {first_line}")
    return {term: normalized for term, (_, normalized) in slang.items()}


def _tidy(text: str) -> str:
    return " ".join(plain(text)[0].lower().split())


def _rows(name: str) -> list[list[str]]:
    with (_FOLDER / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]


@cache
def packaged_lists() -> SlangLists:
    """The packaged lists."""
    entries = {
        term: SlangEntry(normalized, words, case == "lower", name == "slang.csv")
        for name in ("spellings.csv", "slang.csv")
        for term, normalized, words, case in _rows(name)
    }
    return SlangLists(
        entries,
        [Context(*row) for row in _rows("contexts.csv")],
        dict(_rows("classes.csv")),
        words_in_order("text.censored"),
    )

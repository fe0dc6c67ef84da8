"""The normaliser's word lists: the packaged ones, and a user's own slang."""

import csv
from functools import cache
from typing import Any, NamedTuple

from spacy_appraisal.storage import DATA

_FOLDER = DATA / "normalization"


class Entry(NamedTuple):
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


class WordLists(NamedTuple):
    """All the word knowledge of the normaliser but its counts."""

    entries: dict[str, Entry]
    contexts: list[Context]
    classes: dict[str, str]
    censored: list[str]

    def get_state(self) -> Any:
        """The lists as msgpack values."""
        entries = {term: tuple(entry) for term, entry in self.entries.items()}
        return entries, list(map(tuple, self.contexts)), self.classes, self.censored

    @classmethod
    def from_state(cls, state: Any) -> "WordLists":
        """The lists in a result of `get_state`."""
        entries, contexts, classes, censored = state
        entries = {term: Entry(*entry) for term, entry in entries.items()}
        return cls(entries, [Context(*row) for row in contexts], classes, list(censored))


def _rows(name: str) -> list[list[str]]:
    with (_FOLDER / name).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]


@cache
def packaged_lists() -> WordLists:
    """The packaged lists."""
    entries = {
        term: Entry(normalized, words, case == "lower", name == "slang.csv")
        for name in ("spellings.csv", "slang.csv")
        for term, normalized, words, case in _rows(name)
    }
    return WordLists(
        entries,
        [Context(*row) for row in _rows("contexts.csv")],
        {name: words for name, words in _rows("classes.csv")},
        (_FOLDER / "censored.txt").read_text(encoding="utf-8").split(),
    )

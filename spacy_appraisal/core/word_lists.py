"""The named word lists that rules consult, from the files in `data/words`."""

from configparser import ConfigParser
from functools import cache
from sys import intern
from types import SimpleNamespace
from typing import TYPE_CHECKING

from spacy_appraisal.core.storage import DATA


class NamedLists(SimpleNamespace):
    """One file's lists, as attributes."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> frozenset[str]: ...


def word_list(name: str) -> frozenset[str]:
    """The words of `FILE.LIST`: `word_list("nouns.person")` is `person` in `nouns.cfg`."""
    file, key = name.split(".")
    return getattr(lists_in(file), key)


@cache
def lists_in(file: str) -> NamedLists:
    """All the lists of one file, each a frozenset: `lists_in("nouns").person`."""
    parser = ConfigParser(interpolation=None)
    parser.read_string((DATA / "words" / f"{file}.cfg").read_text(encoding="utf-8"))
    lists = parser["lists"].items()
    return NamedLists(**{intern(name): frozenset(map(intern, v.split())) for name, v in lists})

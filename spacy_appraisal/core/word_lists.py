"""The named word lists that rules consult, from the files in `data/words`."""

from collections.abc import Mapping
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


def words_in_order(name: str) -> list[str]:
    """The same words, in their order in the file."""
    file, key = name.split(".")
    return _read(file)[key].split()


@cache
def lists_in(file: str) -> NamedLists:
    """All the lists of one file, each a frozenset: `lists_in("nouns").person`."""
    lists = _read(file).items()
    return NamedLists(**{intern(name): frozenset(map(intern, v.split())) for name, v in lists})


def _read(file: str) -> Mapping[str, str]:
    parser = ConfigParser(interpolation=None)
    parser.read_string((DATA / "words" / f"{file}.cfg").read_text(encoding="utf-8"))
    return parser["lists"]

"""The named word lists that rules consult, from the files in `data/words`."""

from configparser import ConfigParser
from functools import cache
from types import SimpleNamespace

from spacy_appraisal.core.storage import DATA


def word_list(name: str) -> frozenset[str]:
    """The words of `FILE.LIST`: `word_list("nouns.person")` is `person` in `nouns.cfg`."""
    file, key = name.split(".")
    return getattr(lists_in(file), key)


@cache
def lists_in(file: str) -> SimpleNamespace:
    """All the lists of one file, each a frozenset: `lists_in("nouns").person`."""
    parser = ConfigParser(interpolation=None)
    parser.read_string((DATA / "words" / f"{file}.cfg").read_text(encoding="utf-8"))
    return SimpleNamespace(**{key: frozenset(v.split()) for key, v in parser["lists"].items()})

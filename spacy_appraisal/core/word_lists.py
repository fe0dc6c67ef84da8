"""The named word lists that rules consult, from the files in `data/words`."""

from configparser import ConfigParser
from functools import cache

from spacy_appraisal.core.storage import DATA


def word_list(name: str) -> frozenset[str]:
    """The words of `FILE.LIST`: `word_list("nouns.person")` is `person` in `nouns.cfg`."""
    file, key = name.split(".")
    return frozenset(_lists(file)[key].split())


@cache
def _lists(file: str) -> dict[str, str]:
    parser = ConfigParser(interpolation=None)
    parser.read_string((DATA / "words" / f"{file}.cfg").read_text(encoding="utf-8"))
    return dict(parser["lists"])

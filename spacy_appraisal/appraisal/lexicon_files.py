"""Reads lexicon files, in CSV or JSON Lines."""

import re
from pathlib import Path

from spacy_appraisal.appraisal.entries import REQUIRED, Entry, parse_entry, term_words
from spacy_appraisal.core.word_files import bad_line, read_rows
from spacy_appraisal.text.normalizer import packaged_normalizer

_CLITIC_GAP = re.compile(r" (?=(?:n't|'(?:s|m|re|ve|ll|d))\b)")


def read_entries(path: Path) -> list[Entry]:
    """A file's entries. Any fault raises an error that names the file and the line."""
    entries: dict[tuple[str, str, str], tuple[int, Entry]] = {}
    for line, row in read_rows(path, "lexicon", REQUIRED):
        try:
            entry = parse_entry(row)
        except ValueError as error:
            raise bad_line(path, line, str(error)) from None
        first_line, first = entries.setdefault((entry.term, entry.pos, entry.when), (line, entry))
        if first != entry:
            raise bad_line(path, line, f"{entry.term!r} has another meaning on line {first_line}")
    return [entry for _, entry in entries.values()]


def with_standard_spellings(entries: list[Entry]) -> list[Entry]:
    """The entries, and again as the normaliser spells them: `:-)` can only be met as `:)`."""
    listed = {term_words(entry.term) for entry in entries}
    respelled = (entry._replace(term=standard_spelling(entry.term)) for entry in entries)
    return entries + [e for e in respelled if e.term and term_words(e.term) not in listed]


def standard_spelling(term: str) -> str:
    """A term as the packaged normaliser reads it."""
    normalizer = packaged_normalizer()
    text = " ".join(normalizer.words(term).forms)
    return _CLITIC_GAP.sub("", text).replace(" - ", "-")

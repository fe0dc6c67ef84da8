"""Turns a post's text into words in standard form."""

from collections.abc import Iterable
from functools import cache
from itertools import accumulate, chain, compress
from operator import add
from typing import Any

from spacy_appraisal.caching import WordCache
from spacy_appraisal.characters import plain
from spacy_appraisal.normalization.contexts import ContextRules
from spacy_appraisal.normalization.forms import letter_style
from spacy_appraisal.normalization.reader import Reading, TokenReader, expand
from spacy_appraisal.normalization.slang import Entry, WordLists, packaged_lists
from spacy_appraisal.normalization.vocabulary import Vocabulary, packaged_vocabulary
from spacy_appraisal.normalization.words import BREAK, SLANG, WORD
from spacy_appraisal.tokenizer import CHUNK, PIECES, SPACE, scan

_Row = tuple[str, str, int, int, int, str | None]
"""A word's fields as in `Words`, and what replaces its text in the normalised post, if any."""

_EDGE: _Row = ("\n", BREAK, 0, 0, 0, None)
_CELLS = 8
_SYLLABLE_LENGTH = 2


class Normalizer:
    """Reads the text and not its tokens, so the words are the same with any tokenizer."""

    def __init__(self, lists: WordLists, vocabulary: Vocabulary) -> None:
        self.lists = lists
        self.vocabulary = vocabulary
        self._read_token = TokenReader(lists, vocabulary)
        self._contexts = ContextRules(lists.contexts, lists.classes)
        self._phrases = _phrases(lists)
        self._undecided = {context.term for context in lists.contexts} | set(self._phrases)
        self._chunks = WordCache(self._read_chunk)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.lists, self.vocabulary)

    def __call__(self, text: str) -> tuple[Any, ...]:
        """The record of a post: the fields of `Words`, then the replacements."""
        cells = tuple(chain.from_iterable(map(self._chunks.__getitem__, CHUNK.findall(text))))
        chunk_starts = list(accumulate(cells[6::_CELLS], initial=0))
        starts = tuple(map(add, cells[3::_CELLS], chunk_starts))
        ends = tuple(map(add, cells[4::_CELLS], chunk_starts))
        kinds, terms = cells[1::_CELLS], cells[7::_CELLS]
        record = cells[::_CELLS], kinds, cells[2::_CELLS], starts, ends, cells[5::_CELLS]
        if not any(terms) and SPACE not in kinds:
            return record
        rows: list[Any] = list(zip(*record, strict=True))
        if SPACE in kinds:
            kept = [kind != SPACE for kind in kinds]
            rows, terms = list(compress(rows, kept)), tuple(compress(terms, kept))
        rows = self._decide(text, rows, compress(enumerate(terms), terms))
        return tuple(zip(*rows, strict=True)) or ((),) * len(record)

    def _read_chunk(self, chunk: str) -> tuple[Any, ...]:
        """`_CELLS` cells for each word of a chunk, so that a post is a few slices of one tuple.

        They are the word's row, with offsets in the chunk; the chunk's length, if this is its
        last word; and the token's text, if its reading depends on its neighbours.
        """
        cells: list[Any] = []
        for text, kind, start, end in PIECES[chunk]:
            lower = text.lower()
            syllable = kind == WORD and "-" in chunk and _is_syllable(chunk, start, end)
            if syllable:
                words, replacement = [(lower, WORD, letter_style(text))], None
            else:
                words, replacement = self._read_token(text, kind)
            term = lower if lower in (self._phrases if syllable else self._undecided) else None
            if replacement is None and end - start != len(text):
                replacement = lower  # Another tokenizer may split an entity such as `&amp;`.
            for word in words:
                cells += *word, start, end, replacement, 0, term
                replacement = term = None
        cells = cells or ["", SPACE, 0, 0, 0, None, 0, None]
        cells[-2] = len(chunk)
        return tuple(cells)

    def _decide(
        self, text: str, rows: list[_Row], undecided: Iterable[tuple[int, str]]
    ) -> list[_Row]:
        """The rows, with phrases and ambiguous terms read again."""
        result: list[_Row] = []
        done = 0
        for first, term in undecided:
            if first < done:
                continue
            found = self._phrase(text, rows, first, term) or self._in_context(rows, first, term)
            if found:
                last, reading = found
                result += rows[done:first] + _placed(reading, rows[first][3], rows[last - 1][4])
                done = last
        return result + rows[done:]

    def _phrase(
        self, text: str, rows: list[_Row], first: int, term: str
    ) -> tuple[int, Reading] | None:
        """The end and reading of the longest term of several tokens that starts here: `w/e`."""
        for phrase, tokens, entry in self._phrases.get(term, ()):
            last = first
            for token in tokens:
                if last == len(rows) or plain(text[slice(*rows[last][3:5])])[0].lower() != token:
                    break
                last = _next_token(rows, last)
            else:
                written = text[rows[first][3] : rows[last - 1][4]]
                return last, expand(phrase, entry, letter_style(written))
        return None

    def _in_context(self, rows: list[_Row], first: int, term: str) -> tuple[int, Reading] | None:
        """The end and reading of an ambiguous term: `2` in `going 2 sleep`."""
        last = _next_token(rows, first)
        previous = rows[first - 1] if first else _EDGE
        following = rows[last] if last < len(rows) else _EDGE
        standard = self._contexts.reading(term, previous[:2], following[:2])
        if standard is None:
            return None
        style = rows[first][2] & ~SLANG
        return last, expand(term, Entry(standard, slang=standard != term), style)


def _phrases(lists: WordLists) -> dict[str, list[tuple[str, list[str], Entry]]]:
    """The terms of several tokens by their first token, the longest first."""
    phrases: dict[str, list[tuple[str, list[str], Entry]]] = {}
    for term in sorted((t for t in lists.entries if not t.isalpha()), key=len, reverse=True):
        tokens = [piece[0] for chunk in term.split() for piece in scan(chunk)]
        if len(tokens) > 1:
            phrases.setdefault(tokens[0], []).append((term, tokens, lists.entries[term]))
    return phrases


def _is_syllable(chunk: str, start: int, end: int) -> bool:
    """Whether a few letters are hyphenated to a word, and so no slang: `Yu-Gi-Oh`, `u-turn`."""
    if end - start > _SYLLABLE_LENGTH:
        return False
    before, after = chunk[max(start - 2, 0) : start][::-1], chunk[end : end + 2]
    return any(side[:1] == "-" and side[1:].isalnum() for side in (before, after))


def _next_token(rows: list[_Row], index: int) -> int:
    """The index after the last word that comes from the same token as this one."""
    start = rows[index][3]
    while index < len(rows) and rows[index][3] == start:
        index += 1
    return index


def _placed(reading: Reading, start: int, end: int) -> list[_Row]:
    """Rows for a token's words. The first carries the replacement."""
    words, replacement = reading
    return [(*word, start, end, None if index else replacement) for index, word in enumerate(words)]


@cache
def packaged_normalizer() -> Normalizer:
    """The normaliser with the packaged lists, whose caches all pipelines share."""
    return Normalizer(packaged_lists(), packaged_vocabulary())

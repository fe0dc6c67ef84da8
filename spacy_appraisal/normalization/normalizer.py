"""Turns a post's text into words in standard form."""

import unicodedata
from functools import cache
from typing import Any

from spacy_appraisal.caching import WordCache
from spacy_appraisal.normalization import forms, spelling
from spacy_appraisal.normalization.contexts import ContextRules
from spacy_appraisal.normalization.hashtags import split_hashtag
from spacy_appraisal.normalization.slang import Entry, WordLists, packaged_lists
from spacy_appraisal.normalization.vocabulary import Vocabulary, packaged_vocabulary
from spacy_appraisal.normalization.words import (
    BREAK,
    CAPITALS,
    ELONGATED,
    EMOJI,
    EMOTICON,
    HASHTAG,
    NUMBER,
    PUNCT,
    SLANG,
    WORD,
)
from spacy_appraisal.tokenizer import CHUNK, PIECES, SPACE

_Row = tuple[str, str, int, int, int, str | None]
"""A word's fields as in `Words`, and what replaces its text in the normalised post, if any."""

_Reading = tuple[list[tuple[str, str, int]], str | None]
"""The form, kind and style of each word in a token, and what replaces the token's text."""

_SYMBOL_FORMS = {
    EMOJI: forms.emoji_form,
    EMOTICON: forms.emoticon_form,
    PUNCT: forms.punctuation_form,
}
_EDGE: _Row = ("\n", BREAK, 0, 0, 0, None)
_LONGEST_WORD = 30


class Normalizer:
    """Reads the text and not its tokens, so the words are the same with any tokenizer."""

    def __init__(self, lists: WordLists, vocabulary: Vocabulary) -> None:
        self.lists = lists
        self.vocabulary = vocabulary
        self._contexts = ContextRules(lists.contexts, lists.classes)
        self._chunks = WordCache(self._read_chunk)
        self._tokens = WordCache(self._read_token)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.lists, self.vocabulary)

    def __call__(self, text: str) -> tuple[Any, ...]:
        """The record of a post: the fields of `Words`, then the replacements."""
        chunks = self._chunks
        rows: list[_Row] = []
        ambiguous = []
        at = 0
        for chunk, space in CHUNK.findall(text):
            words, terms = chunks[chunk]
            if terms:
                ambiguous += [(len(rows) + index, term) for index, term in terms]
            for form, kind, style, start, end, replacement in words:
                rows.append((form, kind, style, at + start, at + end, replacement))
            at += len(chunk) + len(space)
        if ambiguous:
            rows = self._read_in_context(rows, ambiguous)
        return tuple(zip(*rows, strict=True)) or ((),) * len(_EDGE)

    def _read_in_context(self, rows: list[_Row], ambiguous: list[tuple[int, str]]) -> list[_Row]:
        result: list[_Row] = []
        done = 0
        for index, term in ambiguous:
            previous = rows[index - 1] if index else _EDGE
            following = rows[index + 1] if index + 1 < len(rows) else _EDGE
            reading = self._contexts.reading(term, previous[:2], following[:2])
            if reading is not None:
                _, kind, style, start, end, _ = rows[index]
                style &= ~SLANG
                words = [(term, kind, style)] if reading == term else _words(reading, style | SLANG)
                result += rows[done:index] + _placed((words, reading), start, end)
                done = index + 1
        return result + rows[done:]

    def _read_chunk(self, chunk: str) -> tuple[list[_Row], list[tuple[int, str]]]:
        """A chunk's words, and the index and spelling of each that depends on its neighbours."""
        rows: list[_Row] = []
        ambiguous = []
        for text, kind, start, end in PIECES[chunk]:
            if kind == SPACE:
                continue
            words, replacement = self._tokens[text, kind]
            lower = text.lower()
            if lower in self._contexts and len(words) == 1:
                ambiguous.append((len(rows), lower))
            if replacement is None and end - start != len(text):
                replacement = lower
            rows += _placed((words, replacement), start, end)
        return rows, ambiguous

    def _read_token(self, token: tuple[str, str]) -> _Reading:
        text, kind = token
        if kind == WORD:
            return self._read_word(text)
        if kind == HASHTAG:
            return self._read_hashtag(text[1:])
        if kind == BREAK:
            return [("\n", BREAK, 0)], None if text.isspace() else "\n"
        form, style = _SYMBOL_FORMS[kind](text) if kind in _SYMBOL_FORMS else (text.lower(), 0)
        return [(form, kind, style)], None

    def _read_hashtag(self, body: str) -> _Reading:
        entry = self.lists.entries.get(body.lower())
        parts = [body] if entry else split_hashtag(body, self.vocabulary)
        words, spellings = [], []
        for part in parts:
            for text, *_ in PIECES[part]:
                found, replacement = self._tokens[text, WORD]
                words += [(form, HASHTAG, style) for form, _, style in found]
                spellings.append(replacement or text.lower())
        return words, " ".join(spellings).replace(" '", "'").replace(" n't", "n't")

    def _read_word(self, text: str) -> _Reading:
        word = text.lower() if text.isascii() else unicodedata.normalize("NFC", text.lower())
        style = forms.letter_style(text)
        entry = self._entry(word, style)
        if entry is None:
            if word in self.vocabulary.standard and not spelling.is_stretched(word):
                return [(word, WORD, style)], None
            repaired, marks = self._repair(word, style)
            if repaired == word:
                return [(word, WORD, style | marks)], None
            style |= marks
            entry = self._entry(repaired, 0) or Entry(repaired, slang=False)
            word = repaired
        words = _words(entry.words or entry.normalized or word, style | (SLANG * entry.slang))
        return words, entry.normalized or None

    def _entry(self, word: str, style: int) -> Entry | None:
        entry = self.lists.entries.get(word)
        return None if entry and entry.lower_only and style else entry

    def _repair(self, word: str, style: int) -> tuple[str, int]:
        """The spelling meant by a word that is not standard, and the style bits that it earns."""
        vocabulary, entries = self.vocabulary, self.lists.entries
        stretched = spelling.is_stretched(word)
        short = spelling.shorten(word) if stretched else word
        if len(short) > _LONGEST_WORD:
            return word, 0
        if not word.isalpha():
            found = spelling.uncensor(word, self.lists.censored, vocabulary)
            return (found, SLANG) if found else (word, 0)
        if found := spelling.laughter(short):
            return found, ELONGATED
        if stretched:
            if len(word) <= 4 and style == CAPITALS and vocabulary.is_name(word):
                return word, 0
            found = spelling.unstretch(short, vocabulary, entries) or short
            if found not in vocabulary.counts and found not in entries:
                return word, ELONGATED
            return spelling.restore_g(found, vocabulary) or found, ELONGATED
        if vocabulary.is_name(word):
            return word, 0
        if found := spelling.restore_g(word, vocabulary):
            return found, SLANG
        if style and word not in vocabulary.counts:
            return word, 0
        if word[-1] == word[-2:-1] and (found := spelling.unstretch(word, vocabulary, entries)):
            return found, ELONGATED
        found = spelling.restore_s(word, vocabulary) or spelling.correct_typo(word, vocabulary)
        return (found, SLANG) if found else (word, 0)


def _words(standard: str, style: int) -> list[tuple[str, str, int]]:
    """The words of a standard form: `i don't` gives i, do, n't."""
    pieces = [piece for chunk in standard.split() for piece in PIECES[chunk]]
    return [(text, kind if kind != NUMBER else WORD, style) for text, kind, _, _ in pieces]


def _placed(reading: _Reading, start: int, end: int) -> list[_Row]:
    """Rows for a token's words. The first carries the replacement."""
    words, replacement = reading
    rows: list[_Row] = []
    for form, kind, style in words:
        rows.append((form, kind, style, start, end, None if rows else replacement))
    return rows


@cache
def packaged_normalizer() -> Normalizer:
    """The normaliser with the packaged lists, whose caches all pipelines share."""
    return Normalizer(packaged_lists(), packaged_vocabulary())

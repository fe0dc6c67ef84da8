"""Turns a post's text into words in standard form."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, compress
from operator import add
from typing import Any

from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.text.characters import plain
from spacy_appraisal.text.contexts import ContextRules
from spacy_appraisal.text.forms import letter_style
from spacy_appraisal.text.lines import LINE_BREAK, unwrapped
from spacy_appraisal.text.markup import Markup, VisibleText, find_markup
from spacy_appraisal.text.reader import Reading, TokenReader, expand
from spacy_appraisal.text.slang import SlangEntry, SlangLists, packaged_lists
from spacy_appraisal.text.tokenizer import CHUNK, SPACE, TOKENS, scan
from spacy_appraisal.text.vocabulary import Vocabulary, packaged_vocabulary
from spacy_appraisal.text.words import BREAK, HASHTAG, MENTION, QUOTED, SLANG, WORD, Words

_Record = tuple[Any, ...]
"""The fields of `Words`, then what replaces each word's text in the normalised post, if any."""

_Change = tuple[int, int, Reading]
"""A range of words, and their new reading."""

_EDGE = "\n", BREAK
_CELLS = 7
_SYLLABLE_LENGTH = 2
_PLAIN_LOWER: WordCache[str, str] = WordCache(lambda text: plain(text)[0].lower())


class Normalizer:
    """Reads the text and not its tokens, so the words are the same with any tokenizer."""

    def __init__(self, lists: SlangLists, vocabulary: Vocabulary) -> None:
        self.lists = lists
        self.vocabulary = vocabulary
        self._read_token = TokenReader(lists, vocabulary)
        self._contexts = ContextRules(lists.contexts, lists.classes)
        self._phrases = _phrases(lists)
        self._undecided = {context.term for context in lists.contexts} | set(self._phrases)
        self._chunks = WordCache(self._read_chunk)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.lists, self.vocabulary)

    def __call__(self, text: str) -> _Record:
        """The record of a post."""
        return self.read(CHUNK.findall(text))

    def read(self, chunks: Sequence[str]) -> _Record:
        """The record of a post that is given as its matches of `CHUNK`."""
        text = "".join(chunks)
        markup = find_markup(text)
        if markup is None:
            if LINE_BREAK.search(text):
                chunks = CHUNK.findall(unwrapped(text, self.vocabulary.is_name))
            return *self._read_plain(chunks), ()
        visible = VisibleText(text, markup.hidden)
        chunks = CHUNK.findall(unwrapped(visible.text, self.vocabulary.is_name))
        return _in_original(self._read_plain(chunks), visible, markup)

    def _read_plain(self, chunks: Sequence[str]) -> _Record:
        cells = tuple(self._chunks.joined(chunks))
        forms, kinds, styles = cells[::_CELLS], cells[1::_CELLS], cells[2::_CELLS]
        starts = tuple(accumulate(cells[5::_CELLS], initial=0))[:-1]
        ends = tuple(map(add, starts, cells[3::_CELLS]))
        record: _Record = forms, kinds, styles, starts, ends, cells[4::_CELLS]
        terms = cells[6::_CELLS]
        if not any(terms):
            return record
        if SPACE in kinds:
            kept = [kind != SPACE for kind in kinds]
            record = tuple([tuple(compress(column, kept)) for column in record])
            terms = tuple(compress(terms, kept))
        undecided = compress(enumerate(terms), terms)
        changes = list(self._decide("".join(chunks), Words(*record[:5]), undecided))
        return _changed(record, changes) if changes else record

    def _read_chunk(self, chunk: str) -> tuple[Any, ...]:
        """`_CELLS` cells for each word of a chunk, so that a post is a few slices of one tuple.

        They are its form, kind and style; its token's length and replacement; the distance to
        the next word's start; and the token's text, if it must be read again in its post.
        """
        cells: list[Any] = []
        tokens = TOKENS[chunk]
        start = 0
        for index in range(0, len(tokens), 4):
            written, spaced, text, kind = tokens[index : index + 4]
            lower, length = text.lower(), len(written)
            syllable = "-" in chunk and kind == WORD and _is_syllable(chunk, start, start + length)
            if syllable:
                words, replacement = [(lower, WORD, letter_style(text))], None
            else:
                words, replacement = self._read_token(text, kind)
            term = lower if lower in (self._phrases if syllable else self._undecided) else None
            if not words:  # A blank holds the token's place until the offsets are known.
                words, term = [("", SPACE, 0)], " "
            if replacement is None and length != len(text):
                replacement = lower  # Another tokenizer may split an entity such as `&amp;`.
            for form, kind, style in words:
                cells += form, kind, style, length, replacement, 0, term
                replacement = term = None
            cells[-2] = length + spaced
            start += length
        return tuple(cells)

    def _decide(
        self, text: str, words: Words, undecided: Iterable[tuple[int, str]]
    ) -> Iterator[_Change]:
        """The phrases and ambiguous terms that read otherwise in their post, in order."""
        done = 0
        for first, term in undecided:
            if first < done:
                continue
            change = self._phrase(text, words, first, term) or self._in_context(words, first, term)
            if change:
                done = change[1]
                yield change

    def _phrase(self, text: str, words: Words, first: int, term: str) -> _Change | None:
        """The longest term of several tokens that starts here: `w/e`."""
        starts, ends = words.starts, words.ends
        for phrase, tokens, entry in self._phrases.get(term, ()):
            last = first
            for token in tokens:
                if last == len(ends) or _PLAIN_LOWER[text[starts[last] : ends[last]]] != token:
                    break
                last = _next_token(starts, last)
            else:
                written = text[starts[first] : ends[last - 1]]
                return first, last, expand(phrase, entry, letter_style(written))
        return None

    def _in_context(self, words: Words, first: int, term: str) -> _Change | None:
        """The reading of an ambiguous term: `2` in `going 2 sleep`."""
        forms, kinds, styles, starts, _ = words
        last = _next_token(starts, first)
        previous = (forms[first - 1], kinds[first - 1]) if first else _EDGE
        following = (forms[last], kinds[last]) if last < len(forms) else _EDGE
        standard = self._contexts.reading(term, previous, following)
        if standard is None:
            return None
        entry = SlangEntry(standard, slang=standard != term)
        return first, last, expand(term, entry, styles[first] & ~SLANG)


def _in_original(record: _Record, visible: VisibleText, markup: Markup) -> _Record:
    """The record of a visible text, with the original's offsets, quotations and markup."""
    forms, kinds, styles, starts, ends, replacements = record
    hidden, styles, replacements = list(markup.hidden), list(styles), list(replacements)
    seen_starts, starts = starts, list(map(visible.start, starts))
    for index, kind in enumerate(kinds):
        if kind in (HASHTAG, MENTION):
            # Mastodon writes `@<span>name</span>`, and the word's text should hold no markup.
            sign, name = starts[index], visible.start(seen_starts[index] + 1)
            if name > sign + 1:
                starts[index] = name
                hidden.append((sign, sign + 1, ""))
                replacements[index] = forms[index] if kind == MENTION else replacements[index]
    done = 0
    for start, end in markup.quotations:
        first, done = max(done, bisect_left(starts, start)), max(done, bisect_left(starts, end))
        # A quotation goes on as long as its last sentence does.
        while first < done < len(kinds) and BREAK not in kinds[done - 1 : done + 1]:
            done += 1
        styles[first:done] = [style | QUOTED for style in styles[first:done]]
    columns = styles, starts, map(visible.end, ends), replacements, sorted(set(hidden))
    return forms, kinds, *map(tuple, columns)


def _phrases(lists: SlangLists) -> dict[str, list[tuple[str, list[str], SlangEntry]]]:
    """The terms of several tokens by their first token, the longest first."""
    phrases: dict[str, list[tuple[str, list[str], SlangEntry]]] = {}
    for term in sorted((t for t in lists.entries if not t.isalpha()), key=len, reverse=True):
        tokens = [text for chunk in term.split() for text, _ in scan(chunk)]
        if len(tokens) > 1:
            phrases.setdefault(tokens[0], []).append((term, tokens, lists.entries[term]))
    return phrases


def _is_syllable(chunk: str, start: int, end: int) -> bool:
    """Whether a few letters are hyphenated to a word, and so no slang: `Yu-Gi-Oh`, `u-turn`."""
    if end - start > _SYLLABLE_LENGTH:
        return False
    before, after = chunk[max(start - 2, 0) : start][::-1], chunk[end : end + 2]
    return any(side[:1] == "-" and side[1:].isalnum() for side in (before, after))


def _next_token(starts: Sequence[int], index: int) -> int:
    """The index after the last word that comes from the same token as this one."""
    return bisect_right(starts, starts[index], index)


def _changed(record: _Record, changes: Iterable[_Change]) -> _Record:
    """The record with new readings. The first word of each carries the replacement."""
    rows = list(zip(*record, strict=True))
    result = []
    done = 0
    for first, last, (words, replacement) in changes:
        result += rows[done:first]
        for word in words:
            result.append((*word, rows[first][3], rows[last - 1][4], replacement))
            replacement = None
        done = last
    return tuple(zip(*result, *rows[done:], strict=True)) or ((),) * len(record)


@cache
def packaged_normalizer() -> Normalizer:
    """The normaliser with the packaged lists, whose caches all pipelines share."""
    return Normalizer(packaged_lists(), packaged_vocabulary())

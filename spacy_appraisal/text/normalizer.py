"""Turns a post's text into words in standard form."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, compress
from operator import add
from typing import Any

from spacy_appraisal.core.caching import ColumnCache, WordCache
from spacy_appraisal.text.characters import plain
from spacy_appraisal.text.contexts import ContextRules
from spacy_appraisal.text.forms import letter_style
from spacy_appraisal.text.lines import unwrapped
from spacy_appraisal.text.markup import Markup, VisibleText
from spacy_appraisal.text.reader import Reading, TokenReader, expand
from spacy_appraisal.text.scanner import NUMBER, SPACE, URL, scan, split_chunks
from spacy_appraisal.text.slang import SlangEntry, SlangLists, packaged_lists
from spacy_appraisal.text.tokenizer import split_text
from spacy_appraisal.text.vocabulary import Vocabulary, packaged_vocabulary
from spacy_appraisal.text.words import BREAK, HASHTAG, MENTION, QUOTED, SLANG, WORD, Words, words_in

_Columns = tuple[Any, ...]
"""The fields of `Words`, then what replaces each word's text in the normalised post, if any."""

_Row = tuple[str, str, int, int, str | None, int, str | None]
"""A word's form, kind and style; its token's length and replacement; the distance to the next
word's start; and the token's text, if it must be read again in its post."""

_Change = tuple[int, int, Reading]
"""A range of words, and their new reading."""

_EDGE = "\n", BREAK
_BLANK = " "
_NO_WORDS: _Columns = ((),) * 6
_KEPT_AS_WRITTEN = frozenset([MENTION, URL, NUMBER])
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
        self._listed = self._undecided | set(lists.entries)
        self._tokens = WordCache(self._rows)
        self._chunks = ColumnCache(self._read_chunk, width=7)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.lists, self.vocabulary)

    def __call__(self, text: str) -> tuple[Any, ...]:
        """The fields of a text's `TextRecord`, whatever its language."""
        return self.read(*split_text(text))

    def read(
        self,
        text: str,
        chunks: Sequence[str],
        markup: Markup | None,
        may_be_english: Callable[[Words, str], bool] | None = None,
    ) -> tuple[Any, ...]:
        """The same for a result of `split_text`. A post that fails the check has no words."""
        visible = VisibleText(text, markup.hidden) if markup else None
        if visible or not text.isprintable():
            text = unwrapped(visible.text if visible else text, self.vocabulary.is_name)
            chunks = split_chunks(text)
        columns = self._read_plain(text, chunks)
        english = may_be_english is None or may_be_english(words_in(columns), text)
        if not english:
            columns = _NO_WORDS
        if markup and visible:
            return *_in_original(columns, visible, markup), english
        return *columns, (), english

    def _read_plain(self, text: str, chunks: Sequence[str]) -> _Columns:
        forms, kinds, styles, lengths, replacements, steps, terms = self._chunks.columns(chunks)
        starts = tuple(accumulate(steps, initial=0))[:-1]
        ends = tuple(map(add, starts, lengths))
        columns: _Columns = forms, kinds, styles, starts, ends, replacements
        if not any(terms):
            return columns
        if _BLANK in terms:
            columns = tuple([tuple(compress(column, forms)) for column in columns])
            terms = tuple(compress(terms, forms))
        undecided = compress(enumerate(terms), terms)
        changes = list(self._decide(text, words_in(columns), undecided))
        return _changed(columns, changes) if changes else columns

    def _read_chunk(self, chunk: str) -> list[_Row]:
        rows: list[_Row] = []
        end = 0
        for written, text, kind, spaced in scan(chunk):
            lower, length = text.lower(), len(written)
            end += length
            step = length + spaced
            # Most new chunks are a name, an address or a standard word with a new mark after it.
            if length == len(text) and lower not in self._listed:
                if kind == WORD and lower in self.vocabulary.standard:
                    style = 0 if lower == text else letter_style(text)
                    rows.append((lower, kind, style, length, None, step, None))
                    continue
                if kind in _KEPT_AS_WRITTEN:
                    rows.append((lower, kind, 0, length, None, step, None))
                    continue
            syllable = "-" in chunk and kind == WORD and _is_syllable(chunk, end - length, end)
            token = text, kind, length, step, syllable
            # What is a whole chunk is kept as one already.
            rows += self._rows(token) if length == len(chunk) else self._tokens[token]
        return rows

    def _rows(self, token: tuple[str, str, int, int, bool]) -> Sequence[_Row]:
        """The rows of a token: its text, kind, length as written, step, and if it is a syllable."""
        text, kind, length, step, syllable = token
        lower = text.lower()
        if syllable:
            words, replacement = [(lower, WORD, letter_style(text))], None
        else:
            words, replacement = self._read_token(text, kind)
        if not words:  # A blank holds the token's place until the offsets are known.
            return [("", SPACE, 0, length, None, step, _BLANK)]
        term = lower if lower in (self._phrases if syllable else self._undecided) else None
        if replacement is None and length != len(text):
            replacement = lower  # Another tokenizer may split an entity such as `&amp;`.
        rows: list[_Row] = []
        for word in words[:-1]:
            rows.append((*word, length, replacement, 0, term))
            replacement = term = None
        rows.append((*words[-1], length, replacement, step, term))
        return tuple(rows)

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


def _in_original(columns: _Columns, visible: VisibleText, markup: Markup) -> tuple[Any, ...]:
    """A visible text's columns with the original's offsets and quotations, then the markup."""
    forms, kinds, styles, starts, ends, replacements = columns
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
    moved = styles, starts, map(visible.end, ends), replacements, sorted(set(hidden))
    return forms, kinds, *map(tuple, moved)


def _phrases(lists: SlangLists) -> dict[str, list[tuple[str, list[str], SlangEntry]]]:
    """The terms of several tokens by their first token, the longest first."""
    phrases: dict[str, list[tuple[str, list[str], SlangEntry]]] = {}
    for term in sorted((t for t in lists.entries if not t.isalpha()), key=len, reverse=True):
        tokens = [text for chunk in term.split() for _, text, _, _ in scan(chunk)]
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


def _changed(columns: _Columns, changes: Iterable[_Change]) -> _Columns:
    """The columns with new readings. The first word of each carries the replacement."""
    _, _, _, starts, ends, _ = columns
    result: list[list[Any]] = [[] for _ in columns]
    done = 0
    for first, last, (words, replacement) in changes:
        for cells, column in zip(result, columns, strict=True):
            cells += column[done:first]
        for word in words:
            row = *word, starts[first], ends[last - 1], replacement
            for cells, cell in zip(result, row, strict=True):
                cells.append(cell)
            replacement = None
        done = last
    return tuple([(*cells, *column[done:]) for cells, column in zip(result, columns, strict=True)])


@cache
def packaged_normalizer() -> Normalizer:
    """The normaliser with the packaged lists, whose caches all pipelines share."""
    return Normalizer(packaged_lists(), packaged_vocabulary())

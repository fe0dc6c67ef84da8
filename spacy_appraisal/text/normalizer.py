"""Turns a post's text into words in standard form."""

from bisect import bisect_left
from functools import cache, partial
from sys import intern
from typing import Any, Final

from spacy_appraisal.core.caching import WordCache
from spacy_appraisal.text.contexts import ContextRules
from spacy_appraisal.text.forms import letter_style
from spacy_appraisal.text.language import LanguageCheck
from spacy_appraisal.text.lines import hyphenations, unwrapped
from spacy_appraisal.text.markup import Hidden, Markup, VisibleText
from spacy_appraisal.text.reader import Reading, TokenReader, expand
from spacy_appraisal.text.scanner import KINDS, NUMBER, SPACE, URL, Tokens, scan
from spacy_appraisal.text.slang import SlangEntry, SlangLists, packaged_lists
from spacy_appraisal.text.tokenizer import split_text
from spacy_appraisal.text.vocabulary import Vocabulary, packaged_vocabulary
from spacy_appraisal.text.words import (
    BREAK,
    EMOJI,
    HASHTAG,
    MENTION,
    QUOTED,
    SLANG,
    WORD,
    Words,
    words_in,
)

_Word = tuple[str, str, int]
"""A word's form, kind and style."""

_Known = tuple[str, str, int, tuple[_Word, ...], str | None, bool]
"""The form, kind and style of a token's first word, if it has one; its other words; what replaces
its text; and whether it must be read again in its post. Most tokens then take a single tuple."""

_EDGE: Final = "\n", BREAK
_SYLLABLE_LENGTH: Final = 2
# The last of so many like emoji in a row takes in the rest, which add nothing.
_MOST_REPEATS: Final = 20


class _Columns:
    """The fields of `Words` while they are read, and what replaces each word's text, if any."""

    def __init__(self) -> None:
        self.forms: list[str] = []
        self.kinds: list[str] = []
        self.styles: list[int] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.replacements: list[str | None] = []

    def add(self, word: _Word, start: int, end: int, replacement: str | None) -> None:
        form, kind, style = word
        self.forms.append(form)
        self.kinds.append(kind)
        self.styles.append(style)
        self.starts.append(start)
        self.ends.append(end)
        self.replacements.append(replacement)

    def add_range(self, other: "_Columns", first: int, last: int) -> None:
        self.forms += other.forms[first:last]
        self.kinds += other.kinds[first:last]
        self.styles += other.styles[first:last]
        self.starts += other.starts[first:last]
        self.ends += other.ends[first:last]
        self.replacements += other.replacements[first:last]

    def ends_with(self, form: str) -> bool:
        return bool(self.forms) and self.forms[-1] == form

    def next_token(self, word: int) -> int:
        """The index after the last word that comes from the same token as this one."""
        last = word + 1
        while last < len(self.starts) and self.starts[last] == self.starts[word]:
            last += 1
        return last

    def record(self, hidden: tuple[Hidden, ...], english: bool) -> tuple[Any, ...]:
        """The fields of a `TextRecord`."""
        return (
            tuple(self.forms),
            tuple(self.kinds),
            tuple(self.styles),
            tuple(self.starts),
            tuple(self.ends),
            tuple(self.replacements),
            hidden,
            english,
        )


class Normalizer:
    """Reads the text and not a Doc's tokens, so the words are the same with any tokenizer."""

    def __init__(self, lists: SlangLists, vocabulary: Vocabulary) -> None:
        self.lists = lists
        self.vocabulary = vocabulary
        self._read_token = TokenReader(lists, vocabulary)
        self._contexts = ContextRules(lists.contexts, lists.classes)
        self._phrases = _phrases(lists)
        self._undecided = {context.term for context in lists.contexts} | set(self._phrases)
        self._listed = self._undecided | set(lists.entries)
        self._known: dict[str, WordCache[str, _Known]] = {
            kind: WordCache(partial(self._read, kind)) for kind in KINDS
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.lists, self.vocabulary)

    def words(self, text: str) -> Words:
        """A text's words, whatever its language."""
        return words_in(self.read(*split_text(text)))

    def read(
        self, text: str, tokens: Tokens, markup: Markup | None, check: LanguageCheck | None = None
    ) -> tuple[Any, ...]:
        """The record for a result of `split_text`. A post that fails the check has no words."""
        visible = VisibleText(text, markup.hidden) if markup else None
        if visible or not text.isprintable():
            seen = unwrapped(visible.text if visible else text, self.vocabulary.is_name)
            if not markup and (cuts := hyphenations(text, self.vocabulary.standard)):
                markup, visible = Markup(cuts, ()), VisibleText(seen, cuts)
                seen = visible.text
            if seen != text:
                text, tokens = seen, scan(seen)
        columns = self._read_plain(text, tokens)
        record = columns.record((), True)
        english = check is None or check.may_be_english(words_in(record), text)
        if not english:
            columns = _Columns()
        if markup and visible:
            return columns.record(_move_to_original(columns, visible, markup), english)
        return record if english else columns.record((), False)

    def _read_plain(self, text: str, tokens: Tokens) -> _Columns:
        columns = _Columns()
        undecided: list[tuple[int, int]] = []
        known_words, hyphens = self._known[WORD], "-" in text
        start = repeats = 0
        for index, letters in enumerate(tokens.plain):
            kind, end = tokens.kinds[index], start + len(tokens.written[index])
            if kind == WORD and hyphens and _is_syllable(text, start, end):
                lower = letters.lower()
                known: _Known = lower, WORD, letter_style(letters), (), None, lower in self._phrases
            elif kind == WORD:
                known = known_words[letters]
            elif kind in (MENTION, URL, NUMBER) and (lower := letters.lower()) not in self._listed:
                known = lower, kind, 0, (), None, False  # These would only fill a cache.
            else:
                known = self._known[kind][letters]
            form, kind, style, others, replacement, is_undecided = known
            repeats = repeats + 1 if kind == EMOJI and columns.ends_with(form) else 0
            if repeats >= _MOST_REPEATS:
                columns.ends[-1] = end
            elif kind:
                if is_undecided:
                    undecided.append((len(columns.forms), index))
                if replacement is None and end - start != len(letters):
                    # Another tokenizer may split an entity such as `&amp;`.
                    replacement = letters.lower()
                columns.add((form, kind, style), start, end, replacement)
                for word in others:
                    columns.add(word, start, end, None)
            start = end + tokens.spaces[index]
        return self._decided(text, tokens, columns, undecided) if undecided else columns

    def _read(self, kind: str, letters: str) -> _Known:
        words, replacement = self._read_token(letters, kind)
        form, kind, style = words[0] if words else ("", "", 0)
        if form in self.vocabulary.counts:
            form = intern(form)  # Later stages then find it in their tables by its address.
        return form, kind, style, tuple(words[1:]), replacement, letters.lower() in self._undecided

    def _decided(
        self, text: str, tokens: Tokens, columns: _Columns, undecided: list[tuple[int, int]]
    ) -> _Columns:
        """The columns with the phrases and ambiguous terms that read otherwise in their post.

        undecided: The first word and the token of each that may.
        """
        changed = _Columns()
        done = 0
        for first, token in undecided:
            if first < done:
                continue
            change = self._phrase(text, tokens, token, columns, first)
            change = change or self._in_context(tokens.plain[token].lower(), columns, first)
            if change:
                changed.add_range(columns, done, first)
                done, (words, replacement) = change
                for word in words:
                    changed.add(word, columns.starts[first], columns.ends[done - 1], replacement)
                    replacement = None
        if not done:
            return columns
        changed.add_range(columns, done, len(columns.forms))
        return changed

    def _phrase(
        self, text: str, tokens: Tokens, token: int, columns: _Columns, first: int
    ) -> tuple[int, Reading] | None:
        """The end and the reading of the longest term of several tokens that starts here: `w/e`."""
        for phrase, parts, entry in self._phrases.get(tokens.plain[token].lower(), ()):
            if _follow(parts, tokens, token):
                last = first
                for _ in parts:
                    last = columns.next_token(last)
                written = text[columns.starts[first] : columns.ends[last - 1]]
                return last, expand(phrase, entry, letter_style(written))
        return None

    def _in_context(self, term: str, columns: _Columns, first: int) -> tuple[int, Reading] | None:
        """The end and the reading of an ambiguous term: `2` in `going 2 sleep`."""
        forms, kinds = columns.forms, columns.kinds
        last = columns.next_token(first)
        previous = (forms[first - 1], kinds[first - 1]) if first else _EDGE
        following = (forms[last], kinds[last]) if last < len(forms) else _EDGE
        standard = self._contexts.reading(term, previous, following)
        if standard is None:
            return None
        entry = SlangEntry(standard, slang=standard != term)
        return last, expand(term, entry, columns.styles[first] & ~SLANG)


def _follow(parts: list[str], tokens: Tokens, index: int) -> bool:
    """Whether these are the next tokens, white space aside."""
    for part in parts:
        while index < len(tokens.kinds) and tokens.kinds[index] == SPACE:
            index += 1
        if index == len(tokens.kinds) or tokens.plain[index].lower() != part:
            return False
        index += 1
    return True


def _move_to_original(
    columns: _Columns, visible: VisibleText, markup: Markup
) -> tuple[Hidden, ...]:
    """Give a visible text's columns the original's offsets and quotations; return its markup."""
    kinds, styles, hidden = columns.kinds, columns.styles, set(markup.hidden)
    starts = [visible.start(start) for start in columns.starts]
    for index, kind in enumerate(kinds):
        if kind in (HASHTAG, MENTION):
            # Mastodon writes `@<span>name</span>`, and the word's text should hold no markup.
            sign, name = starts[index], visible.start(columns.starts[index] + 1)
            if name > sign + 1:
                starts[index] = name
                hidden.add((sign, sign + 1, ""))
                if kind == MENTION:
                    columns.replacements[index] = columns.forms[index]
    done = 0
    for start, end in markup.quotations:
        first, done = max(done, bisect_left(starts, start)), max(done, bisect_left(starts, end))
        # A quotation goes on as long as its last sentence does.
        while first < done < len(kinds) and BREAK not in kinds[done - 1 : done + 1]:
            done += 1
        styles[first:done] = [style | QUOTED for style in styles[first:done]]
    columns.starts, columns.ends = starts, [visible.end(end) for end in columns.ends]
    return tuple(sorted(hidden))


def _phrases(lists: SlangLists) -> dict[str, list[tuple[str, list[str], SlangEntry]]]:
    """The terms of several tokens by their first token, the longest first."""
    phrases: dict[str, list[tuple[str, list[str], SlangEntry]]] = {}
    for term in sorted([t for t in lists.entries if not t.isalpha()], key=len, reverse=True):
        parts = scan(" ".join(term.split())).plain
        if len(parts) > 1:
            phrases.setdefault(parts[0], []).append((term, parts, lists.entries[term]))
    return phrases


def _is_syllable(text: str, start: int, end: int) -> bool:
    """Whether a few letters are hyphenated to a word, and so no slang: `Yu-Gi-Oh`, `u-turn`."""
    if end - start > _SYLLABLE_LENGTH:
        return False
    if start > 1 and text[start - 1] == "-" and text[start - 2].isalnum():
        return True
    return end + 1 < len(text) and text[end] == "-" and text[end + 1].isalnum()


@cache
def packaged_normalizer() -> Normalizer:
    """The normaliser with the packaged lists, whose caches all pipelines share."""
    return Normalizer(packaged_lists(), packaged_vocabulary())

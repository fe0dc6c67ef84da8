"""The words in one token, read without its neighbours."""

import unicodedata
from typing import Final

from spacy_appraisal.text import forms
from spacy_appraisal.text.hashtags import split_hashtag
from spacy_appraisal.text.scanner import SPACE, scan
from spacy_appraisal.text.slang import SlangEntry, SlangLists
from spacy_appraisal.text.spelling import Speller
from spacy_appraisal.text.vocabulary import Vocabulary
from spacy_appraisal.text.words import BREAK, EMOJI, EMOTICON, HASHTAG, PUNCT, SLANG, WORD

Reading = tuple[list[tuple[str, str, int]], str | None]
"""The form, kind and style of each word in a token, and what replaces the token's text, if any."""

_INITIALS_LENGTH: Final = 2
_SYMBOL_FORMS: Final = {
    EMOJI: forms.emoji_form,
    EMOTICON: forms.emoticon_form,
    PUNCT: forms.punctuation_form,
}


def expand(term: str, entry: SlangEntry, style: int) -> Reading:
    """The reading that an entry gives its term: `idk` gives i, do, n't, know."""
    style |= SLANG * entry.slang
    tokens = scan(" ".join((entry.words or entry.normalized or term).split()))
    words = [
        _word(text, kind, style) for text, kind in zip(tokens.plain, tokens.kinds, strict=True)
    ]
    return words, entry.normalized or None


def _word(text: str, kind: str, style: int) -> tuple[str, str, int]:
    if kind in _SYMBOL_FORMS:
        form, style = _SYMBOL_FORMS[kind](text)
        return form, kind, style
    return text.lower(), kind, style


class TokenReader:
    """Reads a token, given as its text in plain characters and its kind."""

    def __init__(self, lists: SlangLists, vocabulary: Vocabulary) -> None:
        self._entries = lists.entries
        self._vocabulary = vocabulary
        self._speller = Speller(vocabulary, lists.entries, lists.censored)

    def __call__(self, text: str, kind: str) -> Reading:
        if kind == WORD:
            return self._read_word(text)
        if kind == SPACE:
            return [], None
        if kind == BREAK:
            return [("\n", BREAK, 0)], None
        if entry := self._entries.get(text.lower()):
            return expand(text, entry, 0)
        if kind == HASHTAG:
            return self._read_hashtag(text[1:])
        return [_word(text, kind, 0)], None

    def _read_hashtag(self, body: str) -> Reading:
        """Its words are in standard form, but its text only gains spaces and apostrophes."""
        if len(body) <= _INITIALS_LENGTH:  # #MF and #GF are topics, not slang.
            return [(body.lower(), HASHTAG, forms.letter_style(body))], body.lower()
        parts = [body] if body.lower() in self._entries else split_hashtag(body, self._vocabulary)
        words: list[tuple[str, str, int]] = []
        spellings: list[str] = []
        standard_words = self._vocabulary.standard
        for part in parts:
            if (
                (lower := part.lower()) in standard_words
                and part.isalpha()
                and lower not in self._entries
            ):
                words.append((lower, HASHTAG, forms.letter_style(part)))
                spellings.append(lower)
                continue
            readings = [self._read_word(text) for text in scan(part).plain]
            words += [(form, HASHTAG, style) for found, _ in readings for form, _, style in found]
            standard = readings[0][1] or ""
            same_letters = standard.replace("'", "") == part.lower()
            spellings.append(standard if same_letters else part.lower())
        return words, " ".join(spellings)

    def _read_word(self, text: str) -> Reading:
        word = text.lower() if text.isascii() else unicodedata.normalize("NFC", text.lower())
        style = forms.letter_style(text)
        if entry := self._entries.get(word):
            if entry.lower_only and style:
                return [(word, WORD, style)], None
            return expand(word, entry, style)
        standard, marks = self._speller(word, style)
        if standard == word:
            return [(word, WORD, style | marks)], None
        entry = self._entries.get(standard)
        if entry is None or (entry.lower_only and style):
            entry = SlangEntry(standard, slang=False)
        return expand(standard, entry, style | marks)

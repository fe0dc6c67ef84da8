"""Finding where in its text a corrected span stands.

People retype a span's words and leave its offsets, copy a row for a word nearby, or add one with
words alone. So the words decide, and the offsets and context say which occurrence is meant.
"""

import re
from bisect import bisect_left
from functools import cache, partial
from typing import NamedTuple
from unicodedata import normalize

from spacy_appraisal.core.overlap import Extent
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.annotations import AnnotatedText

# A keyboard has the first of each, and a word processor's text the others.
_ALIKE = {character: f"[{group}]" for group in ("'‘’", '"“”', "-‐‑–—") for character in group}
_LIGATURES = {"ffi": "ﬃ", "ffl": "ﬄ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ"}
_LETTERS = re.compile("|".join(_LIGATURES) + r"|\S")
# Between two typed characters the text can have white space, soft hyphens and Markdown's emphasis.
_UNTYPED = r"[\s\u00ad*_]*"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]|\?")
_NOT_LETTERS = re.compile("[^a-z0-9]+")
_MARGIN = 40
_CONTEXT_CHARACTERS = 120
_QUOTED_CHARACTERS = 80


class Clues(NamedTuple):
    """What a person's row says of a span's place.

    words: The span's text.
    left, right: Some text on either side, or none.
    extent: The offsets, if the row has them.
    is_typed: Whether the person gave those offsets, which then have to be right.
    """

    words: str
    left: str = ""
    right: str = ""
    extent: Extent | None = None
    is_typed: bool = False


class Placer:
    """Places spans in one text.

    shifted: How many were found away from their offsets, since the text has changed.
    """

    def __init__(self, text: AnnotatedText) -> None:
        self._text = text.text
        self._token_starts = text.starts
        self._shift = 0
        self.shifted = 0
        # Rows with no offsets ask about the same words and places again and again.
        self._everywhere = cache(self._occurrences)
        self._around = cache(partial(_letters_around, text.text))

    def place(self, clues: Clues) -> Extent:
        """The span's offsets, or an error that says why the clues give no single place."""
        if not clues.words:
            raise AppraisalError("The span has no words.")
        if clues.extent is None:
            return self._search(clues, self._everywhere(clues.words))
        if clues.is_typed:
            return self._at_typed_offsets(clues, clues.extent)
        start, end = written = clues.extent
        if not self._shift and self._stands_at(clues, written):
            return written
        # An edit to the text moves all later spans alike, so the last shift spares a search.
        sides = partial(self._sides, clues)
        found = self._from_offsets(
            clues, max(written, (start + self._shift, end + self._shift), key=sides)
        )
        if found[1] - found[0] == end - start and sides(found) > sides(written):
            self._shift = found[0] - start
            self.shifted += 1
        return found

    def is_near(self, extent: Extent, written: Extent | None) -> bool:
        """Whether the span just placed overlaps the one that its row was written for."""
        start, end = written or extent
        return any(extent[0] < end + by and start + by < extent[1] for by in (0, self._shift))

    def _at_typed_offsets(self, clues: Clues, extent: Extent) -> Extent:
        start, end = extent
        for first, last in self._occurrences(clues.words, start, end):
            if end <= len(self._text) and self._text[first:last] == self._text[start:end].strip():
                return first, last
        there = _quoted(self._text[start:end]) if end <= len(self._text) else "past the text's end"
        raise AppraisalError(
            f"The characters from {start} to {end} are {there}, not {_quoted(clues.words)}. "
            "Change the span's words, or clear start and end."
        )

    def _stands_at(self, clues: Clues, extent: Extent) -> bool:
        has_words = self._text[slice(*extent)] == clues.words
        return has_words and (self._sides(clues, extent) > 0 or not _given_sides(clues))

    def _from_offsets(self, clues: Clues, extent: Extent) -> Extent:
        if self._stands_at(clues, extent):
            return extent
        start, end = extent
        given, fitting = _given_sides(clues), self._sides(clues, extent)
        reach = len(clues.words) + (0 if given else _MARGIN)
        shown = (start - len(clues.left) - reach - 2, end + len(clues.right) + reach + 2)
        near = self._occurrences(clues.words, *shown)
        here = [(first, last) for first, last in near if first < end and start < last]
        if fitting == given:
            # The context is as it was written, so only the words were changed.
            # A `?` that stands for an emoji is not the question mark nearby.
            is_open = not here and ("?" in clues.words or not near)
            is_same = is_open and is_garbled(clues.words, self._text[start:end])
            choice = [extent] if is_same or extent in here else here or near
        else:
            everywhere = self._everywhere(clues.words)
            choice = (
                self._with_sides(clues, everywhere, given)
                or (here if fitting or extent in here else [])
                or self._with_sides(clues, everywhere, 1)
            )
            choice = [found for found in choice if found in here] or choice
        if not choice:
            there = self._text[max(0, start - _MARGIN // 2) : end + _MARGIN // 2]
            raise AppraisalError(
                f"{_quoted(clues.words)} is not at this place, where the text "
                f"{f'has {_quoted(there)}' if there else 'has ended'}. "
                "If it stands elsewhere, clear start, end, left and right."
            )
        return _only(choice, clues)

    def _search(self, clues: Clues, found: list[Extent]) -> Extent:
        if not found:
            raise AppraisalError(f"{_quoted(clues.words)} is not in the text.")
        for sides in range(_given_sides(clues), 0, -1):
            if fitting := self._with_sides(clues, found, sides):
                return _only(fitting, clues)
        return _only(found, clues)

    def _occurrences(self, words: str, start: int = 0, end: int | None = None) -> list[Extent]:
        """Where the words stand whole, whatever their letter case, spacing and quotation marks."""
        letters = _LETTERS.findall(normalize("NFC", words))
        between = r"\s*" if {"*", "_", "\u00ad"} & set(letters) else _UNTYPED
        pattern = re.compile(between.join(map(_letter_pattern, letters)), re.IGNORECASE)
        end = len(self._text) if end is None else end
        found = []
        # Not `finditer`, since "no no" stands twice in "no no no".
        while match := pattern.search(self._text, max(0, start), end):
            if all(map(self._is_edge, match.span())):
                found.append(match.span())
            start = match.start() + 1
        return found

    def _is_edge(self, offset: int) -> bool:
        """Whether a span can start or end here, as it can inside "isn't" but not "unkind"."""
        if not 0 < offset < len(self._text) or not self._text[offset - 1 : offset + 1].isalnum():
            return True
        index = bisect_left(self._token_starts, offset)
        if offset in self._token_starts[index : index + 1]:
            return True
        return index > 0 and self._text[self._token_starts[index - 1]] == "#"

    def _with_sides(self, clues: Clues, extents: list[Extent], sides: int) -> list[Extent]:
        context = _context(clues)
        return [extent for extent in extents if _fitting(context, self._around(extent)) >= sides]

    def _sides(self, clues: Clues, extent: Extent) -> int:
        """On how many sides of the extent the text has the context that the clues give."""
        return _fitting(_context(clues), _letters_around(self._text, extent))


def is_garbled(cell: str, original: str) -> bool:
    """Whether a spreadsheet's encoding could have made this cell: `nâ€™t` or `n?t` of `n’t`."""
    return not original.isascii() and _NOT_ASCII.sub("", cell) == _NOT_ASCII.sub("", original)


def _letter_pattern(letter: str) -> str:
    other = _LIGATURES.get(letter) or normalize("NFD", letter)
    if other != letter:
        return f"(?:{re.escape(letter)}|{re.escape(other)})"
    return _ALIKE.get(letter) or re.escape(letter)


def _letters(text: str) -> str:
    """What of a context survives retyping and a spreadsheet."""
    return _NOT_LETTERS.sub("", normalize("NFC", text).lower())


def _context(clues: Clues) -> tuple[str, str]:
    return _letters(clues.left[-_CONTEXT_CHARACTERS:]), _letters(clues.right[:_CONTEXT_CHARACTERS])


def _letters_around(text: str, extent: Extent) -> tuple[str, str]:
    """It reaches further than a row's context, which has lost the text's layout."""
    start, end, reach = max(0, extent[0]), max(0, extent[1]), 2 * _CONTEXT_CHARACTERS
    return _letters(text[max(0, start - reach) : start]), _letters(text[end : end + reach])


def _fitting(context: tuple[str, str], around: tuple[str, str]) -> int:
    (left, right), (before, after) = context, around
    return bool(left and before.endswith(left)) + bool(right and after.startswith(right))


def _given_sides(clues: Clues) -> int:
    return sum(map(bool, _context(clues)))


def _only(extents: list[Extent], clues: Clues) -> Extent:
    if len(extents) > 1:
        raise AppraisalError(
            f"{_quoted(clues.words)} could be in {len(extents)} places. Put the words before it "
            "in left, and those after it in right."
        )
    return extents[0]


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:_QUOTED_CHARACTERS]}{"…" if len(text) > _QUOTED_CHARACTERS else ""}"'

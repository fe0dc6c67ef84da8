"""Finding where in its text a corrected span stands.

People retype a span's words and leave its offsets, copy a row for a word nearby, or add one with
words alone. So the words decide, and the offsets and context say which occurrence is meant.
"""

import re
from bisect import bisect_left
from functools import partial
from typing import NamedTuple
from unicodedata import normalize

from spacy_appraisal.core.overlap import Extent
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.annotations import AnnotatedText

# A keyboard has the first of each, and a word processor's text the others.
_ALIKE = {character: f"[{group}]" for group in ("'‘’", '"“”', "-‐‑–—") for character in group}
_NOT_LETTERS = re.compile("[^a-z0-9]+")
_MARGIN = 40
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

    def place(self, clues: Clues) -> Extent:
        """The span's offsets, or an error that says why the clues give no single place."""
        if not clues.words:
            raise AppraisalError("The span has no words.")
        if clues.extent is None:
            return self._search(clues, self._occurrences(clues.words))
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
            choice = [extent] if extent in here else here or near
        else:
            everywhere = self._occurrences(clues.words)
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
        characters = (each for each in normalize("NFC", words) if not each.isspace())
        pattern = re.compile(r"\s*".join(map(_character_pattern, characters)), re.IGNORECASE)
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
        return [extent for extent in extents if self._sides(clues, extent) >= sides]

    def _sides(self, clues: Clues, extent: Extent) -> int:
        """On how many sides of the extent the text has the context that the clues give."""
        start, end = max(0, extent[0]), max(0, extent[1])
        before = _letters(self._text[max(0, start - len(clues.left) - _MARGIN) : start])
        after = _letters(self._text[end : end + len(clues.right) + _MARGIN])
        left, right = _letters(clues.left), _letters(clues.right)
        return bool(left and before.endswith(left)) + bool(right and after.startswith(right))


def _character_pattern(character: str) -> str:
    parts = normalize("NFD", character)
    if parts != character:
        return f"(?:{re.escape(character)}|{re.escape(parts)})"
    return _ALIKE.get(character) or re.escape(character)


def _given_sides(clues: Clues) -> int:
    return bool(_letters(clues.left)) + bool(_letters(clues.right))


def _letters(text: str) -> str:
    """What of a context survives retyping and a spreadsheet."""
    return _NOT_LETTERS.sub("", normalize("NFD", text).lower())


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

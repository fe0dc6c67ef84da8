"""Which words of a post are its writer's own, and which it only quotes."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy_appraisal.report.records import Extent

RETWEET = re.compile(r"\s*RT:?\s*@\w", re.IGNORECASE)

_HINT = re.compile(r"""["“„«]|(?<!\w)(?:['‘]|[RM]T\b|rt\b)""")
# An opening mark stands before a word, which that in `a 27" screen` does not.
_QUOTATION = re.compile(
    r"""
      (?<=\S)\s*\b(?:[RM]T|rt)\b:?\s*["“]?@\w.*
    | ["“]\s*@\w+:(?:[^"”]*["”]|.*)
    | [“„][^“”„]*[”“"] | «[^«»]*»
    | (?<!\w)"(?=\S)[^"\n]*["”]
    | (?<![\w:;])['‘](?=\w)(?!(?:em|til+|cause|bout|n|\d\ds?)\b)
        (?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,200}(?<=\S)['’](?!\w)
    """,
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTED = re.compile(r"(?:\bRT:?\s*@\w+|@\w+:)(?:(?!https?://)[^\"”\n])*", re.IGNORECASE)
_NAME_WORDS = 3


class Quotations(NamedTuple):
    """The places of a post's quotations: in order, and apart from each other."""

    text: str
    places: Sequence[Extent]

    def around(self, offset: int) -> Extent | None:
        """The quotation that holds a character, if any does."""
        index = bisect_right(self.places, (offset, len(self.text))) - 1
        return self.places[index] if index >= 0 and offset < self.places[index][1] else None

    def is_own_subject(self, offset: int) -> bool:
        """Whether the writer names the thing at an offset. A title in quotation marks counts.

        `I love "Hamilton"` is about the musical, but `"Our fares are fair" lol` is not about fares.
        """
        place = self.around(offset)
        if place is None:
            return True
        quoted = self.text[place[0] : place[1]]
        words = quoted.split()
        is_title = 2 * sum(word.lstrip("\"“„«'‘").istitle() for word in words) > len(words)
        return "@" not in quoted and (len(words) <= _NAME_WORDS or is_title)


def attributed(text: str) -> tuple[str, Extent] | None:
    """The words after `RT @name` or `@name:`, without their link, and how far they reach.

    One post may address the name so. Posts that share these words pass them on.
    """
    match = _ATTRIBUTED.search(text) if "@" in text else None
    if match is None:
        return None
    return match[0][match[0].index("@") :], (
        match.start(),
        len(text) if RETWEET.match(text) else match.end(),
    )


def find_quotations(text: str, blocks: Iterable[Extent] = ()) -> Quotations:
    """What stands in quotation marks or after a comment's `RT @name`, and the given blocks.

    Marks round a whole post are how it was saved, and quote nobody, unless they hold `@name:`.
    """
    found = list(blocks)
    for match in _QUOTATION.finditer(text) if _HINT.search(text) else ():
        if match[0] != text.strip() or match[0][1:].lstrip().startswith("@") and ":" in match[0]:
            found.append(match.span())
    places: list[Extent] = []
    for start, end in sorted(found):
        if places and start < places[-1][1]:
            start, end = places[-1][0], max(end, places.pop()[1])
        places.append((start, end))
    return Quotations(text, places)

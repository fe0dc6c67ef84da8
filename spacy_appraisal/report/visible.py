"""A post as its reader sees it: without markup, and with `&amp;` as a character."""

import html
import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from spacy_appraisal.report.records import Extent, PostResults
from spacy_appraisal.text.markup import find_markup

# Without its semicolon, `&copy=1` in a link is no reference. Some exports escape twice.
_REFERENCE = re.compile(r"&(?:amp;)*(?:[a-zA-Z][a-zA-Z\d]{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")


def as_seen(record: PostResults) -> PostResults:
    """The results on the visible text. A block quotation gets quotation marks."""
    text = record.text
    markup = find_markup(text)
    if markup is None and "&" not in text:
        return record
    edits = [(*match.span(), _character(match[0])) for match in _REFERENCE.finditer(text)]
    blocks = markup.quotations if markup else ()
    edits += markup.hidden if markup else ()
    edits += [(at, at, mark) for block in blocks for at, mark in zip(block, "“”", strict=True)]
    kept: list[tuple[int, int, str]] = []
    pieces: list[str] = []
    done = 0
    # Of two edits that start together, an inserted mark goes first, and then the longer.
    for start, end, shown in sorted(edits, key=lambda e: (e[0], e[0] < e[1], -e[1])):
        start, end = (max(start, done),) * 2 if start == end else (start, end)
        if start >= done:
            kept.append((start, end, shown))
            pieces += text[done:start], shown
            done = end
    seen = "".join(pieces) + text[done:]
    margin = len(seen) - len(seen.lstrip())
    seen = seen.strip()
    starts, ends = [edit[0] for edit in kept], [edit[1] for edit in kept]
    shifts = list(accumulate((len(shown) - end + start for start, end, shown in kept), initial=0))

    def move(start: int, end: int) -> Extent:
        """An offset inside an edit goes to that edit's outer edge."""
        before, through = bisect_right(ends, start), bisect_left(starts, end)
        start = min(start, starts[before]) if before < len(starts) else start
        end = max(end, ends[through - 1]) if through else end
        return within(start + shifts[before]), within(end + shifts[through])

    def within(offset: int) -> int:
        return min(max(offset - margin, 0), len(seen))

    return record.moved(move)._replace(text=seen, blocks=[move(*block) for block in blocks])


def _character(reference: str) -> str:
    return html.unescape(re.sub("^&(?:amp;)+(?=.)", "&", reference))

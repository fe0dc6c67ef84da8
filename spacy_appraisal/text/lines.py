"""Tells a line break inside a sentence from one that ends a line of a list or a thought."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import pairwise

from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.markup import Hidden

_LINE_BREAK = re.compile(r"(\r\n|[\n\r\u2028])")
_BROKEN_WORD = re.compile(r"(?<![\w-])([A-Za-z][a-z]{1,20})(- ?\r?\n {0,8})(?=([a-z]{2,20}))")

_ITEM = re.compile(r"\s*(?:[-*+•·–—](?:\s|(?=[A-Za-z]))|\(?\d{1,2}[.)]\s|[A-Za-z]+(?: \w+)?: )")
_INNER_STOP = re.compile(r"[a-z][.!?]+\s+\w")
_FIRST_WORD = re.compile(r"[\"“(]?(?!http|www\.)([^\W\d_]+)")
_STOPS = (".", "!", "?")
# Programs wrap at 60 to 100 columns or so. Narrower text must show other signs of prose.
_USUAL_WIDTHS = range(56, 133)
_NARROWEST = 20
_LIST_LINES = 3
_CLAUSE_WORDS = 3
_NEVER_LAST = word_list("text.never_last")
_SELDOM_LAST = word_list("text.seldom_last") | _NEVER_LAST
_SELDOM_FIRST = word_list("text.seldom_first")


def unwrapped(text: str, is_name: Callable[[str], bool]) -> str:
    """The text with spaces for the line breaks inside sentences and at either end.

    is_name: Whether a word, given in lower case, has a capital wherever it stands.
    """
    parts = _LINE_BREAK.split(text)
    if len(parts) == 1:
        return text
    lines = [line.rstrip() for line in parts[::2]]
    filled = [index for index, line in enumerate(lines) if line] or [0]
    soft = [*range(filled[0]), *range(filled[-1], len(lines) - 1)]
    first = filled[0]
    for index, following in pairwise([*filled, 0]):
        if following != index + 1:
            if index > first:
                soft += [first + at for at in _soft_breaks(lines[first : index + 1], is_name)]
            first = following
    for index in soft:
        parts[2 * index + 1] = " " * len(parts[2 * index + 1])
    return "".join(parts)


def hyphenations(text: str, standard: Container[str]) -> list[Hidden]:
    """Where a hyphen and a line break cut a standard word in two, as in text copied from a PDF."""
    broken = _BROKEN_WORD.finditer(text) if "-" in text else ()
    return [(*match.span(2), "") for match in broken if (match[1] + match[3]).lower() in standard]


def _soft_breaks(lines: Sequence[str], is_name: Callable[[str], bool]) -> Iterator[int]:
    """The lines of a paragraph that run on into the next."""
    pairs = list(pairwise(lines))
    unfinished = [_is_unfinished(*pair) for pair in pairs]
    # An address can be longer than the lines that a program made.
    width = max((len(line) for line in lines if " " in line.lstrip()), default=0)
    full = [len(line) + 1 + len(following.split(None, 1)[0]) > width for line, following in pairs]
    items = [bool(_ITEM.match(line)) for line in lines]
    wrapped = _is_wrapped(lines, width, full, unfinished, is_name)
    listed = len(lines) >= _LIST_LINES and not (any(unfinished) or lines[-1].endswith(_STOPS))
    for index, (line, following) in enumerate(pairs):
        if wrapped and full[index]:
            soft = not items[index + 1] or not (
                items[0] or line.endswith(":") or 2 * sum(items) >= len(lines) > 2
            )
        elif items[index + 1]:
            soft = False
        else:
            soft = unfinished[index] or (not listed and _runs_on(lines, line, following))
        if soft:
            yield index


def _is_wrapped(
    lines: Sequence[str],
    width: int,
    full: Sequence[bool],
    unfinished: Sequence[bool],
    is_name: Callable[[str], bool],
) -> bool:
    """Whether a program broke the lines where the next word did not fit."""
    # A paragraph's last line is short too, but it ends with a stop or the like.
    ragged = sum(
        line[-1].isalnum() for line, is_full in zip(lines, full, strict=False) if not is_full
    )
    if not _NARROWEST <= width < _USUAL_WIDTHS.stop or 2 * ragged > sum(full):
        return False
    prose = any(map(_INNER_STOP.search, lines))
    if width not in _USUAL_WIDTHS:
        return len(lines) >= _LIST_LINES and not ragged and (prose or any(unfinished))
    if prose and lines[-1].endswith(_STOPS):
        return True
    for line, following, is_full in zip(lines, lines[1:], full, strict=False):
        word = _first_word(following)
        if is_full and (
            (line.endswith(_STOPS) and word) or word.islower() or is_name(word.lower())
        ):
            return True
    return any(unfinished)


def _is_unfinished(line: str, following: str) -> bool:
    """Whether a line stops where a sentence cannot: `The minister was not`, then `honest`."""
    last = line.rsplit(None, 1)[-1].replace("’", "'")
    word = _first_word(following)
    if word.islower() or (word.isupper() and last.isupper()):
        return last.lower() in _SELDOM_LAST or last.lower().endswith(("n't", ","))
    return last in _NEVER_LAST and following.lstrip()[0].isalnum()


def _runs_on(lines: Sequence[str], line: str, following: str) -> bool:
    """Whether the next line starts in mid-sentence: `I don't think the minister`, `was honest`."""
    word = _first_word(following)
    if not (word.islower() and line[-1].isalnum()) or "://" in line.rsplit(None, 1)[-1]:
        return False
    in_sentences = _first_word(lines[0])[:1].isupper() or lines[-1].endswith(_STOPS)
    return word in _SELDOM_FIRST or (in_sentences and len(line.split()) >= _CLAUSE_WORDS)


def _first_word(line: str) -> str:
    match = _FIRST_WORD.match(line.lstrip())
    return match[1] if match else ""

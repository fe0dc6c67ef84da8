"""Messages and progress on standard error."""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")
# Control codes, marks that reorder the rest of the line, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, with whatever a terminal would act on spelled as an escape."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], _BREAKS.sub(" ", text))


def say(*lines: str) -> None:
    """Print lines that may hold users' text."""
    for line in lines:
        print(printable(line), file=sys.stderr)


def tally(counts: Counter[str]) -> str:
    """Counts in falling order, as in `positive 12, negative 3`."""
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())


def progress(items: Iterable[Item], total: int, *, quiet: bool = False) -> Iterable[Item]:
    """The items, with a progress bar if standard error is a terminal."""
    return tqdm(items, total=total, unit=" posts", leave=False, disable=quiet or None)

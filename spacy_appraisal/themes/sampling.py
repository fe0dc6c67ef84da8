"""The bounded sample from which themes are found."""

import heapq
import zlib
from collections import Counter
from collections.abc import Iterable

SAMPLE_POSTS = 6_000
SAMPLE_CHARACTERS = 1_000_000
# Longer texts are cut, so that a few cannot fill the sample.
POST_CHARACTERS = 5_000


def sample_texts(texts: Iterable[str]) -> Counter[str]:
    """A sample of the different texts, each with the number of times that it stands.

    It is drawn by checksum, so the order of the rows does not matter, and memory stays flat.
    """
    kept: list[tuple[int, str]] = []
    copies: Counter[str] = Counter()
    for text in texts:
        text = text[:POST_CHARACTERS]
        entry = zlib.crc32(text.encode("utf-8", "replace")), text
        if text in copies:
            copies[text] += 1
        elif len(kept) < SAMPLE_POSTS:
            copies[text] = 1
            heapq.heappush(kept, entry)
        elif entry > kept[0]:
            copies[text] = 1
            del copies[heapq.heapreplace(kept, entry)[1]]
    sample: Counter[str] = Counter()
    characters = 0
    for _, text in sorted(kept, reverse=True):
        characters += len(text)
        if characters > SAMPLE_CHARACTERS:
            break
        sample[text] = copies[text]
    return sample

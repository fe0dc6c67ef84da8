"""The bounded sample from which themes are found."""

import heapq
import zlib
from collections.abc import Iterable

SAMPLE_POSTS = 8_000
SAMPLE_CHARACTERS = 1_200_000
# Longer texts are cut, so that a few cannot fill the sample.
POST_CHARACTERS = 5_000


def sample_texts(texts: Iterable[str]) -> list[str]:
    """A sample of the different texts, small enough to find themes in quickly.

    It is drawn by checksum, so the order of the rows does not matter, and memory stays flat.
    """
    kept: list[tuple[int, str]] = []
    seen: set[str] = set()
    for text in texts:
        text = text[:POST_CHARACTERS]
        entry = zlib.crc32(text.encode("utf-8", "replace")), text
        if text in seen or (len(kept) == SAMPLE_POSTS and entry < kept[0]):
            continue
        seen.add(text)
        heapq.heappush(kept, entry)
        if len(kept) > SAMPLE_POSTS:
            seen.remove(heapq.heappop(kept)[1])
    sample, characters = [], 0
    for _, text in sorted(kept, reverse=True):
        characters += len(text)
        if characters > SAMPLE_CHARACTERS:
            break
        sample.append(text)
    return sample

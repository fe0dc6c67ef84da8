"""The bounded sample from which themes are found."""

import heapq
import math
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping

SAMPLE_POSTS = 6_000
SAMPLE_CHARACTERS = 1_000_000
# Longer texts are cut, so that a few cannot fill the sample.
POST_CHARACTERS = 5_000

GroupedText = tuple[str, int]
"""A text, and the key of its group."""


def sample_texts(texts: Iterable[str]) -> Counter[str]:
    """A sample of the different texts, each with the number of times that it stands.

    It is drawn by checksum, so the order of the rows does not matter, and memory stays flat.
    """
    sample = sample_groups(((text, 0) for text in texts), {})
    return Counter({text: copies for (text, _), copies in sample.items()})


def sample_groups(texts: Iterable[GroupedText], sizes: Mapping[int, int]) -> Counter[GroupedText]:
    """The same, with a part for each group that grows only as the root of its size.

    sizes: The groups' numbers of posts. Any other group is drawn as thinly as the largest.
    """
    largest = max(sizes.values(), default=1)
    kept: list[tuple[float, GroupedText]] = []
    copies: Counter[GroupedText] = Counter()
    for text, group in texts:
        item = text[:POST_CHARACTERS], group
        chance = (zlib.crc32(item[0].encode("utf-8", "replace")) + 1) / 2**32
        entry = math.log(chance) * math.sqrt(sizes.get(group, largest)), item
        if item in copies:
            copies[item] += 1
        elif len(kept) < SAMPLE_POSTS:
            copies[item] = 1
            heapq.heappush(kept, entry)
        elif entry > kept[0]:
            copies[item] = 1
            del copies[heapq.heapreplace(kept, entry)[1]]
    sample: Counter[GroupedText] = Counter()
    characters = 0
    for _, item in sorted(kept, reverse=True):
        characters += len(item[0])
        if characters > SAMPLE_CHARACTERS:
            break
        sample[item] = copies[item]
    return sample

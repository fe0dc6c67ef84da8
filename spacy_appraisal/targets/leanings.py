"""The network's beliefs about one post, in a form that is quick to read word by word.

A probability is one byte, so `CERTAIN` is 1.
"""

from collections.abc import Sequence
from typing import Final

import numpy as np

from spacy_appraisal.model.batches import BEGINS, CONTINUES, OPINION, OUTSIDE, TOWARDS, Floats
from spacy_appraisal.model.readings import Outlook
from spacy_appraisal.targets.post import AppraisedPost, Extent
from spacy_appraisal.targets.reading import Beliefs

CERTAIN: Final = 255

_SIGNS: Final = {"positive": 1, "negative": -1, "neutral": 0}
_POSITIVE: Final[int] = TOWARDS.start
_NEGATIVE: Final[int] = TOWARDS.start + 1
_OPINION: Final[int] = OPINION.start + 1
_COMPLEMENT: Final = bytes(range(CERTAIN, -1, -1))


class Towards:
    """For each word, how probable a positive and a negative sentiment towards it are."""

    def __init__(self, positive: bytes, negative: bytes) -> None:
        self.positive = positive
        self.negative = negative

    def sign(self, extent: Extent) -> int:
        """1, -1 or 0 for the sentiment that is most probable on average over some words."""
        start, end = extent
        positive = negative = 0
        for word in range(start, end):
            positive += self.positive[word]
            negative += self.negative[word]
        if CERTAIN * (end - start) - positive - negative >= max(positive, negative):
            return 0
        return 1 if positive > negative else -1

    def at(self, extents: Sequence[Extent]) -> "Towards":
        """The same for the words of some extents alone."""
        return Towards(
            b"".join([self.positive[start:end] for start, end in extents]),
            b"".join([self.negative[start:end] for start, end in extents]),
        )


class Leanings:
    """One post's part of a batch's beliefs. Praise in a sarcastic post is blame.

    columns: The columns of the batch's `Beliefs.words`.
    words: Where the post's words stand in those.
    outlook: The post's labels.
    sentences: The batch's `Beliefs.sentences`, in which the post's start at `first_sentence`.
    """

    def __init__(
        self,
        columns: list[bytes],
        words: Extent,
        outlook: Outlook,
        sentences: Floats,
        first_sentence: int,
    ) -> None:
        start, end = words
        positive, negative = columns[_POSITIVE][start:end], columns[_NEGATIVE][start:end]
        if outlook.emotion == "sarcasm":
            blame = [min(a + b, CERTAIN) for a, b in zip(positive, negative, strict=True)]
            positive, negative = bytes(end - start), bytes(blame)
        self.towards = Towards(positive, negative)
        self.target = columns[OUTSIDE][start:end].translate(_COMPLEMENT)
        """How probably each word is in a target."""
        self.opinion = columns[_OPINION][start:end]
        """How probably each carries an opinion."""
        self.verdict = _SIGNS[outlook.sentiment]
        self.complains = self.verdict < 0 and outlook.emotion != "sadness"
        self._begins, self._continues = columns[BEGINS][start:end], columns[CONTINUES][start:end]
        self._sentences, self._first_sentence = sentences, first_sentence

    def extents(self) -> list[Extent]:
        """The words that the network takes for targets."""
        found: list[Extent] = []
        for word, belief in enumerate(self.target):
            if 2 * belief > CERTAIN:
                if found and found[-1][1] == word and self._goes_on(word):
                    found[-1] = found[-1][0], word + 1
                else:
                    found.append((word, word + 1))
        return found

    def _goes_on(self, word: int) -> bool:
        """Whether the word is in the target of the one before it, given that there is one.

        "camera" begins a target as far as "new" is outside it, which is no ground to part them.
        """
        outside = CERTAIN - self.target[word - 1]
        return self._continues[word] >= self._begins[word] - outside

    def sentence_sign(self, sentence: int) -> int:
        """The sign of a sentence's sentiment."""
        return _SIGNS[Outlook(self._sentences[self._first_sentence + sentence].tolist()).sentiment]


def leanings_of(posts: Sequence[AppraisedPost], beliefs: Beliefs) -> list[Leanings]:
    """Each post's `Leanings`."""
    width = beliefs.words.shape[1]
    cells: bytes = (beliefs.words * CERTAIN + 0.5).astype(np.uint8).tobytes()
    columns = [cells[column::width] for column in range(width)]
    found = []
    start = sentence = 0
    for post, readings in zip(posts, beliefs.posts.tolist(), strict=True):
        end = start + len(post.words.forms)
        found.append(
            Leanings(columns, (start, end), Outlook(readings), beliefs.sentences, sentence)
        )
        start = end
        sentence += len(post.tags.sentence_starts)
    return found

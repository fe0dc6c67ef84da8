"""The network's beliefs about one post, in a form that is quick to read word by word.

A probability is one byte, so `CERTAIN` is 1.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from spacy_appraisal.model import readings
from spacy_appraisal.model.batches import BEGINS, CONTINUES, OPINION, OUTSIDE, TOWARDS, Floats
from spacy_appraisal.targets.post import AppraisedPost, Extent
from spacy_appraisal.targets.reading import Beliefs

CERTAIN = 255

_SPAN = re.compile(b"[%c%c]%c*" % (BEGINS, CONTINUES, CONTINUES))
_SIGNS = np.array([1, -1, 0])
_SARCASM, _SADNESS = map(readings.LABELS["emotion"].index, ("sarcasm", "sadness"))


class Towards(NamedTuple):
    """For each word, how probable a positive and a negative sentiment towards it are."""

    positive: bytes
    negative: bytes

    def sign(self, *extents: Extent) -> int:
        """1, -1 or 0 for the sentiment that is most probable on average over some words."""
        positive = negative = total = 0
        for start, end in extents:
            positive += sum(self.positive[start:end])
            negative += sum(self.negative[start:end])
            total += CERTAIN * (end - start)
        if total - positive - negative >= max(positive, negative):
            return 0
        return 1 if positive > negative else -1

    def balance(self, extents: Sequence[Extent]) -> int:
        """By how much positive outweighs negative over some words."""
        return sum(sum(self.positive[a:b]) - sum(self.negative[a:b]) for a, b in extents)


class Leanings(NamedTuple):
    """spans: For each word, `OUTSIDE`, `BEGINS` or `CONTINUES`.

    target: How probably each word is in a target.
    opinion: How probably it carries an opinion.
    verdict: The sign of the post's sentiment.
    complains: Whether the post is negative and not merely sad.
    sentences: The probabilities of each sentence's readings.
    """

    spans: bytes
    target: bytes
    opinion: bytes
    towards: Towards
    verdict: int
    complains: bool
    sentences: Floats

    def extents(self) -> list[Extent]:
        """The words that the network takes for targets."""
        return [match.span() for match in _SPAN.finditer(self.spans)]

    def sentence_sign(self, sentence: int) -> int:
        """The sign of a sentence's sentiment."""
        sentiments = readings.scores(self.sentences[sentence : sentence + 1])["sentiment"]
        return int(_SIGNS[sentiments.argmax()])


def leanings_of(posts: Sequence[AppraisedPost], beliefs: Beliefs) -> Iterator[Leanings]:
    """Each post's part of a batch's beliefs. Praise in a sarcastic post is blame."""
    labels = readings.scores(beliefs.posts)
    signs, emotions = _SIGNS[labels["sentiment"].argmax(1)], labels["emotion"].argmax(1)
    lengths = [len(post.words.forms) for post in posts]
    columns = np.ascontiguousarray(beliefs.words.T)
    positive, negative, _ = columns[TOWARDS]
    if _SARCASM in emotions:
        mocking = positive * (emotions == _SARCASM).repeat(lengths)
        positive, negative = positive - mocking, negative + mocking
    target = 1 - columns[OUTSIDE]
    inside = np.where(columns[BEGINS] > columns[CONTINUES], BEGINS, CONTINUES)
    spans = (inside * (target > 0.5)).astype(np.uint8).tobytes()
    shares = np.stack([target, columns[OPINION][1], positive, negative]) * CERTAIN + 0.5
    targets, opinions, positives, negatives = map(bytes, shares.astype(np.uint8))
    end = last_sentence = 0
    for post, length, sign, emotion in zip(
        posts, lengths, signs.tolist(), emotions.tolist(), strict=True
    ):
        start, end = end, end + length
        first, last_sentence = last_sentence, last_sentence + len(post.tags.sentence_starts)
        yield Leanings(
            spans[start:end],
            targets[start:end],
            opinions[start:end],
            Towards(positives[start:end], negatives[start:end]),
            sign,
            sign < 0 and emotion != _SADNESS,
            beliefs.sentences[first:last_sentence],
        )

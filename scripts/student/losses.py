"""The gradients of the student's logits: towards the teacher, and towards any gold labels."""

from typing import Any

import numpy as np

from scripts.lessons.lesson import SENTIMENTS, leaning
from scripts.student.examples import Arrays, Dataset
from spacy_appraisal.model.batches import OPINION, OUTSIDE, SPAN, TOWARDS, Floats, Opinions
from spacy_appraisal.model.readings import READINGS, given, softmax
from spacy_appraisal.targets.reading import word_probabilities

# How much a source's gold labels for the whole text count, where the teacher's count 1.
_TRUST = {
    **dict.fromkeys([b"goemotions", b"ait_emotions", b"ghosh", b"isarcasm"], 1.5),
    b"xed": 0.2,
    b"play_reviews": 0.5,
    b"generated": 0.7,
    b"yelp": 2.0,
    b"written": 1.5,
    b"written targets": 1.5,
}
_POST, _SENTENCE, _TAG, _SPAN, _TOWARDS, _OPINION = 1.2, 0.6, 0.5, 0.45, 1.0, 0.08
_SENTIMENT_OF = [SENTIMENTS.index(reading["sentiment"]) for reading in READINGS]


def _leanings(sources: Any, labels: Any, count: int) -> Floats:
    """The `leaning` of each source."""
    seen = np.zeros((count, len(SENTIMENTS)))
    np.add.at(seen, (sources[labels >= 0], labels[labels >= 0]), 1)
    return leaning(seen)


def _to_teacher(probabilities: Floats, teacher: Any) -> Floats:
    errors = probabilities - teacher
    errors[np.isnan(teacher[:, 0])] = 0
    return errors


def _to_gold(probabilities: Floats, labels: Any) -> Floats:
    errors = probabilities * (labels >= 0)[:, None]
    known = np.flatnonzero(labels >= 0)
    errors[known, labels[known]] -= 1
    return errors


class Losses:
    """Gives the gradients for a batch of `Dataset`."""

    def __init__(self, examples: Dataset) -> None:
        arrays = examples.arrays
        self._sources, sources = np.unique(arrays["post source"], return_inverse=True)
        self._trust = np.array([_TRUST.get(source, 1.0) for source in self._sources], np.float32)
        left = arrays["post possible"] @ np.eye(len(SENTIMENTS), dtype=bool)[_SENTIMENT_OF]
        sentiments = np.where(left.sum(1) == 1, left.argmax(1), -1)
        # A corpus of emotions names the polar sentiments only, by implication.
        emotional = np.isin(self._sources, [b"crowdflower", b"goemotions", b"xed", b"ait_emotions"])
        sentiments[emotional[sources]] = -1
        self._of_posts = _leanings(sources, sentiments, len(self._sources))[:, _SENTIMENT_OF]
        of_words = sources.repeat(arrays["post words"])
        self._of_words = _leanings(of_words, arrays["word towards"], len(self._sources))

    def __call__(self, batch: Arrays, tags: Floats, logits: Opinions) -> tuple[Floats, Opinions]:
        sources = self._sources.searchsorted(batch["post source"])
        d_tags = np.zeros_like(tags)
        tagged = np.flatnonzero(batch["word tag"] >= 0)
        d_tags[tagged] = _TAG * _to_gold(softmax(tags[tagged]), batch["word tag"][tagged])
        leant = softmax(logits.posts + self._of_posts[sources])
        gold = self._trust[sources, None] * (leant - given(leant, batch["post possible"]))
        return d_tags, Opinions(
            self._words(batch, logits.words, sources.repeat(batch["post words"])),
            _SENTENCE * _to_teacher(softmax(logits.sentences), batch["sentence teacher"]),
            _POST * (gold + _to_teacher(softmax(logits.posts), batch["post teacher"])),
        )

    def _words(self, batch: Arrays, logits: Floats, sources: Any) -> Floats:
        probabilities = word_probabilities(logits)
        teacher = batch["word teacher"].astype(np.float32)
        errors = _to_teacher(probabilities, teacher)
        # The sentiment towards a word matters as far as anyone may ask for it.
        nominal = batch["word noun"] | batch["word proper"]
        asked = 0.01 + 0.15 * nominal + 0.5 * np.nan_to_num(1 - teacher[:, OUTSIDE])
        errors[:, TOWARDS] *= asked[:, None]
        leant = softmax(logits[:, TOWARDS] + self._of_words[sources])
        errors[:, TOWARDS] += (
            0.7 * batch["word share"][:, None] * _to_gold(leant, batch["word towards"])
        )
        trust = np.where(batch["post all marked"], 0.7, 0.1).repeat(batch["post words"])
        errors[:, SPAN] += trust[:, None] * _to_gold(probabilities[:, SPAN], batch["word span"])
        errors[:, OPINION] += _to_gold(probabilities[:, OPINION], batch["word opinion"])
        return errors * np.repeat(np.array([_SPAN, _TOWARDS, _OPINION], np.float32), [3, 3, 2])

"""Changes to a batch that must not change its answers, so that they carry over to other text."""

from typing import Any

import numpy as np

from scripts.student.examples import Arrays, Dataset
from scripts.teacher.heads import UNKNOWN
from spacy_appraisal.model.batches import OUTSIDE
from spacy_appraisal.model.word_rows import CAPITAL, NAME, STAND_INS, WordRows
from spacy_appraisal.text.words import TITLE, WORD

# Shares of the targets' nouns, and of all words.
_OTHER_NOUN, _BRAND = 0.16, 0.06
_UNKNOWN_WORD, _UNKNOWN_ATTITUDE, _CONTRACTED = 0.025, 0.05, 0.08
# Shares of the posts.
_LOWER_CASE, _WITHOUT_MARKS = 0.06, 0.06


class Noise:
    """forms: The word of each row."""

    def __init__(self, examples: Dataset, word_rows: WordRows, forms: list[str], seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._rows = word_rows.rows
        arrays = examples.arrays
        uses = np.bincount(arrays["word row"], minlength=len(forms))
        as_noun = np.bincount(arrays["word row"][arrays["word noun"]], minlength=len(forms))
        marked = np.bincount(
            arrays["word row"][arrays["word marks"][:, 0] > 0], minlength=len(forms)
        )
        # The root lets rare nouns in, which the network must also take for targets.
        chances = np.sqrt(as_noun) * (as_noun > 0.8 * uses) * (marked < 0.1 * uses)
        self._nouns = self._rng.choice(len(forms), 1_000_000, p=chances / chances.sum())
        self._stand_ins = np.array(
            [
                self._rows[word_rows.stand_in(form, WORD, 0)] if form.isalpha() else row
                for row, form in enumerate(forms)
            ]
        )
        # The commonest words are never unknown.
        self._stand_ins[uses > 10_000] = np.flatnonzero(uses > 10_000)
        self._stand_ins[: len(STAND_INS)] = range(len(STAND_INS))

    def _posts(self, batch: Arrays, share: float) -> Any:
        return (self._rng.random(len(batch["post words"])) < share).repeat(batch["post words"])

    def __call__(self, batch: Arrays) -> None:
        rows, styles, marks = batch["word row"], batch["word style"], batch["word marks"]
        chance, second_chance = self._rng.random((2, len(rows)), np.float32)
        is_target = (batch["word span"] > OUTSIDE) | (batch["word teacher"][:, OUTSIDE] < 0.5)
        plain_noun = batch["word noun"] & (marks[:, 0] == 0)
        swapped = plain_noun & (chance < np.where(is_target, _OTHER_NOUN, _OTHER_NOUN / 4))
        rows[swapped] = self._rng.choice(self._nouns, swapped.sum())
        branded = plain_noun & is_target & (chance > 1 - _BRAND)
        rows[branded], styles[branded] = self._rows[NAME], TITLE
        batch["word tag"][swapped | branded] = UNKNOWN

        # A user's lexicon marks words that the network has never seen.
        hidden = second_chance < np.where(marks[:, 1] > 0, _UNKNOWN_ATTITUDE, _UNKNOWN_WORD)
        rows[hidden] = self._stand_ins[rows[hidden]]
        after_noun = np.roll(batch["word noun"] | batch["word proper"], 1)
        rows[after_noun & (rows == self._rows["is"]) & (chance < _CONTRACTED)] = self._rows["'s"]
        styles[self._posts(batch, _LOWER_CASE)] &= ~np.uint8(CAPITAL)
        marks[self._posts(batch, _WITHOUT_MARKS)] = 0

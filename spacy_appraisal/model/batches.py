"""What goes into the network and what comes out. A batch's words stand end to end."""

from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.integer]

MARK_CODES, CLAUSE_CODES = 64, 128

# The columns of a word's logits.
SPAN, TOWARDS, OPINION = slice(0, 3), slice(3, 6), slice(6, 8)
WORD_LOGITS = OPINION.stop
OUTSIDE: Final = 0
BEGINS: Final = 1
CONTINUES: Final = 2
SENTIMENTS = ("positive", "negative", "neutral")


class WordBatch(NamedTuple):
    """The encoder's input.

    rows: Each word's row in the table.
    styles: How each is written.
    lengths: The number of words in each post.
    quoted: Whether each is in a block quotation; None if none is.
    """

    rows: Ints
    styles: Ints
    lengths: Ints
    quoted: NDArray[np.bool_] | None


class Findings(NamedTuple):
    """What the appraisal rules found, for the layers above the encoder.

    Those layers read only the writer's own words, so quotations are left out here, and so is any
    clause, sentence or post that has no other words.

    kept: The indices of the words that are read; None for all of them.
    marks: Two codes for each of those: the kind of its appraisal span, and its strength.
    clauses: A code for each clause: its mood and its place.
    clause_words: The number of words in each clause.
    sentence_clauses: The number of clauses in each sentence.
    post_clauses: The number of clauses in each post.
    post_words: The number of words in each post.
    """

    kept: Ints | None
    marks: Ints
    clauses: Ints
    clause_words: Ints
    sentence_clauses: Ints
    post_clauses: Ints
    post_words: Ints


class Opinions(NamedTuple):
    """The logits of the words, sentences and posts in a `Findings`, or their gradients.

    summaries: The vector from which each post's logits are computed.
    """

    words: Floats
    sentences: Floats
    posts: Floats
    summaries: Floats | None = None

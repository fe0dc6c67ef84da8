"""Carries tags between words and tokens, in both directions."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from spacy.attrs import DEP, IDX, IS_SPACE, LEMMA, LENGTH, POS, SENT_START, TAG
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc, Token

from spacy_appraisal.tagging.tagger import LEMMAS
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.text.words import WORD, Words

_WRITTEN = [TAG, POS, LEMMA, SENT_START]
_READ = [*_WRITTEN, DEP, IDX, LENGTH, IS_SPACE]
_POS_KEYS = {name: int(key) for name, key in IDS.items()}
_WORDLESS = Tags(["XX", "_SP"], ["X", "SPACE"], [" ", " "], [])
_NOT_A_START = 2**64 - 1  # -1, as spaCy's unsigned arrays hold it


def tokens_of_words(doc: Doc, words: Words) -> list[Token | None]:
    """For each word, the token that has exactly its characters and gave no other word before it."""
    tokens = {(token.idx, token.idx + len(token)): token for token in doc}
    return [tokens.pop(place, None) for place in zip(words.starts, words.ends, strict=True)]


def with_host_tags(doc: Doc, words: Words, tags: Tags, known: Sequence[tuple[str, str]]) -> Tags:
    """The tags, with the Doc's own Penn Treebank tag for each word that is one unchanged token.

    known: The pairs of a fine and a coarse tag, the commonest first.
    """
    usual_coarse = dict(reversed(known))
    fine, coarse, lemmas = list(tags.fine), list(tags.coarse), list(tags.lemmas)
    for index, token in enumerate(tokens_of_words(doc, words)):
        if (
            token is not None
            and (tag := token.tag_) in usual_coarse
            and words.kinds[index] == WORD
            and words.forms[index] == token.text.lower().replace("’", "'")
        ):
            guess = coarse[index] if tag == fine[index] else usual_coarse[tag]
            fine[index], coarse[index] = tag, token.pos_ or guess
            lemmas[index] = LEMMAS[words.forms[index], tag]
    return Tags(tuple(fine), tuple(coarse), tuple(lemmas), tags.sentence_starts)


def write_tokens(docs: Sequence[Doc], posts: Sequence[Words], tags: Sequence[Tags]) -> None:
    """Set each of tag, part of speech, lemma and sentence starts that a Doc does not have yet.

    A token of several words takes the first one's tags, and all their lemmas. The batch is
    handled as one long text, because a loop over tokens would cost more than the tagging.
    """
    table = np.concatenate([doc.to_array(_READ) for doc in docs])
    sizes = np.array([len(doc) for doc in docs])
    bounds = sizes.cumsum()
    # Each post's offsets are moved into a range of their own.
    shifts = np.arange(len(docs), dtype="int64") << 32
    word_shifts = shifts.repeat([len(words.forms) for words in posts])
    word_starts = _joined([words.starts for words in posts]) + word_shifts
    word_ends = _joined([words.ends for words in posts]) + word_shifts
    starts = table[:, 5].astype("int64") + shifts.repeat(sizes)
    first = word_ends.searchsorted(starts, "right")
    last = word_starts.searchsorted(starts + table[:, 6].astype("int64"))

    values = _values(docs, tags, first, last, table[:, 7].astype("int64"))
    openings = [
        (number << 32) + words.starts[index]
        for number, (words, post_tags) in enumerate(zip(posts, tags, strict=True))
        for index in post_tags.sentence_starts[1:]
    ]
    first_tokens = (bounds - sizes)[sizes > 0]
    values[starts.searchsorted(openings, "right") - 1, 3] = 1
    values[first_tokens, 3] = 1

    present = table[:, :5] != 0
    present[first_tokens, 3] = False  # The first token of any Doc starts a sentence.
    present[:, 3] |= present[:, 4]  # A parse fixes the sentences.
    if present.any():
        kept = np.logical_or.reduceat(present[:, :4], first_tokens).repeat(sizes[sizes > 0], 0)
        values = np.where(kept, table[:, :4], values)
    for doc, end in zip(docs, bounds.tolist(), strict=True):
        doc.from_array(_WRITTEN, values[end - len(doc) : end])


def _values(docs: Sequence[Doc], tags: Sequence[Tags], first: Any, last: Any, is_space: Any) -> Any:
    """A row of attributes for each token, whose words are those from `first` up to `last`."""
    fine, coarse, lemmas = _joined_tags(tags)
    tag_rows = np.where(first < last, first, len(fine) - 2 + is_space)
    lemma_rows = tag_rows.copy()
    for token in (last - first > 1).nonzero()[0].tolist():
        lemma_rows[token] = len(lemmas)
        lemmas.append(" ".join(lemmas[first[token] : last[token]]))
    for vocab in {id(doc.vocab): doc.vocab for doc in docs}.values():
        add = vocab.strings.add
        keys = {text: add(text) for text in {*fine, *lemmas}}
    values = np.full((len(first), len(_WRITTEN)), _NOT_A_START, "uint64")
    values[:, 0] = np.fromiter(map(keys.__getitem__, fine), "uint64")[tag_rows]
    values[:, 1] = np.fromiter(map(_POS_KEYS.__getitem__, coarse), "uint64")[tag_rows]
    values[:, 2] = np.fromiter(map(keys.__getitem__, lemmas), "uint64")[lemma_rows]
    return values


def _joined_tags(tags: Sequence[Tags]) -> tuple[list[str], list[str], list[str]]:
    """The fine tags, coarse tags and lemmas of all words, then of markup and white space."""
    fine: list[str] = []
    coarse: list[str] = []
    lemmas: list[str] = []
    for post in (*tags, _WORDLESS):
        fine += post.fine
        coarse += post.coarse
        lemmas += post.lemmas
    return fine, coarse, lemmas


def _joined(parts: Iterable[Sequence[int]]) -> Any:
    return np.fromiter(chain.from_iterable(parts), "int64")

"""Carries tags between words and tokens, in both directions."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping

import numpy as np
from spacy.attrs import IDX, LEMMA, LENGTH, POS, SENT_START, TAG
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc

from spacy_appraisal.normalization.words import WORD, Words
from spacy_appraisal.tagging.tags import Tags

_NOT_A_START = 2**64 - 1  # -1, as spaCy's unsigned arrays hold it


def with_host_tags(
    doc: Doc, words: Words, tags: Tags, lemmas: Mapping[tuple[str, str], str]
) -> Tags:
    """The tags, with the Doc's own for each word that is one unchanged token."""
    fine, coarse, new_lemmas = list(tags.fine), list(tags.coarse), list(tags.lemmas)
    for token in doc:
        index = bisect_left(words.starts, token.idx)
        if (
            index < len(fine)
            and words.kinds[index] == WORD
            and (words.starts[index], words.ends[index]) == (token.idx, token.idx + len(token))
            and words.forms[index] == token.lower_.replace("’", "'")
            and token.tag
            and token.pos
        ):
            fine[index], coarse[index] = token.tag_, token.pos_
            new_lemmas[index] = lemmas[words.forms[index], token.tag_]
    return Tags(fine, coarse, new_lemmas, tags.sentence_starts)


def write_tokens(doc: Doc, words: Words, tags: Tags) -> None:
    """Set each of tag, part of speech, lemma and sentence start that no token has yet.

    A token of several words takes the first one's tags, and all their lemmas.
    """
    array = doc.to_array([TAG, POS, LEMMA, SENT_START, IDX, LENGTH])
    array[:1, 3] = 0  # The first token of any Doc starts a sentence.
    taken = array.any(axis=0).tolist()
    offsets, lengths = array[:, 4:].T.tolist()
    add = doc.vocab.strings.add
    starts, ends = words.starts, words.ends
    rows = []
    for offset, length in zip(offsets, lengths, strict=True):
        first, last = bisect_right(ends, offset), bisect_left(starts, offset + length)
        if first >= last or tags.coarse[first] == "SPACE":
            row = "_SP", "SPACE", doc[len(rows)].text
        else:
            row = tags.fine[first], tags.coarse[first], " ".join(tags.lemmas[first:last])
        rows.append([add(row[0]), IDS[row[1]], add(row[2]), _NOT_A_START])
    for index in tags.sentence_starts[1:]:
        rows[bisect_right(offsets, starts[index]) - 1][3] = 1
    if rows:
        rows[0][3] = 1
        free = [column for column in range(4) if not taken[column]]
        if doc.has_annotation("DEP") and 3 in free:
            free.remove(3)
        names = [(TAG, POS, LEMMA, SENT_START)[column] for column in free]
        if names:
            doc.from_array(names, np.array(rows, dtype="uint64")[:, free])

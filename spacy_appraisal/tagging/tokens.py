"""Carries tags between words and tokens, in both directions."""

from collections.abc import Sequence
from struct import Struct
from typing import Any, Final

import numpy as np
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc, Token

from spacy_appraisal.tagging.lemmas import lemma_of
from spacy_appraisal.tagging.tags import Tags
from spacy_appraisal.text.words import WORD, Words

# spaCy is quicker to read these as names than as numbers.
_WRITTEN: Final[list[Any]] = ["TAG", "POS", "LEMMA", "SENT_START"]
_READ: Final[list[Any]] = [*_WRITTEN, "IDX"]
_UNSIGNED: Final = np.dtype("uint64")
_CELL: Final = Struct("Q").pack
_POS_CELLS: Final[dict[str, bytes]] = {name: _CELL(key) for name, key in IDS.items()}
_A_START: Final[bytes] = _CELL(1)
_NOT_A_START: Final[bytes] = Struct("q").pack(-1)
_BEYOND: Final = 1 << 40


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
            lemmas[index] = lemma_of(words.forms[index], tag)
    return Tags(tuple(fine), tuple(coarse), tuple(lemmas), tags.sentence_starts)


class StringCells:
    """Adds strings to a vocabulary, each once. Keep it for one batch: a memory zone may end."""

    def __init__(self, vocab: Any) -> None:
        self.vocab = vocab
        self._add = vocab.strings.add
        self._cells: dict[str, bytes] = {}

    def cell(self, text: str) -> bytes:
        """The string's hash, as it stands in an array of attributes."""
        cell = self._cells.get(text)
        if cell is None:
            cell = self._cells[text] = _CELL(self._add(text))
        return cell


class TokenTable:
    """A Doc's tokens, read and written as whole columns, since making each Token is slow.

    missing: Which of `TAG`, `POS`, `LEMMA` and `SENT_START` the Doc does not have yet.
    """

    def __init__(self, doc: Doc) -> None:
        table = doc.to_array(_READ)
        self._doc = doc
        self._starts: list[int] = table[:, -1].tolist()
        self.missing = _WRITTEN
        table[:1, _WRITTEN.index("SENT_START")] = 0  # The first token of any Doc is one.
        if np.count_nonzero(table[:, :-1]):
            self.missing = [name for at, name in enumerate(_WRITTEN) if not table[:, at].any()]

    def write(self, words: Words, tags: Tags, strings: StringCells) -> None:
        """Set what is missing. A token of several words takes the first one's tags, and all
        their lemmas.
        """
        starts, word_starts, word_ends = self._starts, words.starts, words.ends
        openings = [word_starts[word] for word in tags.sentence_starts[1:]]
        cells: list[bytes] = []
        first = sentence = 0
        for token, start in enumerate(starts):
            end = starts[token + 1] if token + 1 < len(starts) else _BEYOND
            while first < len(word_ends) and word_ends[first] <= start:
                first += 1
            last = first
            while last < len(word_starts) and word_starts[last] < end:
                last += 1
            if first < last:
                tag, part, lemma = tags.fine[first], tags.coarse[first], tags.lemmas[first]
                if last > first + 1:
                    lemma = " ".join(tags.lemmas[first:last])
            elif self._doc[token].is_space:
                tag, part, lemma = "_SP", "SPACE", " "
            else:
                tag, part, lemma = "XX", "X", " "
            opens = not token
            while sentence < len(openings) and openings[sentence] < end:
                opens, sentence = True, sentence + 1
            cells.append(strings.cell(tag))
            cells.append(_POS_CELLS[part])
            cells.append(strings.cell(lemma))
            cells.append(_A_START if opens else _NOT_A_START)
        table: Any = np.ndarray((len(starts), len(_WRITTEN)), _UNSIGNED, b"".join(cells))
        if self.missing is not _WRITTEN:
            table = table[:, [_WRITTEN.index(name) for name in self.missing]]
        if self.missing:
            self._doc.from_array(self.missing, table)

    def write_one_sentence(self) -> None:
        """Make all of a post in another language one sentence, so that `doc.sents` works."""
        if "SENT_START" in self.missing:
            for token in self._doc[1:]:
                token.is_sent_start = False

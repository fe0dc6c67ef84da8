"""The normaliser's record: the words that every later stage works on."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.core.storage import stored
from spacy_appraisal.text.tokenizer import BREAK as BREAK
from spacy_appraisal.text.tokenizer import EMAIL as EMAIL
from spacy_appraisal.text.tokenizer import EMOJI as EMOJI
from spacy_appraisal.text.tokenizer import EMOTICON as EMOTICON
from spacy_appraisal.text.tokenizer import HASHTAG as HASHTAG
from spacy_appraisal.text.tokenizer import MENTION as MENTION
from spacy_appraisal.text.tokenizer import NUMBER as NUMBER
from spacy_appraisal.text.tokenizer import PUNCT as PUNCT
from spacy_appraisal.text.tokenizer import URL as URL
from spacy_appraisal.text.tokenizer import WORD as WORD

# Bits of a word's style: what normalising took away.
CAPITALS: Final = 1
TITLE: Final = 2
ELONGATED: Final = 4
SLANG: Final = 8
QUOTED: Final = 16
"""The word stands in a block quotation of Markdown or HTML, and so is not the writer's."""


class Words(NamedTuple):
    """A post's words in standard form, as parallel sequences.

    Words are not tokens, and are the same whichever tokenizer ran. One token can give several
    words with the same offsets (`idk`: i, do, n't, know; `#bestdayever`: best, day, ever), and
    several tokens can give one (`#` and `happy`). Clitics are words of their own, as in the
    Penn Treebank (ca, n't; i, 'm), and so is a hyphen. Spaces and markup give none. A line break
    gives one unless it stands inside a sentence or at an end of the post. A post in another
    language has no words.

    forms: Lower-case standard spellings. A mention keeps its `@`, a hashtag loses its `#`, an
        emoji has no skin tone, gender sign or variation selector, an emoticon has no nose or
        repeats, and a run of punctuation is one word: `!`, `?`, `?!` or `...`, `ELONGATED` if
        it was longer.
    kinds: `WORD`, `HASHTAG`, `EMOJI` and so on.
    styles: Sums of `CAPITALS`, `TITLE`, `ELONGATED`, `SLANG` and `QUOTED`.
    starts: The offset of the first character of the text that each word came from.
    ends: The offset after its last.
    """

    forms: Sequence[str]
    kinds: Sequence[str]
    styles: Sequence[int]
    starts: Sequence[int]
    ends: Sequence[int]


def words_of(doc: Doc) -> Words:
    """The words of a Doc that has been normalised."""
    return Words(*stored(doc, "slang_normalizer")[:5])

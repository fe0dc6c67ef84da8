"""The normaliser's record: the words that every later stage works on."""

from typing import Any, Final, NamedTuple

from spacy.tokens import Doc, Span

from spacy_appraisal.core.places import span_at
from spacy_appraisal.core.storage import stored
from spacy_appraisal.text.markup import Hidden
from spacy_appraisal.text.scanner import BREAK as BREAK
from spacy_appraisal.text.scanner import EMAIL as EMAIL
from spacy_appraisal.text.scanner import EMOJI as EMOJI
from spacy_appraisal.text.scanner import EMOTICON as EMOTICON
from spacy_appraisal.text.scanner import HASHTAG as HASHTAG
from spacy_appraisal.text.scanner import MENTION as MENTION
from spacy_appraisal.text.scanner import NUMBER as NUMBER
from spacy_appraisal.text.scanner import PUNCT as PUNCT
from spacy_appraisal.text.scanner import URL as URL
from spacy_appraisal.text.scanner import WORD as WORD

# Bits of a word's style: what normalising took away.
CAPITALS: Final = 1
TITLE: Final = 2
ELONGATED: Final = 4
SLANG: Final = 8
QUOTED: Final = 16
"""The word stands in a block quotation of Markdown or HTML, and so is not the writer's."""


class Words(NamedTuple):
    """A post's words in standard form, as parallel tuples.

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

    forms: tuple[str, ...]
    kinds: tuple[str, ...]
    styles: tuple[int, ...]
    starts: tuple[int, ...]
    ends: tuple[int, ...]


class TextRecord(NamedTuple):
    """All that the normaliser stores, as a plain tuple. It starts with the fields of `Words`.

    replacements: What stands for each word's text in the normalised post, or None.
    hidden: The post's markup.
    english: False if the post is clearly in another language.
    """

    forms: tuple[str, ...]
    kinds: tuple[str, ...]
    styles: tuple[int, ...]
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    replacements: tuple[str | None, ...]
    hidden: tuple[Hidden, ...]
    english: bool


def text_record_of(doc: Doc) -> TextRecord | None:
    """The normaliser's record, or None if it has not read the Doc."""
    record = stored(doc, "slang_normalizer")
    return None if record is None else tuple.__new__(TextRecord, record)


def words_in(record: tuple[Any, ...]) -> Words:
    """The words in a record."""
    # This skips the Python frame of the class's own constructor, in every stage of every post.
    return tuple.__new__(Words, record[:5])


def words_of(doc: Doc) -> Words:
    """The words of a Doc that has been normalised."""
    return words_in(stored(doc, "slang_normalizer"))


def span_of_words(
    doc: Doc, start: int, end: int, label: str = "", index: int | None = None
) -> Span:
    """The tokens of some of a Doc's words. `index` is the span's position in its record."""
    words = words_of(doc)
    return span_at(doc, (words.starts[start], words.ends[end - 1], label), index)

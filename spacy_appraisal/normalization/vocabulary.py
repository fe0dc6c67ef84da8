"""How often each word is written in posts, and whether it is a standard word or a name."""

from functools import cache, cached_property

from spacy_appraisal.storage import DATA

PATH = DATA / "normalization" / "vocabulary.csv"

_NAME_TENTHS = 6


class Vocabulary:
    """Statistics of lower-case words, from the text of a vocabulary file.

    counts: How often each word was seen.
    in_hashtags: In how many different CamelCase hashtags it was seen.
    standard: The words that a spelling dictionary lists in lower case.
    capitalised: In how many tenths of its uses inside a sentence a word has a capital.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        cells = text.replace("\n", ",").split(",")[5:-1]
        words = cells[0::5]
        self.counts = dict(zip(words, map(int, cells[1::5]), strict=True))
        self.in_hashtags = {w: int(n) for w, n in zip(words, cells[2::5], strict=True) if n != "0"}
        self.standard = {w for w, listed in zip(words, cells[3::5], strict=True) if listed == "1"}
        self.capitalised = dict(zip(words, map(int, cells[4::5]), strict=True))

    @cached_property
    def total(self) -> int:
        """The number of words counted."""
        return sum(self.counts.values())

    def is_name(self, word: str) -> bool:
        """Whether the word is known, and mostly written with a capital: `austin`."""
        return self.capitalised.get(word, 0) >= _NAME_TENTHS


@cache
def packaged_vocabulary() -> Vocabulary:
    """The packaged counts."""
    return Vocabulary(PATH.read_text(encoding="utf-8"))

"""How often each word is written in posts, and whether it is a standard word or a name."""

from functools import cache, cached_property
from itertools import compress

from spacy_appraisal.core.storage import DATA

WORDS = DATA / "normalization" / "words.csv"
PAIRS = DATA / "normalization" / "pairs.csv"

_NAME_TENTHS = 6


class Vocabulary:
    """Statistics of lower-case words, from the texts of the files `WORDS` and `PAIRS`.

    counts: How often each word was seen outside hashtags.
    standard: The words that a spelling dictionary lists in lower case. The garbage collector
        would visit each word of a set, but passes over a dict of strings.
    capitalised: In how many tenths of its uses inside a sentence a word has a capital.
    """

    def __init__(self, words: str, pairs: str = "") -> None:
        self.texts = words, pairs
        forms, counts, weights, listed, capitalised = _columns(words, 5)
        self.counts = dict(zip(forms, map(int, counts), strict=True))
        self.standard = dict.fromkeys(compress(forms, map("1".__eq__, listed)))
        self.capitalised = dict(zip(forms, map(int, capitalised), strict=True))
        rows = zip(forms, counts, weights, strict=True)
        self._reweighted = {form: int(weight) for form, count, weight in rows if weight != count}

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return type(self), self.texts

    @cached_property
    def pairs(self) -> dict[str, str]:
        """Frequent pairs of words, by their letters run together: `bestday`."""
        return {pair.replace(" ", ""): pair for pair in _columns(self.texts[1], 2)[0]}

    @cached_property
    def weights(self) -> dict[str, int]:
        """How likely each word and run-together pair is in a hashtag, as a count."""
        weights = self.counts | self._reweighted
        weights.update(zip(self.pairs, map(int, _columns(self.texts[1], 2)[1]), strict=True))
        return weights

    @cached_property
    def total(self) -> int:
        """The number of words counted."""
        return sum(self.counts.values())

    def is_name(self, word: str) -> bool:
        """Whether the word is known, and mostly written with a capital: `austin`."""
        return self.capitalised.get(word, 0) >= _NAME_TENTHS


def _columns(text: str, width: int) -> list[list[str]]:
    """The columns under the header. No cell is quoted, and `csv` would be three times slower."""
    cells = text.replace("\n", ",").split(",")[width:-1]
    return [cells[column::width] for column in range(width)]


@cache
def packaged_vocabulary() -> Vocabulary:
    """The packaged counts."""
    return Vocabulary(WORDS.read_text(encoding="utf-8"), PAIRS.read_text(encoding="utf-8"))

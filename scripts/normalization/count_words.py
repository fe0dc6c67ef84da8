"""WordCounts the words and word pairs of the corpora, for the normaliser and the lemmatiser."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import typer

from scripts.normalization.texts import labelled_texts, unlabelled_texts
from spacy_appraisal.text.hashtags import split_by_case
from spacy_appraisal.text.scanner import HASHTAG, WORD, scan
from spacy_appraisal.text.spelling import Speller
from spacy_appraisal.text.vocabulary import PAIRS, WORDS, Vocabulary

_LETTERS = re.compile("[A-Za-z]{1,20}")
_PAIR = re.compile(r"(?<!\S)([a-z]+)(?= ([a-z]+)\b)")
# The labelled corpora are small, but far more varied than tweets of a few days.
_LABELLED_WEIGHT = 2
_HASHTAG_WEIGHT = 10
_MIN_UNLISTED = 4
_MIN_PAIR = 20
_MIN_ASSOCIATION = 8


class WordCounts:
    """How words are written in some texts.

    words: The uses of each word outside hashtags.
    lower, title: Its uses after a lower-case word, where a capital tells of a name.
    pairs: The uses of two words side by side.
    hashtags: The words of each different CamelCase hashtag.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.words: Counter[str] = Counter()
        self.lower: Counter[str] = Counter()
        self.title: Counter[str] = Counter()
        self.hashtags: set[tuple[str, ...]] = set()
        chunks: Counter[tuple[str, bool]] = Counter()
        self.pairs: Counter[str] = Counter()
        for text in texts:
            parts = text.split()
            after_lower = [False, *(part.islower() and part.isalpha() for part in parts)]
            chunks.update(zip(parts, after_lower, strict=False))
            self.pairs.update(map(" ".join, _PAIR.findall(re.sub("['’]", "", text.lower()))))
        for (chunk, telling), count in chunks.items():
            if not chunk.startswith(("@", "http")):
                self._add(chunk, telling, count)

    def _add(self, chunk: str, telling: bool, count: int) -> None:
        tokens = scan(chunk)
        for index, (text, kind) in enumerate(zip(tokens.plain, tokens.kinds, strict=True)):
            if kind == HASHTAG and text[1].isupper() and not text.isupper():
                self.hashtags.add(tuple(map(str.lower, split_by_case(text[1:]))))
            elif kind == WORD and _LETTERS.fullmatch(text):
                self.words[text.lower()] += count
                if telling and not index:
                    (self.lower if text.islower() else self.title)[text.lower()] += count


def hashtag_weights(counts: WordCounts) -> Counter[str]:
    """WordCounts of words and pairs, in which a use in a hashtag weighs more than one in a text."""
    weights = counts.words + counts.pairs
    for parts in counts.hashtags:
        words = [part for part in parts if _LETTERS.fullmatch(part)]
        # A writer may have run words together, as in #Happybirthday.
        units = [word for word in words if counts.words[word] or len(words) > 1]
        for unit in [*units, *map(" ".join, pairwise(words))]:
            weights[unit] += _HASHTAG_WEIGHT
    return weights


def word_lines(counts: WordCounts, weights: Counter[str], listed: set[str]) -> Iterator[str]:
    """The lines of the file of words."""
    yield "word,count,weight,listed,capitalised"
    for word in sorted(unit for unit in weights if " " not in unit):
        count, title, lower = counts.words[word], counts.title[word], counts.lower[word]
        if word in listed or count + (weights[word] - count) / _HASHTAG_WEIGHT * 2 >= _MIN_UNLISTED:
            tenths = 10 * (title + (word not in listed)) // (title + lower + 2)
            yield f"{word},{count},{weights[word]},{int(word in listed)},{tenths}"


def pair_lines(counts: WordCounts, weights: Counter[str]) -> Iterator[str]:
    """The lines of the file of pairs: those that could change how a hashtag is split."""
    total = counts.words.total()
    best: dict[str, tuple[int, str]] = {}
    for unit, weight in weights.items():
        first, _, second = unit.partition(" ")
        rival = weights[first + second] if second else weight
        if weight > rival and first in weights and second in weights:
            associated = weight * total > _MIN_ASSOCIATION * weights[first] * weights[second]
            if rival or (associated and weight >= _MIN_PAIR):
                best[first + second] = max((weight, unit), best.get(first + second, (0, "")))
    yield "pair,weight"
    yield from sorted(f"{unit},{weight}" for weight, unit in best.values())


def write(counts: WordCounts, listed: set[str]) -> None:
    """Write both files into the package."""
    weights = hashtag_weights(counts)
    pairs = _text(pair_lines(counts, weights))
    # A standard word that the corpora lack needs a line only if it would be taken for a slip.
    speller = Speller(Vocabulary(_text(word_lines(counts, weights, listed)), pairs), (), ())
    weights.update({w: 0 for w in listed if _LETTERS.fullmatch(w) and speller(w, 0)[0] != w})
    WORDS.write_text(_text(word_lines(counts, weights, listed)), encoding="utf-8")
    PAIRS.write_text(pairs, encoding="utf-8")


def _text(lines: Iterable[str]) -> str:
    return "".join(line + "\n" for line in lines)


def main(word_list: Path = Path("/usr/share/dict/words")) -> None:
    """Count the corpora. WORD_LIST says which words are standard (Debian: wamerican)."""
    if not word_list.exists():
        raise SystemExit(f"{word_list} is missing. Install wamerican, or give --word-list.")
    listed = {word for word in word_list.read_text(encoding="utf-8").split() if word.islower()}
    write(WordCounts(labelled_texts() * _LABELLED_WEIGHT + unlabelled_texts()), listed)


if __name__ == "__main__":
    typer.run(main)

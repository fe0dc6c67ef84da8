"""Counts the words of the corpora, for the normaliser and the lemmatiser."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import typer

from scripts.normalization.texts import labelled_texts, unlabelled_texts
from spacy_appraisal.normalization.hashtags import split_by_case
from spacy_appraisal.normalization.vocabulary import PATH
from spacy_appraisal.tokenizer import HASHTAG, WORD, scan

_MIN_UNLISTED = 4
_LETTERS = re.compile("[A-Za-z]{1,20}")
# The labelled corpora are small, but far more varied than tweets of a few days.
_LABELLED_WEIGHT = 2


def _chunks(texts: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each chunk, and whether its capital tells of a name: it follows a lower-case word."""
    for text in texts:
        chunks = text.split()
        telling = [chunk.islower() and chunk.isalpha() for chunk in chunks]
        yield from zip(chunks, [False, *telling], strict=False)


def word_rows(chunks: Counter[tuple[str, bool]], listed: set[str]) -> Iterator[str]:
    """The lines of the vocabulary file."""
    counts: Counter[str] = Counter()
    in_hashtags: Counter[str] = Counter()
    lower: Counter[str] = Counter()
    title: Counter[str] = Counter()
    hashtags: set[str] = set()
    for (chunk, telling), count in chunks.items():
        for text, kind, start, _ in () if chunk.startswith(("@", "http")) else scan(chunk):
            if kind == HASHTAG and text[1].isupper() and not text.isupper():
                hashtags.add(text[1:])
            elif kind == WORD and _LETTERS.fullmatch(text):
                counts[text.lower()] += count
                if telling and not start:
                    (lower if text.islower() else title)[text.lower()] += count
    for hashtag in hashtags:
        in_hashtags.update(filter(_LETTERS.fullmatch, map(str.lower, split_by_case(hashtag))))
    yield "word,count,hashtags,listed,capitalised"
    for word in sorted(counts | in_hashtags):
        if word in listed or counts[word] + in_hashtags[word] >= _MIN_UNLISTED:
            tenths = 10 * (title[word] + (word not in listed)) // (title[word] + lower[word] + 2)
            yield f"{word},{counts[word]},{in_hashtags[word]},{int(word in listed)},{tenths}"


def main(word_list: Path = Path("/usr/share/dict/words"), output: Path = PATH) -> None:
    """Write the vocabulary. WORD_LIST says which words are standard (Debian: wamerican)."""
    if not word_list.exists():
        raise SystemExit(f"{word_list} is missing. Install wamerican, or give --word-list.")
    listed = {word for word in word_list.read_text(encoding="utf-8").split() if word.islower()}
    chunks = Counter(_chunks(labelled_texts() * _LABELLED_WEIGHT + unlabelled_texts()))
    output.write_text("\n".join(word_rows(chunks, listed)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)

"""Build Bouazizi and Ohtsuki's word lists: each emotion's seeds, their synonyms and hyponyms."""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from scripts.wordnet.senses import PARTS_OF_SPEECH, relatives, share, usage
from spacy_appraisal.errors import AppraisalError

ROOT = Path(__file__).resolve().parents[2]
SEEDS = ROOT / "assets" / "seeds_emotions.csv"
WORDS = ROOT / "spacy_appraisal" / "data" / "emotion_words.csv"

_COLUMNS = ("emotion", "word", "pos", "senses")

# The features count a word wherever it stands, so "down" and "get" would be mostly noise.
_MIN_SHARE = 0.3


class Seed(NamedTuple):
    """A word of an emotion, with the numbers of the WordNet senses in which it is one."""

    emotion: str
    word: str
    pos: str
    senses: tuple[int, ...]


def _seed(emotion: str, word: str, pos: str, senses: str) -> Seed:
    if not emotion or not word:
        raise AppraisalError("the emotion or the word is empty")
    if pos not in PARTS_OF_SPEECH:
        raise AppraisalError(f"pos is {pos!r}, not one of {', '.join(PARTS_OF_SPEECH)}")
    known = [str(number) for number in range(1, len(usage(word, pos)) + 1)]
    if not senses or not set(senses.split()) <= set(known):
        raise AppraisalError(f"senses is {senses!r}, and WordNet has {len(known)} for {word!r}")
    return Seed(emotion, word, pos, tuple(map(int, senses.split())))


def read_seeds(path: Path) -> Iterator[Seed]:
    """The rows of a seed file. A bad one is reported with its line."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.reader(file)
        if tuple(name.strip().lower() for name in next(rows, ())) != _COLUMNS:
            raise AppraisalError(f"{path}: the first line must be {','.join(_COLUMNS)}")
        for row in rows:
            cells = [cell.strip().lower() for cell in row]
            if not any(cells):
                continue
            try:
                emotion, word, pos, senses = cells
                yield _seed(emotion, word, pos.upper(), senses)
            except ValueError as error:
                raise AppraisalError(f"{path}, line {rows.line_num}: {error}") from None


def word_list(seeds: Iterable[Seed]) -> set[str]:
    """The seeds of one emotion, and those of their one-word relatives that often mean it."""
    words = set()
    senses_of = defaultdict(set)
    for seed in seeds:
        words.add(seed.word)
        senses = list(usage(seed.word, seed.pos))
        for number in seed.senses:
            for relative in relatives(senses[number - 1]):
                senses_of[relative.word].add(relative.sense)
    return words | {
        word
        for word, senses in senses_of.items()
        if word.isalpha() and share(word, senses) >= _MIN_SHARE
    }


def emotion_words(seeds: list[Seed]) -> list[tuple[str, str]]:
    """Every emotion and word, sorted. As in the paper, a word may stand in several lists."""
    return [
        (emotion, word)
        for emotion in sorted({seed.emotion for seed in seeds})
        for word in sorted(word_list(seed for seed in seeds if seed.emotion == emotion))
    ]


def main(argv: list[str] | None = None) -> None:
    argparse.ArgumentParser(
        prog="python -m scripts.wordnet.emotion_words", description=__doc__
    ).parse_args(argv)
    try:
        rows = emotion_words(list(read_seeds(SEEDS)))
    except (AppraisalError, OSError, UnicodeError) as error:
        raise SystemExit(str(error)) from None
    if not rows:
        raise SystemExit(f"{SEEDS} has no seeds.")
    with WORDS.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("emotion", "word"), *rows])
    for emotion, count in Counter(emotion for emotion, _ in rows).items():
        print(f"{emotion}: {count} words")
    lists = Counter(word for _, word in rows)
    print(f"in several lists: {sum(count > 1 for count in lists.values())} of {len(lists)} words")


if __name__ == "__main__":
    main()

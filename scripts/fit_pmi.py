"""Measures the packaged PMI statistics on the training corpora."""

import csv
from collections.abc import Iterator
from itertools import islice

import typer

import spacy_appraisal
from scripts.corpora import fingerprint, read, unlabelled
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.targets.collocations import PACKAGED, measure_pmi
from spacy_appraisal.text.words import words_of

_LATER = ("appraisal_tagger", "hybrid_target_matcher", "pattern_resemblance", "emotion_classifier")


def _texts(one_in: int) -> Iterator[str]:
    for corpus in ("semeval2017_a", "crowdflower", "goemotions", "opener", "laptops", "memd"):
        yield from (row.text for row in read(corpus, "train"))
    yield from islice(unlabelled(), 0, None, one_in)


def main(min_count: int = 6, min_pmi: float = 5.0, one_in: int = 12) -> None:
    """Write the pairs seen in `min_count` posts, using one in `one_in` unlabelled tweets."""
    nlp = spacy_appraisal.load(exclude=_LATER)
    # Copies of an advertisement would make its every pair a collocation.
    texts = {fingerprint(text)[:30]: text for text in _texts(one_in)}.values()
    pmi = measure_pmi(((words_of(doc), tags_of(doc)) for doc in nlp.pipe(texts)), min_count)
    rows = sorted(
        (*pair, value)
        for pair, value in pmi.items()
        if value >= min_pmi and all(word.isascii() and word.isalpha() for word in pair)
    )
    with PACKAGED.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("first", "second", "pmi"), *rows])
    print(f"{len(rows):,} pairs from {len(texts):,} posts")


if __name__ == "__main__":
    typer.run(main)

"""Draws together the vectors of words that `assets/subjects.txt` lists under one subject.

The corpora hold few complaints to firms, so they do not teach that "on hold" is about support.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from spacy_appraisal.core.subject_vectors import Floats, SubjectVectors, unit

SUBJECTS = Path(__file__).resolve().parents[2] / "assets" / "subjects.txt"


def with_glossary(words: Sequence[str], vectors: Floats, pull: float = 0.9) -> dict[str, Floats]:
    """Each word's new vector. A listed word that had none gets its subjects' own."""
    before = SubjectVectors(SubjectVectors.pack(words, vectors))
    lines = SUBJECTS.read_text(encoding="utf-8").splitlines()
    groups = [line.partition(":")[2].split() for line in lines if line and line[0] != "#"]
    centres: dict[str, list[Floats]] = defaultdict(list)
    for group in groups:
        centre = unit(unit(before.of(group)).sum(axis=0))
        for word in group:
            centres[word].append(centre)
    table = dict(zip(words, vectors, strict=True))
    table |= {word: before.of([word])[0] for word in centres if word not in table}
    for word, vector in table.items():
        if near := centres.get(word) or centres.get(before.roots[word]):
            length = np.linalg.norm(vector) or 1.0
            table[word] = length * unit(unit(vector) + pull * unit(np.sum(near, axis=0)))
    return table

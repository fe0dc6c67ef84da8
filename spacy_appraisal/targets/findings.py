"""The appraisal rules' results as the network's input. They carry a user's lexicon into it."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from spacy_appraisal.appraisal.analysis import ATTITUDES, Mark
from spacy_appraisal.model.batches import Findings, Ints
from spacy_appraisal.targets.post import AppraisedPost

# The weights depend on the order of these. The first kind is that of a word outside any span.
_KINDS: Final = (
    *("", "AFFECT", "JUDGEMENT", "APPRECIATION", "GRADUATION", "ENGAGEMENT", "invoked"),
    *("deny", "counter", "proclaim", "entertain", "attribute"),
    *("cheer", "affection", "misery", "antipathy", "displeasure"),
)
_MOODS = ("statement", "question", "rhetorical", "condition", "consequence", "wish")
_KIND_CODES: Final = {kind: number for number, kind in enumerate(_KINDS)}
_MOOD_CODES: Final = {mood: 16 * number for number, mood in enumerate(_MOODS)}
_STRONG: Final = 3


def _kind(mark: Mark) -> int:
    if mark.invoked:
        return _KIND_CODES["invoked"]
    finer = mark.category if mark.label == "ENGAGEMENT" else mark.type
    return _KIND_CODES.get(finer, 0) or _KIND_CODES[mark.label]


def _strength(mark: Mark) -> int:
    """For an attitude, its value together with what the rules made of that."""
    if mark.label not in ATTITUDES or not mark.value:
        return 0
    ratio = mark.score / mark.value
    change = (ratio >= 0) + (ratio > 0) + (ratio > 0.8) + (ratio > 1.2)
    value = 5 * (mark.value > 0) + 10 * (abs(mark.value) >= _STRONG)
    return len(_KINDS) + change + value + 20 * (mark.source is not None)


def findings_of(posts: Sequence[AppraisedPost]) -> Findings:
    """The findings for all the words, before `without_quotations`."""
    post_words = [len(post.words.forms) for post in posts]
    total = sum(post_words)
    mark_codes = bytearray(2 * total)
    codes: list[int] = []
    clause_words: list[int] = []
    sentence_clauses: list[int] = []
    first = 0
    for post in posts:
        for mark in post.marks:
            kind, strength = _kind(mark), _strength(mark)
            for word in range(first + mark.start, first + mark.end):
                mark_codes[word], mark_codes[total + word] = kind, strength
        previous, last = -1, post.clauses[-1].sentence if post.clauses else 0
        for clause in post.clauses:
            sentence = clause.sentence
            if sentence == previous:
                sentence_clauses[-1] += 1
            else:
                sentence_clauses.append(1)
            place = 4 * (sentence == previous) + 2 * (sentence == 0) + (sentence == last)
            codes.append(_MOOD_CODES.get(clause.mood, 0) + 8 * clause.quoted + place)
            clause_words.append(clause.end - clause.start)
            previous = sentence
        first += len(post.words.forms)
    post_clauses = [len(post.clauses) for post in posts]
    counts = codes, clause_words, sentence_clauses, post_clauses, post_words
    marks = np.ndarray((2, total), np.uint8, mark_codes)
    return Findings(None, marks, *[np.array(count, np.int32) for count in counts])


def without_quotations(
    findings: Findings, quoted: NDArray[np.bool_]
) -> tuple[Findings, NDArray[np.bool_], NDArray[np.bool_]]:
    """The findings for the writer's own words, and which sentences and posts have any."""
    kept = np.flatnonzero(~quoted)
    clause_words = _counted(~quoted, findings.clause_words)
    clauses = clause_words > 0
    sentence_clauses = _counted(clauses, findings.sentence_clauses)
    post_clauses = _counted(clauses, findings.post_clauses)
    sentences, posts = sentence_clauses > 0, post_clauses > 0
    counts = clause_words[clauses], sentence_clauses[sentences], post_clauses[posts]
    post_words = _counted(~quoted, findings.post_words)[posts]
    own = Findings(kept, findings.marks[:, kept], findings.clauses[clauses], *counts, post_words)
    return own, sentences, posts


def _counted(flags: NDArray[np.bool_], lengths: Ints) -> Ints:
    """How many flags are set in each group of them."""
    totals = np.concatenate([[0], flags.cumsum()])
    return np.diff(totals[lengths.cumsum()], prepend=0).astype(np.int32)

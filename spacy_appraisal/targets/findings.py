"""The appraisal rules' results as the network's input. They carry a user's lexicon into it."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.model.batches import Findings, Ints
from spacy_appraisal.targets.post import AppraisedPost

# The weights depend on the order of these. The first kind is that of a word outside any span.
_KINDS = (
    *("", "AFFECT", "JUDGEMENT", "APPRECIATION", "GRADUATION", "ENGAGEMENT", "invoked"),
    *("deny", "counter", "proclaim", "entertain", "attribute"),
    *("cheer", "affection", "misery", "antipathy", "displeasure"),
)
_MOODS = ("statement", "question", "rhetorical", "condition", "consequence", "wish")
_MOOD_CODES = {mood: 16 * number for number, mood in enumerate(_MOODS)}
_STRONG = 3


@lru_cache(maxsize=4096)
def _mark_codes(
    label: str, finer: str, value: float, score: float, invoked: bool, reported: bool
) -> tuple[bytes, bytes]:
    """A span's kind, and for an attitude its value together with what the rules made of that."""
    kind = "invoked" if invoked else finer if finer in _KINDS[1:] else label
    strength = 0
    if label in ATTITUDES and value:
        ratio = score / value
        change = (ratio >= 0) + (ratio > 0) + (ratio > 0.8) + (ratio > 1.2)
        strength = len(_KINDS) + change + 5 * (value > 0) + 10 * (abs(value) >= _STRONG)
        strength += 20 * reported
    return bytes([_KINDS.index(kind)]), bytes([strength])


def findings_of(posts: Sequence[AppraisedPost]) -> Findings:
    """The findings for all the words, before `without_quotations`."""
    kinds = bytearray(sum([len(post.words.forms) for post in posts]))
    strengths = kinds.copy()
    codes, clause_words, post_clauses = [], [], []
    sentence_clauses: list[int] = []
    first = 0
    for words, _, marks, clauses in posts:
        for mark in marks:
            finer = mark.category if mark.label == "ENGAGEMENT" else mark.type
            kind, strength = _mark_codes(
                mark.label, finer, mark.value, mark.score, mark.invoked, mark.source is not None
            )
            start, end = first + mark.start, first + mark.end
            kinds[start:end], strengths[start:end] = kind * (end - start), strength * (end - start)
        previous, last = -1, clauses[-1].sentence if clauses else 0
        for clause in clauses:
            sentence = clause.sentence
            if sentence == previous:
                sentence_clauses[-1] += 1
            else:
                sentence_clauses.append(1)
            place = 4 * (sentence == previous) + 2 * (sentence == 0) + (sentence == last)
            codes.append(_MOOD_CODES.get(clause.mood, 0) + 8 * clause.quoted + place)
            clause_words.append(clause.end - clause.start)
            previous = sentence
        post_clauses.append(len(clauses))
        first += len(words.forms)
    counts = codes, clause_words, sentence_clauses, post_clauses
    mark_codes = np.frombuffer(kinds + strengths, np.uint8).reshape(2, -1)
    return Findings(None, mark_codes, *(np.array(count, np.int32) for count in counts))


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
    own = Findings(kept, findings.marks[:, kept], findings.clauses[clauses], *counts)
    return own, sentences, posts


def _counted(flags: NDArray[np.bool_], lengths: Ints) -> Ints:
    """How many flags are set in each group of them."""
    totals = np.concatenate([[0], flags.cumsum()])
    return np.diff(totals[lengths.cumsum()], prepend=0).astype(np.int32)

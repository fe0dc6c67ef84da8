"""Ties each praised or faulted target to the words that show it."""

from bisect import bisect_left
from collections.abc import Container, Sequence

from spacy_appraisal.targets.leanings import CERTAIN, Leanings
from spacy_appraisal.targets.post import FAINT, AppraisedPost, Extent, Stance, Stances

# Distances are in words, and crossing into another clause or sentence adds to them.
_CLAUSE_GAP, _SENTENCE_GAP = 5, 8
_REACH, _CLOSE = 32, 14
_LIKELY_CUE, _POSSIBLE_CUE = 0.3 * CERTAIN, 0.12 * CERTAIN
_MAX_CUE_WORDS = 5
_NO_CUE = frozenset({"PUNCT", "SPACE", "CCONJ", "DET", "PRON", "PROPN", "INTJ", "X"})


def tie_evidence(
    post: AppraisedPost, stances: Stances, leanings: Leanings, attitudes: Container[int]
) -> None:
    """Give each target whose score is a sign its attitudes or cues, and their sum as its score.

    An attitude goes to the nearest target of its own sign. A target that is left with none shares
    one close by ("love the pool and the *sauna*"), or takes a cue ("the *room* was old"), or an
    attitude of the other sign ("trains are better than *buses*").
    """
    polar = [(extent, stance) for extent, stance in sorted(stances.items()) if stance.score]
    if not polar:
        return
    at = _positions(post)
    # A word that names a target, as "support" can, says nothing of another.
    naming = {end - 1 for _, end in stances}
    scored = [
        index
        for index, mark in enumerate(post.marks)
        if mark.score and (mark.invoked or mark.start not in naming)
    ]
    starts = [post.marks[index].start for index in scored]
    claims: dict[int, tuple[int, Stance]] = {}
    near: list[list[tuple[int, int]]] = []
    for (start, end), stance in polar:
        near.append([])
        for index in scored[
            bisect_left(starts, start - _REACH) : bisect_left(starts, end + _REACH)
        ]:
            mark = post.marks[index]
            distance = max(at[mark.start] - at[end - 1], at[start] - at[mark.end - 1], 0)
            near[-1].append((distance, index))
            if mark.score * stance.score > 0 and distance < claims.get(index, (_REACH,))[0]:
                claims[index] = distance, stance
    for index, (_, stance) in sorted(claims.items()):
        stance.marks = (*stance.marks, index)
    for (extent, stance), candidates in zip(polar, near, strict=True):
        if not stance.marks:
            _fall_back(post, extent, stance, candidates, leanings, attitudes, at)
        size = sum([abs(post.marks[index].score) for index in stance.marks])
        stance.score = round(stance.score * (size or FAINT), 3)


def _positions(post: AppraisedPost) -> list[int]:
    positions: list[int] = []
    for number, clause in enumerate(post.clauses):
        shift = _CLAUSE_GAP * number + _SENTENCE_GAP * clause.sentence
        positions += range(clause.start + shift, clause.end + shift)
    return positions


def _fall_back(
    post: AppraisedPost,
    extent: Extent,
    stance: Stance,
    candidates: Sequence[tuple[int, int]],
    leanings: Leanings,
    attitudes: Container[int],
    at: Sequence[int],
) -> None:
    close = [index for distance, index in sorted(candidates) if distance <= _CLOSE]
    agreeing = [index for index in close if post.marks[index].score * stance.score > 0]
    if agreeing:
        stance.marks = agreeing[:1]
        return
    start, end = extent
    around = (*range(max(start - _CLOSE, 0), start), *range(end, min(end + _CLOSE, len(at))))
    free = {
        word
        for word in around
        if word not in attitudes and max(at[word] - at[end - 1], at[start] - at[word]) <= _CLOSE
    }
    telling = [word for word in sorted(free) if post.tags.coarse[word] not in _NO_CUE]
    best = max(
        telling, key=lambda word: leanings.opinion[word] - 4 * abs(at[word] - at[start]), default=-1
    )
    belief = leanings.opinion[best] if telling else 0
    opposite = [index for distance, index in sorted(candidates) if distance <= _CLAUSE_GAP]
    if belief > (_LIKELY_CUE if opposite else _POSSIBLE_CUE):
        stance.cues = [_cue(best, leanings.opinion, free.intersection(telling))]
    else:
        stance.marks = opposite[:1]


def _cue(word: int, beliefs: bytes, usable: Container[int]) -> Extent:
    """A word with those beside it that the network believes in nearly as much."""
    start, end = word, word + 1
    while end - start < _MAX_CUE_WORDS:
        if end in usable and 2 * beliefs[end] > beliefs[word]:
            end += 1
        elif start - 1 in usable and 2 * beliefs[start - 1] > beliefs[word]:
            start -= 1
        else:
            break
    return start, end

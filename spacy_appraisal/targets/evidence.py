"""Ties each praised or faulted target to the words that show it."""

from bisect import bisect_left
from typing import Final

from spacy_appraisal.targets.leanings import CERTAIN, Leanings
from spacy_appraisal.targets.post import FAINT, AppraisedPost, Extent, Stance, Stances

# Distances are in words, and crossing into another clause or sentence adds to them.
_CLAUSE_GAP: Final = 5
_SENTENCE_GAP: Final = 8
_REACH: Final = 32
_CLOSE: Final = 14
_LIKELY_CUE: Final = CERTAIN * 30 // 100
_POSSIBLE_CUE: Final = CERTAIN * 12 // 100
_COST_OF_A_STEP: Final = 4
_MAX_CUE_WORDS: Final = 5
_NO_CUE: Final = frozenset({"PUNCT", "SPACE", "CCONJ", "DET", "PRON", "PROPN", "INTJ", "X"})


def tie_evidence(
    post: AppraisedPost, stances: Stances, leanings: Leanings, attitudes: set[int]
) -> None:
    """Give each target whose score is a sign its attitudes or cues, and their sum as its score.

    An attitude goes to the nearest target of its own sign. A target that is left with none shares
    one close by ("love the pool and the *sauna*"), or takes a cue ("the *room* was old"), or an
    attitude of the other sign ("trains are better than *buses*").
    """
    polar = [extent for extent, stance in stances.items() if stance.score]
    if not polar:
        return
    polar.sort()
    marks, evidence = post.marks, _Clues(post, stances, leanings, attitudes)
    claims: dict[int, tuple[int, Stance]] = {}
    for extent in polar:
        stance = stances[extent]
        for index in evidence.marks_around(extent):
            distance = evidence.distance(extent, (marks[index].start, marks[index].end))
            nearest = claims[index][0] if index in claims else _REACH
            if marks[index].score * stance.score > 0 and distance < nearest:
                claims[index] = distance, stance
    for index in sorted(claims):
        claims[index][1].marks += (index,)
    for extent in polar:
        stance = stances[extent]
        if not stance.marks:
            evidence.fall_back(extent, stance)
        size = 0.0
        for index in stance.marks:
            size += abs(marks[index].score)
        stance.score = round(stance.score * size, 3) if size else stance.score * FAINT


class _Clues:
    """The attitudes and words of a post that can speak of a target."""

    def __init__(
        self, post: AppraisedPost, stances: Stances, leanings: Leanings, attitudes: set[int]
    ) -> None:
        self._post = post
        self._beliefs = leanings.opinion
        self._attitudes = attitudes
        # A word that names a target, as "support" can, says nothing of another.
        naming = {end - 1 for _, end in stances}
        self._scored = [
            index
            for index, mark in enumerate(post.marks)
            if mark.score and (mark.invoked or mark.start not in naming)
        ]
        self._starts = [post.marks[index].start for index in self._scored]
        self._positions: list[int] = []
        for number, clause in enumerate(post.clauses):
            shift = _CLAUSE_GAP * number + _SENTENCE_GAP * clause.sentence
            self._positions += range(clause.start + shift, clause.end + shift)

    def marks_around(self, extent: Extent) -> list[int]:
        """The scored marks that start within reach."""
        first = bisect_left(self._starts, extent[0] - _REACH)
        return self._scored[first : bisect_left(self._starts, extent[1] + _REACH)]

    def distance(self, one: Extent, other: Extent) -> int:
        at = self._positions
        return max(max(at[other[0]] - at[one[1] - 1], at[one[0]] - at[other[1] - 1]), 0)

    def fall_back(self, extent: Extent, stance: Stance) -> None:
        """Find evidence for a target that has no attitude to itself."""
        agreeing = self._nearest_mark(extent, _CLOSE, stance.score)
        if agreeing:
            stance.marks = agreeing
            return
        opposite = self._nearest_mark(extent, _CLAUSE_GAP, -stance.score)
        word = self._likeliest_cue(extent)
        if word >= 0 and self._beliefs[word] > (_LIKELY_CUE if opposite else _POSSIBLE_CUE):
            stance.cues = (self._cue(word, extent),)
        else:
            stance.marks = opposite

    def _nearest_mark(self, extent: Extent, reach: int, sign: float) -> tuple[int, ...]:
        found: tuple[int, ...] = ()
        for index in self.marks_around(extent):
            mark = self._post.marks[index]
            distance = self.distance(extent, (mark.start, mark.end))
            if mark.score * sign > 0 and distance <= reach:
                found, reach = (index,), distance - 1
        return found

    def _likeliest_cue(self, extent: Extent) -> int:
        """The word that the network believes in most, for its distance; -1 if there is none."""
        start, end = extent
        at = self._positions
        best, best_merit = -1, 0
        for word in range(max(start - _CLOSE, 0), min(end + _CLOSE, len(at))):
            merit = self._beliefs[word] - _COST_OF_A_STEP * abs(at[word] - at[start])
            if (best < 0 or merit > best_merit) and self._may_be_cue(word, extent):
                best, best_merit = word, merit
        return best

    def _may_be_cue(self, word: int, target: Extent) -> bool:
        return (
            0 <= word < len(self._positions)
            and 0 < self.distance(target, (word, word + 1)) <= _CLOSE
            and self._post.tags.coarse[word] not in _NO_CUE
            and word not in self._attitudes
        )

    def _cue(self, word: int, target: Extent) -> Extent:
        """A word with those beside it that the network believes in nearly as much."""
        beliefs = self._beliefs
        start, end = word, word + 1
        while end - start < _MAX_CUE_WORDS:
            if self._may_be_cue(end, target) and 2 * beliefs[end] > beliefs[word]:
                end += 1
            elif self._may_be_cue(start - 1, target) and 2 * beliefs[start - 1] > beliefs[word]:
                start -= 1
            else:
                break
        return start, end

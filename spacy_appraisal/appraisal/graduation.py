"""Graduation: the words, capitals and punctuation that scale an attitude."""

from typing import Final

from spacy_appraisal.appraisal.wording import GRAMMAR, REACH, Hit, TaggedWording
from spacy_appraisal.text.words import CAPITALS, ELONGATED, PUNCT, SLANG, WORD

_MOST_STACKED: Final = 3
_POSTPOSED_REACH: Final = 6
_DENIED_INTENSITY: Final = 0.75
_EXCESS: Final = 2.0
_EMPHASIS: Final = 1.2
_REPEATED: Final = 0.5
_STRESSED: Final = CAPITALS | ELONGATED


def graduate(wording: TaggedWording, hits: list[Hit]) -> None:
    """Scale each attitude by its graduation and by how it is written."""
    styles = wording.styles
    previous = None
    loose: dict[Hit, tuple[int, Hit]] = {}
    for position, hit in enumerate(hits):
        if hit.is_attitude:
            if position and hit.start - hits[position - 1].end <= 2:
                for grader in preceding_graders(wording, hits, position):
                    loose.pop(grader, None)
                    _apply(wording, hit, grader, hits[position + 1 : position + 4])
            if (styles[hit.start] | styles[hit.end - 1]) & _STRESSED:
                hit.scale(_emphasis(wording, hit))
            if previous and previous.end == hit.start and previous.entry is hit.entry:
                hit.score = previous.score * _REPEATED
            previous = hit
        elif previous and hit.label == "GRADUATION":
            loose[hit] = position, previous
    for grader, (position, attitude) in loose.items():
        if wording.kinds[grader.start] == PUNCT:
            _exclaim(wording, grader, hits[max(0, position - REACH) : position])
        elif _follows(wording, attitude, grader):
            _apply(wording, attitude, grader, [])


def preceding_graders(wording: TaggedWording, hits: list[Hit], position: int) -> list[Hit]:
    """The graduation before an attitude, nearest first: "really not so very good"."""
    attitude = hits[position]
    start = attitude.start
    graders = []
    for earlier in range(position - 1, max(-1, position - _MOST_STACKED - 2), -1):
        hit = hits[earlier]
        if hit.is_attitude or hit.clause is not attitude.clause or start - hit.end > 2:
            break
        if not GRAMMAR.graduation_filler.issuperset(wording.lemmas[hit.end : start]):
            break
        if hit.label == "GRADUATION":
            if hit.entry.when == "postposed" or wording.kinds[hit.start] == PUNCT:
                break
            graders.append(hit)
        start = hit.start
    return graders


def _follows(wording: TaggedWording, attitude: Hit, grader: Hit) -> bool:
    """ "fun as hell", "love it so much" and "failed completely" scale what came before."""
    if grader.start - attitude.end > _POSTPOSED_REACH or len(attitude.modifiers) > _MOST_STACKED:
        return False
    if grader.clause is not attitude.clause:
        return False
    is_last = grader.end == grader.clause.end or wording.kinds[grader.end] != WORD
    return grader.entry.when == "postposed" or is_last


def _apply(wording: TaggedWording, attitude: Hit, grader: Hit, later: list[Hit]) -> None:
    value = grader.entry.value
    # A negative value is a denial, and a value of 1 measures something else: "every good day".
    if value < 0 or value == 1:
        return
    factor = value * _emphasis(wording, grader)
    if 0 <= attitude.negator < grader.start < attitude.start and factor > 1:
        # "not very good" is milder than "not good".
        factor = _DENIED_INTENSITY
    if grader.entry.type == "excess":
        _exceed(wording, attitude, grader, later)
    attitude.scale(factor, grader)


def _exceed(wording: TaggedWording, attitude: Hit, too: Hit, later: list[Hit]) -> None:
    """ "too sweet" and "too small" blame; "too cute" and "too honest to cheat" do not."""
    if attitude.negator >= 0:
        if not attitude.score:
            attitude.score = _EXCESS / 2
    elif attitude.score >= 0 and wording.lemmas[attitude.start] not in GRAMMAR.welcome_in_excess:
        prevents_harm = any(too in hit.modifiers and hit.entry.value < 0 for hit in later)
        if not (prevents_harm or wording.forms[too.start - 1] == "only"):
            attitude.score = -_EXCESS
    elif any(too in hit.modifiers and hit.entry.value > 0 for hit in later):
        # "too pretty to be useful" complains after all.
        attitude.score = 0.0


def _emphasis(wording: TaggedWording, hit: Hit) -> float:
    """ "AWFUL" and "sooo" are stronger than "awful" and "so"; "LOL" is only an abbreviation."""
    style = wording.styles[hit.start] | wording.styles[hit.end - 1]
    is_shouted = style & CAPITALS and not style & SLANG and hit.entry.pos != "INTJ"
    factor = _EMPHASIS if is_shouted and wording.kinds[hit.start] == WORD else 1.0
    return factor * _EMPHASIS if style & ELONGATED else factor


def _exclaim(wording: TaggedWording, mark: Hit, earlier: list[Hit]) -> None:
    """An exclamation mark scales the attitudes of its sentence, and a run of them does more."""
    for hit in reversed(earlier):
        if hit.clause.sentence != mark.clause.sentence or hit.entry is mark.entry:
            return
        if hit.is_attitude:
            hit.scale(mark.entry.value * _emphasis(wording, mark), mark)

"""Graduation: the words, capitals and punctuation that scale an attitude."""

from collections.abc import Iterator, Sequence

from spacy_appraisal.appraisal.post import REACH, Hit, Post
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.words import CAPITALS, ELONGATED, PUNCT, SLANG, WORD

_FILLERS = word_list("grammar.graduation_filler")
_WELCOME_IN_EXCESS = word_list("grammar.welcome_in_excess")

_MOST_STACKED = 3
_POSTPOSED_REACH = 6
_DENIED_INTENSITY = 0.75
_EXCESS = 2.0
_EMPHASIS = 1.2
_REPEATED = 0.5


def graduate(post: Post, hits: Sequence[Hit]) -> None:
    """Scale each attitude by its graduation and by how it is written."""
    previous = None
    used: set[Hit] = set()
    for position, hit in enumerate(hits):
        if hit.is_attitude:
            if position:
                for grader in preceding_graders(post, hits, position):
                    used.add(grader)
                    _apply(post, hit, grader)
            if post.styles[hit.start] or post.styles[hit.end - 1]:
                hit.scale(_emphasis(post, hit))
            if previous and previous.end == hit.start and previous.entry is hit.entry:
                hit.score = previous.score * _REPEATED
            previous = hit
    previous = None
    for position, hit in enumerate(hits):
        if hit.is_attitude:
            previous = hit
        elif previous and hit.label == "GRADUATION" and hit not in used:
            if post.kinds[hit.start] == PUNCT:
                _exclaim(post, hit, hits[max(0, position - REACH) : position])
            elif _follows(post, previous, hit):
                _apply(post, previous, hit)


def preceding_graders(post: Post, hits: Sequence[Hit], position: int) -> Iterator[Hit]:
    """The graduation before an attitude, nearest first: "really not so very good"."""
    attitude = hits[position]
    start = attitude.start
    for earlier in range(position - 1, max(-1, position - _MOST_STACKED - 2), -1):
        hit = hits[earlier]
        if hit.is_attitude or hit.clause is not attitude.clause or start - hit.end > 2:
            return
        if not _FILLERS.issuperset(post.lemmas[hit.end : start]):
            return
        if hit.label == "GRADUATION":
            if hit.entry.when == "postposed" or post.kinds[hit.start] == PUNCT:
                return
            yield hit
        start = hit.start


def _follows(post: Post, attitude: Hit, grader: Hit) -> bool:
    """ "fun as hell", "love it so much" and "failed completely" scale what came before."""
    if grader.start - attitude.end > _POSTPOSED_REACH or len(attitude.modifiers) > _MOST_STACKED:
        return False
    if grader.clause is not attitude.clause:
        return False
    is_last = grader.end == grader.clause.end or post.kinds[grader.end] != WORD
    return grader.entry.when == "postposed" or (is_last and grader.entry.value > 0)


def _apply(post: Post, attitude: Hit, grader: Hit) -> None:
    factor = grader.entry.value * _emphasis(post, grader)
    if 0 <= attitude.negator < grader.start < attitude.start and factor > 1:
        # "not very good" is milder than "not good".
        factor = _DENIED_INTENSITY
    if grader.entry.type == "excess":
        _exceed(post, attitude, grader)
    attitude.scale(factor, grader)


def _exceed(post: Post, attitude: Hit, too: Hit) -> None:
    """ "too sweet" and "too small" blame; "too cute" and "not too bad" do not."""
    if attitude.negator >= 0:
        if not attitude.score:
            attitude.score = _EXCESS / 2
    elif attitude.score >= 0 and post.lemmas[attitude.start] not in _WELCOME_IN_EXCESS:
        attitude.score = -_EXCESS


def _emphasis(post: Post, hit: Hit) -> float:
    """ "AWFUL" and "sooo" are stronger than "awful" and "so"; "LOL" is only an abbreviation."""
    style = post.styles[hit.start] | post.styles[hit.end - 1]
    is_shouted = style & CAPITALS and not style & SLANG and hit.entry.pos != "INTJ"
    factor = _EMPHASIS if is_shouted and post.kinds[hit.start] == WORD else 1.0
    return factor * _EMPHASIS if style & ELONGATED else factor


def _exclaim(post: Post, mark: Hit, earlier: Sequence[Hit]) -> None:
    """An exclamation mark scales the attitudes of its sentence, and a run of them does more."""
    for hit in reversed(earlier):
        if hit.clause.sentence != mark.clause.sentence or hit.entry is mark.entry:
            return
        if hit.is_attitude:
            hit.scale(mark.entry.value * _emphasis(post, mark), mark)

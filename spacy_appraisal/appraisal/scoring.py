"""From a post's words to its analysis, with either way of scoring."""

from collections.abc import Callable, Sequence

from spacy_appraisal.appraisal.analysis import MarkRow, Record
from spacy_appraisal.appraisal.clauses import find_clauses
from spacy_appraisal.appraisal.engagement import engage
from spacy_appraisal.appraisal.graduation import graduate, preceding_graders
from spacy_appraisal.appraisal.groups import regroup
from spacy_appraisal.appraisal.lexicon import Lexicon
from spacy_appraisal.appraisal.matching import find_hits
from spacy_appraisal.appraisal.modality import suspend
from spacy_appraisal.appraisal.negation import negate
from spacy_appraisal.appraisal.post import REACH, Hit, Post
from spacy_appraisal.appraisal.sources import attribute
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.words import PUNCT

_LAUGHTER = word_list("grammar.laughter")
_DIGITS = 3
_KORENEK_NEGATION_REACH = 2


def analyse(posts: Sequence[Post], lexicon: Lexicon, scoring: str) -> list[Record]:
    """Each post's record. `scoring` is a key of `SCORINGS`.

    Each step runs over all the posts before the next, so its data stays in the processor's cache.
    """
    for post in posts:
        post.clauses = find_clauses(post)
    found = [find_hits(post, lexicon) for post in posts]
    scored = list(map(SCORINGS[scoring], posts, found))
    return [
        (_marks(post, hits) if hits else [], list(map(tuple, post.clauses)), _rounded(score))
        for post, (hits, score) in zip(posts, scored, strict=True)
    ]


def _score_in_context(post: Post, hits: list[Hit]) -> tuple[list[Hit], float]:
    """All the rules. A quoted retweet counts only where the comment on it shows no attitude."""
    hits = regroup(post, hits)
    attitudes = [position for position, hit in enumerate(hits) if hit.is_attitude]
    if not attitudes:
        return hits, 0.0
    negate(post, hits)
    graduate(post, hits)
    for position in attitudes:
        suspend(post, hits, position)
    engage(post, hits)
    _mute_mockery(hits)
    attribute(post, hits)
    writers = [hit for hit in hits if hit.source is None]
    own = sum([hit.score for hit in writers if not hit.clause.quoted])
    return hits, own or sum([hit.score for hit in writers])


def _mute_mockery(hits: list[Hit]) -> None:
    """Laughter does not outweigh the blame that it goes with: "my phone broke lol"."""
    laughs = [hit for hit in hits if hit.entry.term in _LAUGHTER]
    if laughs and sum(hit.score for hit in hits) < sum(hit.score for hit in laughs):
        for hit in laughs:
            hit.scale(0.0)


def _score_as_korenek(post: Post, hits: list[Hit]) -> tuple[list[Hit], float]:
    """Korenek and Šimko: value times graduation, plus engagement, times -1 under negation.

    An engagement is added once, to the next attitude of its clause. A denial flips an attitude
    only from within its expression ("not very good"), and is otherwise added like the rest.
    """
    engagements: list[Hit] = []
    for position, hit in enumerate(hits):
        if hit.label == "ENGAGEMENT":
            engagements.append(hit)
        elif hit.is_attitude:
            start = hit.start
            for grader in preceding_graders(post, hits, position):
                hit.scale(grader.entry.value, grader)
                start = grader.start
            for cue in engagements[-REACH:]:
                if cue.clause is not hit.clause or not cue.entry.value:
                    continue
                hit.modifiers.append(cue)
                if cue.entry.category == "deny" and start - cue.end <= _KORENEK_NEGATION_REACH:
                    hit.negator = cue.start
                else:
                    hit.score += cue.entry.value
            if hit.negator >= 0:
                hit.scale(-1)
            engagements.clear()
    return hits, sum(hit.score for hit in hits)


SCORINGS: dict[str, Callable[[Post, list[Hit]], tuple[list[Hit], float]]] = {
    "context": _score_in_context,
    "korenek": _score_as_korenek,
}


def _rounded(score: float) -> float:
    """`round` is slow, and most scores are whole. Adding 0.0 turns -0.0 into 0.0."""
    return (round(score, _DIGITS) if score % 1 else score) + 0.0


def _marks(post: Post, hits: list[Hit]) -> list[MarkRow]:
    """The hits as marks. Punctuation is one only where it changed a score."""
    causes = {cause for hit in hits for cause in hit.modifiers}
    kept = [h for h in hits if post.kinds[h.end - 1] != PUNCT or h.is_attitude or h in causes]
    indices = {hit: index for index, hit in enumerate(kept)} if causes else {}
    return [
        (
            hit.start,
            hit.end,
            hit.label,
            hit.entry.category,
            hit.entry.type,
            hit.entry.value,
            _rounded(hit.score) if hit.score else 0.0,
            hit.negator >= 0,
            tuple(sorted(map(indices.__getitem__, hit.modifiers))) if hit.modifiers else (),
            hit.entry.evaluates,
            hit.source,
            hit.entry.invoked,
        )
        for hit in kept
    ]

"""From a text's words to its analysis, with either way of scoring."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from spacy_appraisal.appraisal.clauses import find_clauses
from spacy_appraisal.appraisal.engagement import engage, mark_conceding
from spacy_appraisal.appraisal.graduation import graduate, preceding_graders
from spacy_appraisal.appraisal.groups import regroup
from spacy_appraisal.appraisal.lexicon import Lexicon
from spacy_appraisal.appraisal.matching import find_hits
from spacy_appraisal.appraisal.modality import suspend
from spacy_appraisal.appraisal.negation import negate, negate_as_korenek
from spacy_appraisal.appraisal.sources import find_sources
from spacy_appraisal.appraisal.wording import GRAMMAR, REACH, Hit, Wording
from spacy_appraisal.text.words import PUNCT

_DIGITS = 3

Rows = list[tuple[Any, ...]]


def analyse(
    wordings: Sequence[Wording], lexicon: Lexicon, scoring: str
) -> list[tuple[Rows, Rows, float]]:
    """Each text's `Analysis` as plain tuples. `scoring` is a key of `SCORINGS`.

    Each step runs over all the texts before the next, so its data stays in the processor's cache.
    """
    for wording in wordings:
        wording.clauses = find_clauses(wording)
    found = [find_hits(wording, lexicon) for wording in wordings]
    score = SCORINGS[scoring]
    scored = [score(w, hits) if hits else hits for w, hits in zip(wordings, found, strict=True)]
    return list(map(_analysis, wordings, scored))


def _score_in_context(wording: Wording, hits: list[Hit]) -> list[Hit]:
    """All the rules."""
    if len(hits) > 1 or not hits[0].is_attitude:
        hits = regroup(wording, hits)
    attitudes = [hit for hit in hits if hit.is_attitude]
    labels = {hit.label for hit in hits}
    is_engaged = "ENGAGEMENT" in labels and len(hits) > 1
    if is_engaged:
        mark_conceding(wording, hits)
    if not attitudes:
        return hits
    if len(attitudes) < len(hits):
        negate(wording, hits)
    graduate(wording, hits)
    for position, hit in enumerate(hits):
        if hit.is_attitude:
            suspend(wording, hits, position)
    find_sources(wording, hits, attitudes)
    if is_engaged:
        engage(wording, hits)
    if len(attitudes) > 1 and "AFFECT" in labels:
        _mute_mockery(attitudes)
    return hits


def _mute_mockery(attitudes: list[Hit]) -> None:
    """Laughter does not outweigh the blame that it goes with: "my phone broke lol"."""
    laughs = [hit for hit in attitudes if hit.entry.term in GRAMMAR.laughter]
    if laughs and sum(hit.score for hit in attitudes) < sum(hit.score for hit in laughs):
        for hit in laughs:
            hit.scale(0.0)


def _score_as_korenek(wording: Wording, hits: list[Hit]) -> list[Hit]:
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
            for grader in preceding_graders(wording, hits, position):
                hit.scale(grader.entry.value, grader)
                start = grader.start
            for cue in engagements[-REACH:]:
                if cue.clause is hit.clause and cue.entry.value:
                    hit.scale(1.0, cue)
                    if not negate_as_korenek(hit, cue, start):
                        hit.score += cue.entry.value
            if hit.negator >= 0:
                hit.scale(-1)
            engagements.clear()
    return hits


SCORINGS: dict[str, Callable[[Wording, list[Hit]], list[Hit]]] = {
    "context": _score_in_context,
    "korenek": _score_as_korenek,
}


def _rounded(score: float) -> float:
    """`round` is slow, and most scores are whole. Adding 0.0 turns -0.0 into 0.0."""
    return (round(score, _DIGITS) if score % 1 else score) + 0.0


def _analysis(wording: Wording, hits: list[Hit]) -> tuple[Rows, Rows, float]:
    """The marks, the clauses and the writer's score. Punctuation is a mark only if it scales."""
    if not hits:
        return [], list(map(tuple, wording.clauses)), 0.0
    kinds = wording.kinds
    causes = {cause for hit in hits for cause in hit.modifiers}
    kept = [h for h in hits if h.is_attitude or kinds[h.end - 1] != PUNCT or h in causes]
    indices = dict(zip(kept, count())) if causes else {}
    marks: Rows = []
    total = 0.0
    for hit in kept:
        _, _, category, finer, value, _, _, evaluates, invoked = hit.entry
        if hit.source is None:
            total += hit.score
        marks.append(
            (
                hit.start,
                hit.end,
                hit.label,
                category,
                finer,
                value,
                _rounded(hit.score) if hit.score else 0.0,
                hit.negator >= 0,
                tuple(sorted(map(indices.__getitem__, hit.modifiers))) if hit.modifiers else (),
                evaluates,
                hit.source,
                invoked,
            )
        )
    return marks, list(map(tuple, wording.clauses)), _rounded(total)

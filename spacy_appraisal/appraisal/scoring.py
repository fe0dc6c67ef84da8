"""From a text's words to its analysis, with either way of scoring."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from spacy_appraisal.appraisal.clauses import find_clauses
from spacy_appraisal.appraisal.engagement import engage, mark_conceding
from spacy_appraisal.appraisal.graduation import graduate, preceding_graders
from spacy_appraisal.appraisal.groups import regroup
from spacy_appraisal.appraisal.lexicon import Lexicon
from spacy_appraisal.appraisal.matching import find_hits
from spacy_appraisal.appraisal.modality import suspend
from spacy_appraisal.appraisal.negation import negate, negate_as_korenek
from spacy_appraisal.appraisal.sources import find_sources
from spacy_appraisal.appraisal.wording import GRAMMAR, REACH, Hit, TaggedWording
from spacy_appraisal.text.words import PUNCT

_Rows = tuple[tuple[object, ...], ...]
_Record = tuple[_Rows, _Rows, float]


def analyse(wordings: Sequence[TaggedWording], lexicon: Lexicon, scoring: str) -> list[_Record]:
    """Each text's `Analysis` as plain tuples. `scoring` is a key of `SCORINGS`.

    Each step runs over all the texts before the next, so its data stays in the processor's cache.
    """
    for wording in wordings:
        wording.clauses = find_clauses(wording)
    found = [find_hits(wording, lexicon) for wording in wordings]
    score = SCORINGS[scoring]
    scored = [score(w, hits) if hits else hits for w, hits in zip(wordings, found, strict=True)]
    return list(map(_analysis, wordings, scored))


def _score_in_context(wording: TaggedWording, hits: list[Hit]) -> list[Hit]:
    """All the rules, each only where the text has a hit that it works on."""
    attitudes = []
    is_engaged = is_countered = may_deny = may_measure = False
    for hit in hits:
        if hit.is_attitude:
            attitudes.append(hit)
            may_deny = may_deny or hit.clause.mood == "rhetorical"
            continue
        _, _, category, finer, value, _, _, _, _ = hit.entry
        if hit.label == "GRADUATION":
            may_measure = may_measure or finer == "excess"
            may_deny = may_deny or may_measure or value < 0 or wording.forms[hit.start] == "too"
        elif category == "deny":
            is_engaged = may_deny = True
            may_measure = may_measure or "enough" in wording.forms[hit.end : hit.end + 3]
        else:
            is_engaged = True
            is_countered = is_countered or finer == "contrast"
    if is_countered:
        mark_conceding(wording, hits)
    if may_measure or len(attitudes) > 1:
        hits = regroup(wording, hits)
        attitudes = [hit for hit in hits if hit.is_attitude]
    if not attitudes:
        return hits
    if may_deny:
        negate(wording, hits)
    graduate(wording, hits)
    suspend(wording, hits)
    find_sources(wording, hits, attitudes)
    if is_engaged:
        engage(wording, hits)
    if len(attitudes) > 1 and not GRAMMAR.laughter.isdisjoint(wording.forms):
        _mute_mockery(attitudes)
    return hits


def _mute_mockery(attitudes: list[Hit]) -> None:
    """Laughter does not outweigh the blame that it goes with: "my phone broke lol"."""
    laughs = [hit for hit in attitudes if hit.entry.term in GRAMMAR.laughter]
    if laughs and _total(attitudes) < _total(laughs):
        for hit in laughs:
            hit.scale(0.0)


def _total(hits: list[Hit]) -> float:
    return sum([hit.score for hit in hits], 0.0)


def _score_as_korenek(wording: TaggedWording, hits: list[Hit]) -> list[Hit]:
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


SCORINGS: Final[dict[str, Callable[[TaggedWording, list[Hit]], list[Hit]]]] = {
    "context": _score_in_context,
    "korenek": _score_as_korenek,
}


def _rounded(score: float) -> float:
    """To three places. `round` is ten times as fast when it gives a whole number."""
    return round(score * 1000) / 1000


def _analysis(wording: TaggedWording, hits: list[Hit]) -> _Record:
    """The marks, the clauses and the writer's score. Punctuation is a mark only if it scales."""
    clauses: _Rows = tuple([tuple(clause) for clause in wording.clauses])
    marks: list[Any] = []
    if not hits:
        return (), clauses, 0.0
    for hit in hits:
        for cause in hit.modifiers:
            cause.position = 0
    shown: list[Hit] = []
    for hit in hits:
        if hit.is_attitude or hit.position == 0 or wording.kinds[hit.end - 1] != PUNCT:
            hit.position = len(shown)
            shown.append(hit)
    total = 0.0
    for hit in shown:
        _, _, category, finer, value, _, _, evaluates, invoked = hit.entry
        score, source, modifiers = hit.score, hit.source, hit.modifiers
        if source is None:
            total += score
        marks.append(
            (
                hit.start,
                hit.end,
                hit.label,
                category,
                finer,
                value,
                _rounded(score) if score else 0.0,
                hit.negator >= 0,
                tuple(sorted([cause.position for cause in modifiers])) if modifiers else (),
                evaluates,
                source,
                invoked,
            )
        )
    return tuple(marks), clauses, _rounded(total) if total else 0.0

"""Engagement: how hedges, other voices, contrast and irony weigh on an attitude."""

from typing import Final

from spacy_appraisal.appraisal.groups import is_outburst, is_presupposed
from spacy_appraisal.appraisal.negation import take_back
from spacy_appraisal.appraisal.wording import GRAMMAR, REACH, Hit, TaggedWording

# One point of an engagement's value commits the writer this much more, or less.
_COMMITMENT: Final = 0.15
_CONCEDED: Final = 0.5
_COUNTERING: Final = 1.2


def mark_conceding(wording: TaggedWording, hits: list[Hit]) -> None:
    """In "Certainly he tried, but", the writer agrees only in order to counter."""
    for position, cue in enumerate(hits):
        if cue.entry.type == "contrast" and position:
            for hit in _before_contrast(wording, cue, hits[max(0, position - REACH) : position]):
                agrees = not GRAMMAR.conceding.isdisjoint(wording.forms[hit.start : hit.end])
                if agrees and hit.entry.category == "proclaim":
                    hit.entry = hit.entry._replace(type="concede")


def engage(wording: TaggedWording, hits: list[Hit]) -> None:
    """Apply each engagement to the attitudes that it governs."""
    for position, hit in enumerate(hits):
        if hit.label != "ENGAGEMENT":
            continue
        entry = hit.entry
        if entry.when == "tag":
            take_back(hit, hits[max(0, position - REACH) : position])
        elif entry.type == "contrast":
            before = hits[max(0, position - REACH) : position]
            _contrast(wording, hit, before, hits[position + 1 : position + REACH])
        elif entry.type == "concession":
            _concede(wording, hit, hits[position + 1 : position + REACH])
        elif entry.value and entry.category != "deny" and entry.type != "concede":
            before = hits[max(0, position - REACH) : position]
            _commit(wording, hit, before, hits[position + 1 : position + REACH])


def _commit(wording: TaggedWording, cue: Hit, before: list[Hit], after: list[Hit]) -> None:
    """ "definitely bad" is stronger than "possibly bad", or than "bad, I guess"."""
    governed = [hit for hit in after if hit.is_attitude and hit.clause is cue.clause]
    if not governed and cue.clause.end - cue.clause.start <= cue.end - cue.start + 2:
        sentence = cue.clause.sentence
        governed = [h for h in (*before, *after) if h.is_attitude and h.clause.sentence == sentence]
    for hit in governed:
        if cue.entry.category == "attribute" and hit.source is None:
            continue
        if not is_outburst(wording, hit) and not is_presupposed(wording, hit):
            hit.scale(1 + _COMMITMENT * cue.entry.value, cue)


def _before_contrast(wording: TaggedWording, cue: Hit, before: list[Hit]) -> list[Hit]:
    """The hits that a "but" counters: in its sentence or, if it opens one, in the one before."""
    sentence = cue.clause.sentence
    first_sentence = sentence - (cue.start == wording.bounds[sentence])
    countered = []
    for hit in reversed(before):
        if hit.clause.sentence < first_sentence or hit.entry.type == "contrast":
            break
        if wording.lemmas[hit.start] == "not" and hit.entry.category == "counter":
            # "not only good but cheap" adds.
            return []
        if hit.clause.quoted == cue.clause.quoted:
            countered.append(hit)
    return countered


def _contrast(wording: TaggedWording, cue: Hit, before: list[Hit], after: list[Hit]) -> None:
    """In "nice lobby but a horrible stay", the verdict is what follows "but"."""
    conceded = [hit for hit in _before_contrast(wording, cue, before) if hit.is_attitude]
    for hit in conceded:
        hit.scale(_CONCEDED, cue)
    for hit in after if conceded else []:
        if hit.clause.sentence != cue.clause.sentence or hit.entry.type == "contrast":
            return
        if hit.is_attitude:
            hit.scale(_COUNTERING, cue)


def _concede(wording: TaggedWording, cue: Hit, after: list[Hit]) -> None:
    """In "although the queue was annoying, we had fun", the queue counts for less."""
    for hit in after:
        if hit.clause is not cue.clause:
            return
        # A comma may be missing before the main clause: "despite the rain we had fun".
        if not GRAMMAR.speaker.isdisjoint(wording.forms[cue.end + 1 : hit.start]):
            return
        if hit.is_attitude and not is_outburst(wording, hit):
            hit.scale(_CONCEDED, cue)

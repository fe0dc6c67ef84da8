"""Attitudes that are not asserted: asked about, supposed, wished for or missed."""

from typing import Final

from spacy_appraisal.appraisal.comparison import is_comparative, is_pointed_degree
from spacy_appraisal.appraisal.groups import is_outburst, is_presupposed
from spacy_appraisal.appraisal.mood import is_unfulfilled_wish
from spacy_appraisal.appraisal.negation import follows_denial, is_denied
from spacy_appraisal.appraisal.questions import is_request
from spacy_appraisal.appraisal.wording import GRAMMAR, REACH, Hit, TaggedWording
from spacy_appraisal.core.word_lists import lists_in

_MODALITY: Final = lists_in("modality")
_CUES: Final = (
    _MODALITY.hoping
    | _MODALITY.looking
    | _MODALITY.expecting
    | _MODALITY.thinking
    | _MODALITY.modal
    | _MODALITY.past_habit
    | {"than"}
)

# What should have been good was not, though that is less than calling it bad.
_CONTRARY_TO_FACT: Final = -0.5
_UNASSERTED: Final = 0.0
_IMAGINED: Final = 0.5


def suspend(wording: TaggedWording, hits: list[Hit]) -> None:
    """Cancel or turn round each attitude that its clause does not assert."""
    for position, hit in enumerate(hits):
        if hit.is_attitude:
            clause = hit.clause
            floor = clause.start if clause.start > hit.start - REACH else hit.start - REACH
            if clause.mood != "statement" or not _CUES.isdisjoint(
                wording.lemmas[floor : hit.start]
            ):
                _suspend(wording, hit, floor, hits[max(0, position - REACH) : position + REACH])


def _suspend(wording: TaggedWording, hit: Hit, floor: int, nearby: list[Hit]) -> None:
    clause = hit.clause
    # An idiom such as "what is wrong with" is a question in form alone.
    if is_outburst(wording, hit) or is_presupposed(wording, hit):
        return
    if wording.fine[hit.start].startswith("W"):
        return
    if clause.mood in ("question", "condition"):
        if not _is_accusation(wording, hit):
            hit.scale(_UNASSERTED, _asking_cue(wording, hit, nearby))
    elif clause.mood == "wish":
        _wish(wording, hit, nearby)
    elif clause.mood != "rhetorical":
        for cue in range(floor, hit.start):
            factor = _factor(wording, cue, hit, nearby) if wording.lemmas[cue] in _CUES else None
            if factor is not None:
                cause = _hit_at(cue, nearby)
                hit.scale(factor, cause)
                if cause and factor < 0:
                    # A hope that was dashed is no longer felt.
                    cause.scale(_UNASSERTED)
                return


def _hit_at(index: int, hits: list[Hit]) -> Hit | None:
    return next((hit for hit in hits if hit.start <= index < hit.end), None)


def _asking_cue(wording: TaggedWording, hit: Hit, nearby: list[Hit]) -> Hit | None:
    """The "if" or the question mark. That of a request opens no view, and stays unmarked."""
    clause = hit.clause
    first = wording.opening(clause.start, clause.end)
    if wording.fine[first] == "MD" and is_request(wording, first):
        return None
    cues = (cue for cue in nearby if cue.clause is clause and cue.entry.term in _MODALITY.opening)
    return next(cues, None)


def _is_accusation(wording: TaggedWording, hit: Hit) -> bool:
    """Blame that a question takes for granted: "Who ruined it?", "Are you stupid?"."""
    if hit.score >= 0 or hit.negator >= 0:
        return False
    is_judgement = hit.label == "JUDGEMENT"
    if is_judgement and wording.fine[hit.start] == "NNS":
        return True
    if hit.clause.mood != "question":
        return False
    opening = slice(hit.clause.start, min(hit.start, hit.clause.start + 4))
    if wording.pos[hit.start] == "VERB":
        return any(tag.startswith("W") for tag in wording.fine[opening])
    return is_judgement and wording.forms[wording.before_adverbs(hit.start)] == "you"


def _wish(wording: TaggedWording, hit: Hit, nearby: list[Hit]) -> None:
    """What is wished for is not so: "she wishes the seats were comfortable"."""
    if hit.entry.term in GRAMMAR.wishing:
        hit.scale(_UNASSERTED)
        return
    clause = hit.clause
    cues = (
        index
        for index in range(clause.start, min(clause.end, clause.start + REACH))
        if wording.forms[index] == "if" or is_unfulfilled_wish(wording, index, clause.end)
    )
    cue = next(cues, clause.start)
    if cue < hit.start and hit.score > 0 and not is_pointed_degree(wording, hit):
        hit.scale(_CONTRARY_TO_FACT, _hit_at(cue, nearby))


def _factor(wording: TaggedWording, cue: int, hit: Hit, nearby: list[Hit]) -> float | None:
    """What an earlier word does to an attitude; None if it does nothing."""
    lemma = wording.lemmas[cue]
    if lemma == "than":
        # "more annoying than useful" only measures by the second word.
        is_standard = cue + 1 == hit.start and wording.pos[cue - 1] == "ADJ" and not hit.modifiers
        return _UNASSERTED if is_standard else None
    if lemma in _MODALITY.modal:
        return _modal_factor(wording, cue, hit, follows_denial(hit, cue, nearby))
    if is_denied(hit):
        return None
    if _was_not_so(wording, cue, hit):
        return _CONTRARY_TO_FACT if hit.score > 0 else _UNASSERTED
    is_own_need = wording.forms[cue - 1] in GRAMMAR.speaker
    if lemma in _MODALITY.needing and is_comparative(wording, hit) and not is_own_need:
        return _CONTRARY_TO_FACT
    return _UNASSERTED if _is_sought(wording, cue, hit) else None


def _modal_factor(wording: TaggedWording, modal: int, hit: Hit, is_negative: bool) -> float | None:
    """ "could be better", "should have been clean", "would be great if it worked"."""
    between = wording.lemmas[modal + 1 : hit.start]
    lemma = wording.lemmas[modal]
    is_perfect = "have" in between[:3] and not {"VBN", "VBD"}.isdisjoint(
        wording.fine[modal + 2 : min(hit.end, modal + 6)]
    )
    if len(between) > 6 or wording.has_finite_verb(modal + 2 + 2 * is_perfect, hit.start):
        return None
    if not GRAMMAR.question_word.isdisjoint(between):
        return None
    if is_negative:
        is_reproach = lemma in _MODALITY.obliging and is_perfect and hit.score > 0
        return _CONTRARY_TO_FACT if is_reproach else None
    if is_comparative(wording, hit) and (lemma in _MODALITY.leaves_room or is_perfect):
        return _CONTRARY_TO_FACT
    if is_perfect:
        return _CONTRARY_TO_FACT if hit.score > 0 else None
    if lemma in _MODALITY.imagining and "be" in between:
        return _UNASSERTED if hit.clause.mood == "consequence" else _IMAGINED
    return None


def _was_not_so(wording: TaggedWording, cue: int, hit: Hit) -> bool:
    """ "used to be good", "was supposed to be fun", "I expected better"."""
    forms = wording.forms
    lemma, form = wording.lemmas[cue], forms[cue]
    if lemma in _MODALITY.thinking:
        return (
            wording.fine[cue] in ("VBD", "VBN")
            and not _MODALITY.modal.isdisjoint(wording.lemmas[cue + 2 : hit.start])
            and wording.pos[hit.start] == "ADJ"
            and GRAMMAR.negative_word.isdisjoint(forms[max(0, cue - 3) : cue])
        )
    if hit.start - cue > 6:
        return False
    if lemma in _MODALITY.expecting:
        is_past = form.endswith("ed") or forms[cue - 1] in _MODALITY.past_be
        is_passive = form.endswith("ed") and wording.lemmas[cue - 1] == "be"
        is_excepted = not _MODALITY.before_met_expectation.isdisjoint(
            wording.lemmas[max(0, cue - 3) : cue]
        )
        return is_past and not (is_excepted or is_passive)
    if lemma not in _MODALITY.past_habit or forms[cue + 1] != "to":
        return False
    if form in _MODALITY.own_past:
        is_accustomed = wording.lemmas[cue - 1] in GRAMMAR.copula
        return not is_accustomed and wording.pos[cue + 2] in ("VERB", "AUX")
    return forms[cue - 1] in _MODALITY.past_be


def _is_sought(wording: TaggedWording, cue: int, hit: Hit) -> bool:
    """ "looking for a good plumber" praises none; "hope you have a great day" is a kindness."""
    lemma, following = wording.lemmas[cue], wording.forms[cue + 1]
    if lemma in _MODALITY.looking:
        return following == "for" and hit.start - cue < 6
    if lemma not in _MODALITY.hoping or wording.pos[cue] == "NOUN" or hit.score < 0:
        return False
    if lemma in _MODALITY.well_wishing:
        return following not in _MODALITY.addressee
    is_tried_out = lemma in _MODALITY.trying and following != "to"
    is_speech = not _MODALITY.speech_act.isdisjoint(wording.lemmas[cue : hit.end])
    is_new_clause = wording.has_finite_verb(cue + 1, hit.end)
    return hit.start - cue < 6 and not (is_tried_out or is_speech or is_new_clause)

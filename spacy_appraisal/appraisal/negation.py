"""Negation: the one place that decides which attitudes are turned round, and by how much.

A denial is a negative word ("not", "fails to"), a word of lessening ("few", "less"), an excess
that prevents something ("too tired to enjoy it"), a challenge ("Why would anyone like it?")
or a tag of irony ("/s").
"""

from typing import Final

from spacy_appraisal.appraisal.comparison import is_pointed_degree, is_unsurpassed
from spacy_appraisal.appraisal.questions import challenged_from
from spacy_appraisal.appraisal.scope import in_scope, inverted_auxiliary, is_negative_subject
from spacy_appraisal.appraisal.wording import GRAMMAR, REACH, Hit, TaggedWording
from spacy_appraisal.core.word_lists import lists_in

_NEGATION: Final = lists_in("negation")

# Denial is not the opposite: "not bad" is faint praise, and "not superb" no worse than "not good".
_DENIED_PRAISE: Final = -0.75
_DENIED_BLAME: Final = -0.4
_STRONGEST_DENIED: Final = 3.0
_DOUBLE_NEGATION: Final = 0.8
_EMPHATIC_NEGATION: Final = 1.3
_IRONY: Final = -1.0
_KORENEK_REACH: Final = 2

Denials = dict[Hit, list[Hit]]
"""For each attitude, the denials that turn it round, in text order."""


def negate(wording: TaggedWording, hits: list[Hit]) -> None:
    """Turn round the attitudes that are denied."""
    denials: Denials = {}
    challenged = None
    for position, hit in enumerate(hits):
        if hit.clause.mood == "rhetorical" and hit.clause is not challenged:
            challenged = hit.clause
            _challenge(wording, hits[position : position + REACH], denials)
        if hit.is_attitude:
            continue
        entry = hit.entry
        if entry.category == "deny":
            if entry.when == "initial":
                _dismiss(hit, hits[position + 1 : position + REACH], denials)
            elif entry.when != "tag":
                _deny(wording, hit, hits[position + 1 : position + REACH], denials)
        elif entry.type == "excess" or wording.forms[hit.start] == "too":
            _prevent(wording, hit, hits[position + 1 : position + REACH], denials)
        elif entry.value < 0 and hit.label == "GRADUATION":
            _lessen(wording, hits, position, denials)
    for attitude, causes in denials.items():
        _turn(attitude, causes)


def take_back(tag: Hit, before: list[Hit]) -> None:
    """ "Great service #not" and "great service /s" take their praise back."""
    for hit in before:
        if hit.is_attitude and hit.score > 0:
            hit.negator = tag.start
            hit.scale(_IRONY, tag)


def negate_as_korenek(attitude: Hit, cue: Hit, start: int) -> bool:
    """Korenek and Šimko's rule: a denial counts only just before the expression at `start`."""
    if cue.entry.category != "deny" or start - cue.end > _KORENEK_REACH:
        return False
    attitude.negator = cue.start
    return True


def is_denied(attitude: Hit) -> bool:
    """Whether a denial reached the attitude, whatever it then did to it."""
    return attitude.negator >= 0 or any(
        cause.entry.category == "deny" for cause in attitude.modifiers
    )


def follows_denial(attitude: Hit, start: int, nearby: list[Hit]) -> bool:
    """Whether a denial reached the attitude, or at least stands between `start` and it."""
    for hit in nearby:
        if hit.entry.category == "deny" and start <= hit.start < attitude.start:
            return True
    return is_denied(attitude)


def _deny(wording: TaggedWording, denial: Hit, later: list[Hit], denials: Denials) -> None:
    """A negative word, wherever it stands: "not good", "nobody likes it", "rarely is it good"."""
    if not later or later[0].clause is not denial.clause:
        return
    is_subject = is_negative_subject(wording, denial)
    auxiliary = 0 if is_subject else inverted_auxiliary(wording, denial)
    if auxiliary:
        later = [hit for hit in later if hit.start > auxiliary]
    start = auxiliary + 1 if auxiliary else denial.end
    awaits_verb = is_subject or auxiliary > 0
    for attitude in in_scope(wording, denial, start, awaits_verb, later):
        if wording.forms[attitude.start] in GRAMMAR.negative_word:
            # In "ain't no good" the second word only agrees with the first.
            continue
        if attitude in denials and wording.forms[denial.start] in GRAMMAR.negative_word:
            attitude.scale(1.0, denial)
        elif attitude not in denials and is_unsurpassed(
            wording, denial, auxiliary or start, is_subject, attitude
        ):
            attitude.scale(_EMPHATIC_NEGATION, denial)
        elif attitude not in denials and _expects_agreement(wording, denial):
            attitude.scale(1.0, denial)
        else:
            denials.setdefault(attitude, []).append(denial)


def _dismiss(denial: Hit, later: list[Hit], denials: Denials) -> None:
    """ "So much for their famous hospitality" takes back all that its clause holds."""
    for hit in later:
        if hit.is_attitude and hit.clause is denial.clause:
            denials.setdefault(hit, []).append(denial)


def _lessen(wording: TaggedWording, hits: list[Hit], position: int, denials: Denials) -> None:
    """ "less reliable", "like it less", "fixed the bug" and "few voters trust him"."""
    grader = hits[position]
    when = grader.entry.when
    if when not in ("modifying", "postposed"):
        _deny(wording, grader, hits[position + 1 : position + REACH], denials)
        return
    nearby = (
        hits[position + 1 : position + 3]
        if when == "modifying"
        else hits[max(0, position - 3) : position][::-1]
    )
    attitude = next((hit for hit in nearby if hit.is_attitude), None)
    if attitude and attitude.clause is grader.clause:
        denials.setdefault(attitude, []).append(grader)


def _prevent(wording: TaggedWording, too: Hit, later: list[Hit], denials: Denials) -> None:
    """ "too tired to enjoy it" and "too loud for a good sleep" deny what the excess prevents."""
    forms = wording.forms
    if forms[too.start] == "all" or not _NEGATION.cancels_excess.isdisjoint(
        wording.lemmas[max(0, too.start - 2) : too.start]
    ):
        return
    ahead = forms[too.end : min(too.clause.end, too.end + 8)]
    link = next((word for word in ("to", "for") if word in ahead), None)
    if link:
        start = too.end + 1 + ahead.index(link)
        prevented = [hit for hit in later if hit.start >= start]
        for attitude in in_scope(wording, too, start, False, prevented):
            denials.setdefault(attitude, []).append(too)


def _challenge(wording: TaggedWording, hits: list[Hit], denials: Denials) -> None:
    """ "How could anyone find this funny?" denies it. `hits` start with the clause's first."""
    clause = hits[0].clause
    first = wording.opening(clause.start, clause.end)
    start = challenged_from(wording, first, clause.end)
    if not start:
        return
    cues = [hit for hit in hits if hit.clause is clause and hit.entry.category == "entertain"]
    if not cues:
        return
    question = cues[-1]
    later = [hit for hit in hits if hit.start >= start]
    for attitude in in_scope(wording, question, start, True, later):
        if is_unsurpassed(wording, question, start, True, attitude):
            attitude.scale(_EMPHATIC_NEGATION, question)
        elif not _is_taken_for_granted(wording, start, attitude):
            denials.setdefault(attitude, []).append(question)


def _is_taken_for_granted(wording: TaggedWording, start: int, attitude: Hit) -> bool:
    """ "Why would you lie?" and "How is it this good?" do not doubt the lie or the goodness."""
    if is_pointed_degree(wording, attitude):
        return True
    is_opinion = not GRAMMAR.raising.isdisjoint(wording.lemmas[start : attitude.start])
    is_feeling = attitude.label == "AFFECT" and attitude.entry.evaluates != "subject"
    is_linked = "be" in wording.lemmas[start - 2 : start]
    return attitude.score < 0 and not (is_opinion or is_feeling or is_linked)


def _expects_agreement(wording: TaggedWording, denial: Hit) -> bool:
    """ "Isn't it lovely?" and "Who doesn't love pizza?" assert what they seem to deny."""
    clause = denial.clause
    if clause.mood != "rhetorical" or wording.lemmas[denial.start] != "not":
        return False
    auxiliary = denial.start - 1
    opener = wording.forms[auxiliary - 1] if auxiliary > clause.start else ""
    if opener in _NEGATION.asks_for_an_exception:
        return True
    is_inverted = wording.pos[denial.end] in ("PRON", "DET") and wording.pos[auxiliary] == "AUX"
    return is_inverted and opener != "why"


def _turn(attitude: Hit, causes: list[Hit]) -> None:
    """Two denials cancel out: "never fails to amaze"."""
    first = causes[0]
    if len(causes) % 2 == 0:
        factor = _DOUBLE_NEGATION
    else:
        attitude.negator = min(first.start, attitude.start)
        if first.label == "GRADUATION" and first.entry.value < 0:
            factor = first.entry.value
        else:
            strength = min(1.0, _STRONGEST_DENIED / (abs(attitude.score) or 1.0))
            factor = strength * (_DENIED_PRAISE if attitude.score > 0 else _DENIED_BLAME)
    attitude.score *= factor
    attitude.modifiers += tuple(cause for cause in causes if cause not in attitude.modifiers)

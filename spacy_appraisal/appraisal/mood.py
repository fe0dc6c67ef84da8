"""Whether a clause states, asks, supposes or wishes."""

from itertools import pairwise
from typing import Final

from spacy_appraisal.appraisal.questions import question_mood
from spacy_appraisal.appraisal.wording import FINITE, GRAMMAR, REACH, VERBAL, TaggedWording
from spacy_appraisal.text.words import MENTION

MOOD_CUES: Final = GRAMMAR.condition_opener | GRAMMAR.wishing | GRAMMAR.question_mark | {"whether"}
"""A sentence without these lemmas has the mood that `unmarked_mood` gives."""

Stretch = tuple[int, int, str]
"""A clause's first word, the word after its last, and its mood."""

_PAST: Final = frozenset({"VBD", "VBN"})


def sentence_moods(wording: TaggedWording, starts: list[int], end: int) -> list[Stretch]:
    """The clauses of one sentence, given where each starts."""
    clauses: list[Stretch] = []
    mood, has_condition = "", False
    for start, stop in pairwise([*starts, end]):
        goes_on = mood == "wish" and _continues_wish(wording, start, stop)
        mood = "wish" if goes_on else _own_mood(wording, start, stop)
        main = _main_clause_start(wording, start, stop) if mood == "condition" else stop
        has_condition = has_condition or mood == "condition"
        clauses.append((start, main, mood))
        if main < stop:
            clauses.append((main, stop, "statement"))
    if not GRAMMAR.question_mark.isdisjoint(wording.forms[starts[0] : end]):
        _mark_questions(wording, clauses)
    if has_condition:
        return [(a, b, "consequence" if mood == "statement" else mood) for a, b, mood in clauses]
    return clauses


def unmarked_mood(wording: TaggedWording, start: int, end: int) -> str:
    """The mood of a first clause. A question can lack its mark: "is it any good"."""
    forms, pos = wording.forms, wording.pos
    while wording.kinds[start] == MENTION:
        start += 1
    if pos[start] != "AUX":
        if pos[start + 1] != "AUX" or forms[start] not in GRAMMAR.question_word:
            return "statement"
        # "What is needed is courage" only has a clause for its subject.
        if forms[start] == "what" and forms[end - 1] == ".":
            return "statement"
        return question_mood(wording, start, end, "!" in forms[start:end])
    if wording.fine[start] not in FINITE or forms[start] in GRAMMAR.inverts_without_asking:
        return "statement"
    subject = forms[start + 1]
    is_inverted = (
        subject in GRAMMAR.subject_pronoun
        or subject in GRAMMAR.indefinite_asker
        or (forms[start] in GRAMMAR.never_imperative and subject in GRAMMAR.pointing)
    )
    if is_inverted and "!" not in forms[start:end]:
        return question_mood(wording, start, end, False)
    return "statement"


def is_unfulfilled_wish(wording: TaggedWording, index: int, end: int) -> bool:
    """Whether a verb of wishing opens a clause: "she wishes it worked".

    "wish you luck" has none, and in "my wish was granted" the word is a noun.
    """
    forms, fine = wording.forms, wording.fine
    if wording.lemmas[index] not in GRAMMAR.wishing or wording.pos[index - 1] in ("DET", "ADJ"):
        return False
    if fine[index - 1] in ("PRP$", "POS") or forms[index + 1] in GRAMMAR.after_kind_wish:
        return False
    if wording.pos[index + 1] == "PRON" and forms[index + 2] in GRAMMAR.after_kind_wish:
        return False
    subject = wording.asides.get(index + 1, index + 1)
    return wording.has_finite_verb(subject + 1, min(end, subject + REACH)) or not _PAST.isdisjoint(
        fine[subject + 1 : min(end, subject + 4)]
    )


def _own_mood(wording: TaggedWording, start: int, stop: int) -> str:
    """The mood that a clause's own words show: "if ...", "whether ...", "I wish ..."."""
    first = wording.opening(start, stop)
    form = wording.forms[first]
    if form == "whether" or (form == "if" and wording.lemmas[first - 1] in GRAMMAR.asking):
        return "question"
    if form in GRAMMAR.condition_opener:
        return "wish" if _is_if_only(wording, first, stop) else "condition"
    if not GRAMMAR.wishing.isdisjoint(wording.lemmas[first:stop]) and any(
        is_unfulfilled_wish(wording, i, stop) for i in range(first, min(stop, first + REACH))
    ):
        return "wish"
    return "statement"


def _is_if_only(wording: TaggedWording, first: int, stop: int) -> bool:
    """ "if only it were good" and "if it were only good", unlike "if only for the lovely view"."""
    forms = wording.forms
    if forms[first + 1] == "only":
        return wording.pos[first + 2] not in ("ADP", "SCONJ", "PART")
    return any(
        forms[i] == "only" and forms[i - 1] in GRAMMAR.unreal_auxiliary
        for i in range(first + 3, min(stop, first + 6))
    )


def _continues_wish(wording: TaggedWording, start: int, stop: int) -> bool:
    """ "I wish it were cheap | and the staff were kind"."""
    return wording.forms[start] in GRAMMAR.coordinator and not GRAMMAR.unreal_auxiliary.isdisjoint(
        wording.forms[start : min(stop, start + 6)]
    )


def _main_clause_start(wording: TaggedWording, start: int, stop: int) -> int:
    """Where a condition ends without a comma: "if it rains | we stay in"."""
    has_verb = False
    for i in range(start + 2, min(stop, start + 2 * REACH)):
        opens = wording.forms[i] == "then" or (
            wording.forms[i] in GRAMMAR.subject_pronoun and wording.fine[i + 1] in FINITE
        )
        is_embedded = wording.lemmas[i - 1] in GRAMMAR.raising or wording.pos[i - 1] == "SCONJ"
        if has_verb and opens and not is_embedded:
            return i
        has_verb = has_verb or wording.pos[i] in VERBAL
    return stop


def _mark_questions(wording: TaggedWording, clauses: list[Stretch]) -> None:
    """A question runs from its opening to its mark: "Awful food, | can I get a refund?"."""
    pending = 0
    for last, (start, stop, _) in enumerate(clauses):
        words = wording.forms[start:stop]
        if GRAMMAR.question_mark.isdisjoint(words):
            continue
        candidates = range(pending, last + 1)
        first = next((k for k in candidates if _opens_question(wording, *clauses[k][:2])), last)
        mood = question_mood(wording, wording.opening(*clauses[first][:2]), stop, "?!" in words)
        for k in range(first, last + 1):
            if clauses[k][2] == "statement":
                clauses[k] = (*clauses[k][:2], mood)
        pending = last + 1


def _opens_question(wording: TaggedWording, start: int, stop: int) -> bool:
    first = wording.opening(start, stop)
    form = wording.forms[first]
    return (
        wording.pos[first] == "AUX"
        or form in GRAMMAR.question_word
        or form in GRAMMAR.indefinite_asker
    )

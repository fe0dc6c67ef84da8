"""Comparison under a denial: "nobody does it better" denies a rival, and not the praise."""

from typing import Final

from spacy_appraisal.appraisal.wording import GRAMMAR, NOMINAL, REACH, Hit, TaggedWording
from spacy_appraisal.core.word_lists import lists_in

_COMPARISON: Final = lists_in("comparison")
_DESCRIBED: Final = NOMINAL | {"ADJ"}
_TAKES_OBJECT: Final = GRAMMAR.raising - GRAMMAR.copula

_MORE: Final = "more"
_AS_MUCH: Final = "as much"
_ENOUGH: Final = "enough"


def is_comparative(wording: TaggedWording, hit: Hit) -> bool:
    """ "better", "happier", "more useful"."""
    form = wording.forms[hit.start]
    return (
        wording.fine[hit.start] in ("JJR", "RBR")
        or wording.forms[hit.start - 1] in _COMPARISON.comparing
        or form in _COMPARISON.irregular
        or (hit.entry.pos == "ADJ" and form.endswith("er") and form != hit.entry.term)
    )


def is_pointed_degree(wording: TaggedWording, hit: Hit) -> bool:
    """Whether a degree is taken from the case at hand: "this good", "as kind as you"."""
    forms = wording.forms
    if forms[hit.start - 1] == "this":
        # "this" is the subject in "how is this good", and the object in "find this good".
        is_argument = wording.lemmas[hit.start - 2] in _TAKES_OBJECT or (
            hit.start - 3 < hit.clause.start or forms[hit.start - 3] in GRAMMAR.question_word
        )
        return not is_argument and wording.pos[hit.end] not in NOMINAL
    return forms[hit.start - 1] == forms[hit.end] == "as" and _is_at_hand(wording, hit.end + 1)


def is_unsurpassed(
    wording: TaggedWording, denial: Hit, start: int, is_subject: bool, hit: Hit
) -> bool:
    """Whether a denial says that nothing goes further, and so strengthens the attitude.

    It takes a degree (more, as much, enough) and a denial that ranges over all cases: over
    rivals, over past experience, or over what is possible.

    start: The first word that the denial reaches.
    is_subject: Whether it denies every subject, as "nobody" and "who could" do.
    """
    degree = _degree(wording, start, hit)
    if not degree or _falls_short(wording, hit):
        return False
    lemmas = wording.lemmas
    auxiliary = lemmas[wording.before_adverbs(denial.start)]
    between = lemmas[start : hit.start]
    is_possible = auxiliary in GRAMMAR.ability or not GRAMMAR.ability.isdisjoint(between)
    if degree == _ENOUGH:
        return is_possible
    if is_possible and degree == _MORE and (is_subject or GRAMMAR.making.isdisjoint(between)):
        return True
    if not _COMPARISON.changing.isdisjoint(between) and not _has_object(wording, hit):
        return _is_the_peak(wording, denial, is_subject, hit)
    if auxiliary in _COMPARISON.foretelling and not _COMPARISON.finding.isdisjoint(between):
        return True
    return (
        is_subject
        or _ranges_over_experience(wording, denial, between, degree, hit)
        or _denies_that_any_exists(wording, denial, degree, hit)
    )


def _degree(wording: TaggedWording, start: int, hit: Hit) -> str:
    """How the attitude is compared, by the words before it or after it; empty if it is not."""
    forms = wording.forms
    if is_comparative(wording, hit) and (hit.start > start or forms[hit.start - 1] != "more"):
        return _MORE
    before = hit.start - 1
    while before >= start and (
        forms[before] in _COMPARISON.inside_degree or wording.pos[before] == "ADJ"
    ):
        if forms[before] in _COMPARISON.equating:
            break
        before -= 1
    if before >= start and forms[before] in _COMPARISON.equating:
        is_idle = forms[before] == "this" and not is_pointed_degree(wording, hit)
        # "no such luck" compares nothing.
        return "" if is_idle or forms[before - 1] == "no" else _AS_MUCH
    for i in range(hit.end, min(hit.clause.end, hit.end + 7)):
        if wording.pos[i + 1] in _DESCRIBED and forms[i + 1] not in _COMPARISON.amount:
            continue
        if forms[i] in _COMPARISON.comparing and forms[i - 1] != "any":
            return _MORE
        if forms[i] in _COMPARISON.equating and forms[i + 1] in _COMPARISON.amount:
            return _AS_MUCH
        if forms[i] == "enough" and hit.entry.pos not in ("ADJ", "ADV"):
            return _ENOUGH
    return ""


def _standard(wording: TaggedWording, hit: Hit) -> int:
    """The word after "than" or "as", or 0 if the comparison names no standard."""
    for i in range(hit.end, min(hit.clause.end + 1, hit.end + 6)):
        is_degree = wording.forms[i + 1] in _COMPARISON.amount
        if wording.forms[i] in _COMPARISON.before_standard and not is_degree:
            return i + 1
    return 0


def _falls_short(wording: TaggedWording, hit: Hit) -> bool:
    """ "Nothing is as good as it should be" measures by what was expected, and complains."""
    standard = _standard(wording, hit)
    return standard > 0 and not _COMPARISON.expectation.isdisjoint(
        wording.lemmas[standard : standard + 4]
    )


def _is_at_hand(wording: TaggedWording, standard: int) -> bool:
    return not _COMPARISON.at_hand.isdisjoint(wording.forms[standard : standard + 3])


def _has_object(wording: TaggedWording, hit: Hit) -> bool:
    """ "get a better deal" obtains something, where "get better" changes."""
    return wording.pos[hit.end] in NOMINAL and wording.lemmas[hit.end] not in GRAMMAR.time_adverbial


def _is_the_peak(wording: TaggedWording, denial: Hit, is_subject: bool, hit: Hit) -> bool:
    """ "It doesn't get better than this", unlike "it didn't get better"."""
    tags = wording.fine[max(0, wording.before_adverbs(denial.start)) : hit.start]
    is_general = is_subject or "VBZ" in tags or "VBP" in tags or _is_never(wording, denial)
    return is_general and "VBG" not in tags and _standard(wording, hit) > 0


def _is_never(wording: TaggedWording, denial: Hit) -> bool:
    return not _COMPARISON.ever.isdisjoint(wording.forms[denial.start : denial.end])


def _ranges_over_experience(
    wording: TaggedWording, denial: Hit, between: list[str], degree: str, hit: Hit
) -> bool:
    """ "I have never felt so good" and "I haven't been this happy in years"."""
    auxiliary = wording.lemmas[wording.before_adverbs(denial.start)]
    is_perfect = auxiliary == "have" or "have" in between[:3]
    if _is_never(wording, denial) or "ever" in between:
        standard = _standard(wording, hit)
        if degree == _AS_MUCH and standard and not _is_at_hand(wording, standard):
            # "It is never as good as the first" puts it below the first.
            return is_perfect and "be" not in between
        return is_perfect or auxiliary != "be" or not standard
    if not is_perfect:
        return False
    after = wording.forms[hit.end : min(hit.clause.end + 1, hit.end + REACH)]
    return (
        degree == _MORE
        or wording.forms[hit.start - 1] == "this"
        or not _COMPARISON.span_of_time.isdisjoint(after)
    )


def _denies_that_any_exists(wording: TaggedWording, denial: Hit, degree: str, hit: Hit) -> bool:
    """ "There is no finer place" and "I know nobody kinder", unlike "it is no better"."""
    forms = wording.forms
    if "there" in forms[max(0, denial.start - 3) : denial.start + 2]:
        return True
    if forms[denial.start] not in GRAMMAR.negative_subject or degree != _MORE:
        return False
    return forms[denial.end - 1] != "no" or _has_object(wording, hit)

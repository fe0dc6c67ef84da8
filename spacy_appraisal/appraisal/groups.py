"""The shape of an appraisal group: which of two neighbouring attitudes is its head."""

from typing import Final

from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.phrases import modified_noun
from spacy_appraisal.appraisal.wording import GRAMMAR, NOMINAL, Hit, TaggedWording
from spacy_appraisal.text.words import EMOJI, EMOTICON, WORD

_INTENSIFIER: Final = Entry("", "", "force", "intensification", 1.3, "", "", "")
_OVERCOME_BY: Final = _INTENSIFIER._replace(value=1.2, when="postposed")
# "too small" invokes a complaint though "small" is none; the value 0 is made negative by "too".
_EXCESSIVE: Final = Entry("", "ADJ", "composition", "balance", 0.0, "", "", "", invoked=True)
_SUFFICIENT: Final = _EXCESSIVE._replace(value=2.0)


def regroup(wording: TaggedWording, hits: list[Hit]) -> list[Hit]:
    """The hits, with attitudes that only scale a neighbour turned into graduation."""
    grouped: list[Hit] = []
    praised_sentence = -1
    previous = None
    for position, hit in enumerate(hits, 1):
        following = hits[position] if position < len(hits) else None
        if hit.is_attitude:
            if following and following.start == hit.end and _scales(wording, hit, following):
                hit = Hit(hit.start, hit.end, hit.clause, _INTENSIFIER)
            elif previous and previous.score * hit.score < 0 and _spoils(wording, previous, hit):
                hit.scale(0.0, previous)
            elif hit.clause.sentence == praised_sentence and hit.entry.term in GRAMMAR.overcome:
                hit = Hit(hit.start, hit.end, hit.clause, _OVERCOME_BY)
            elif wording.kinds[hit.start] == WORD:
                praised_sentence = hit.clause.sentence if hit.score >= 2 else -1
            grouped.append(hit)
            previous = hit
            continue
        grouped.append(hit)
        free_until = following.start if following else wording.length
        if hit.entry.category == "deny":
            praised_sentence = -1
            if measure := _before_enough(wording, hit, free_until):
                grouped.append(Hit(measure, measure + 1, hit.clause, _SUFFICIENT))
        elif hit.entry.type == "excess" and free_until > hit.end and _is_measure(wording, hit):
            grouped.append(Hit(hit.end, hit.end + 1, hit.clause, _EXCESSIVE))
    return grouped


def is_outburst(wording: TaggedWording, hit: Hit) -> bool:
    """Emoji and interjections stand outside the grammar, so nothing denies or questions them."""
    return hit.entry.pos == "INTJ" or wording.kinds[hit.start] in (EMOJI, EMOTICON)


def is_presupposed(wording: TaggedWording, hit: Hit) -> bool:
    """ "this awful app" and "these idiots" stand in a question, a condition or a denial."""
    forms, lemmas, pos = wording.forms, wording.lemmas, wording.pos
    # "nothing will shake our resolve" grants the resolve.
    is_granted = hit.label != "AFFECT" and forms[hit.start - 1] in GRAMMAR.possessive
    is_noun = pos[hit.start] == "NOUN" and (hit.entry.value < 0 or is_granted)
    if not is_noun and (pos[hit.start] != "ADJ" or wording.fine[hit.start] == "JJS"):
        return False
    index = hit.start - 1
    while index > hit.start - 4 and pos[index] in ("ADJ", "ADV"):
        if forms[index] == "most":
            return False
        index -= 1
    if forms[index] not in GRAMMAR.definite or pos[index] == "AUX":
        return False
    # In "you call that good service", "that" is the object.
    if forms[index] in GRAMMAR.demonstrative and lemmas[index - 1] in GRAMMAR.naming:
        return False
    # "not the right size" and "not my fault" deny the word itself.
    if lemmas[index - 1] == "not" or forms[index - 1] == "never":
        return False
    # So does "without any of the fuss".
    if forms[index - 1] == "of" and forms[index - 2] == "any" and is_noun:
        return False
    if lemmas[index - 1] == "be" and pos[index - 2] in ("PRON", "NOUN", "PROPN"):
        return False
    return is_noun or modified_noun(wording, hit.end, hit.clause) >= 0


def _scales(wording: TaggedWording, first: Hit, second: Hit) -> bool:
    """ "horribly rude", "a great disappointment" and "great courage" hold one attitude each."""
    if not second.is_attitude or first.end - first.start > 1 or first.clause is not second.clause:
        return False
    form = wording.forms[first.start]
    if first.entry.pos == "ADV" and form.endswith("ly"):
        return second.entry.pos == "ADJ" and wording.fine[second.start] != "VBN"
    if wording.pos[second.start] not in NOMINAL:
        return False
    if second.label == "AFFECT" and form in GRAMMAR.vehement_adjective:
        return True
    if form in GRAMMAR.magnifying_adjective:
        return second.score < 0 or (second.label != "APPRECIATION" and first.score > 0)
    return second.score < 0 and form in GRAMMAR.scaling_adjective


def _spoils(wording: TaggedWording, first: Hit, second: Hit) -> bool:
    """No praise is left in "false hope" or "lost my trust", and no blame in "good shit"."""
    if first.clause is not second.clause:
        return False
    if first.entry.term in GRAMMAR.spoiling or first.entry.term in GRAMMAR.remedying:
        between = wording.pos[first.end : second.start]
        return (
            len(between) <= 2
            and {"DET", "PRON"}.issuperset(between)
            and second.entry.pos in ("ADJ", "NOUN")
        )
    return (
        first.end == second.start
        and (first.score < 0 or first.entry.category == "reaction")
        and first.entry.pos == "ADJ"
        and wording.pos[second.start] in NOMINAL
        and wording.kinds[second.start] == WORD
    )


def _before_enough(wording: TaggedWording, denial: Hit, free_until: int) -> int:
    """The adjective of "not big enough" if it has no attitude of its own, or else 0."""
    index = denial.end + (wording.lemmas[denial.end] in GRAMMAR.copula)
    is_measure = wording.forms[index + 1] == "enough" and wording.pos[index] in ("ADJ", "ADV")
    return index if is_measure and free_until > index else 0


def _is_measure(wording: TaggedWording, too: Hit) -> bool:
    """Whether "too" stands before a word with no attitude of its own: "too small"."""
    index = too.end
    return (
        index < too.clause.end
        and wording.pos[index] in ("ADJ", "ADV", "NOUN")
        and wording.forms[index] not in GRAMMAR.harmless_in_excess
    )

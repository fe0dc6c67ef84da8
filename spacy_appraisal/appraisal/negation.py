"""Negation: which attitudes a denial reaches, and what it does to them."""

from collections.abc import Iterator, Sequence

from spacy_appraisal.appraisal.groups import is_comparative, is_outburst, is_presupposed
from spacy_appraisal.appraisal.post import FINITE, NOMINAL, REACH, Hit, Post
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.words import HASHTAG, PUNCT

_NEGATIVE_WORDS = word_list("grammar.negative_word")
_NEGATIVE_SUBJECTS = word_list("grammar.negative_subject")
_RAISING = word_list("grammar.raising")
_OPAQUE = word_list("grammar.opaque")
_OPAQUE_AFTER_CAN = word_list("grammar.opaque_after_can")
_TRANSPARENT_PREPOSITIONS = word_list("grammar.transparent_preposition")
_EXTREME_DEGREES = word_list("grammar.extreme_degree")
_BARRIERS = word_list("grammar.scope_barrier")

# Denial is not the opposite: "not bad" is faint praise, and "not superb" no worse than "not good".
_DENIED_PRAISE = -0.75
_DENIED_BLAME = -0.4
_STRONGEST_DENIED = 3.0
_DOUBLE_NEGATION = 0.8
_EMPHATIC_NEGATION = 1.3


def negate(post: Post, hits: Sequence[Hit]) -> None:
    """Turn round the attitudes that are denied."""
    denials: dict[Hit, list[Hit]] = {}
    for position, hit in enumerate(hits):
        if hit.entry.type == "excess" and post.forms[hit.end + 1] == "to":
            # "too tired to enjoy it" denies the enjoyment.
            for attitude in hits[position + 1 : position + 3]:
                if attitude.is_attitude and 2 <= attitude.start - hit.end <= 3:
                    denials.setdefault(attitude, []).append(hit)
        elif hit.entry.category == "deny" and hit.entry.when != "tag":
            for attitude in _scope(post, hit, hits[position + 1 : position + REACH]):
                denials.setdefault(attitude, []).append(hit)
    for attitude, negators in denials.items():
        attitude.modifiers.extend(negators)
        # In "ain't no good" and "neither ... nor", the later word only agrees with the first.
        count = 1 + sum(post.forms[hit.start] not in _NEGATIVE_WORDS for hit in negators[1:])
        if post.forms[attitude.start] in _NEGATIVE_WORDS:
            attitude.modifiers.clear()
        elif _is_emphatic(post, negators[0], attitude):
            attitude.scale(_EMPHATIC_NEGATION)
        elif count % 2 == 0:
            attitude.scale(_DOUBLE_NEGATION)
        elif not _expects_agreement(post, negators[0]):
            attitude.negator = negators[0].start
            strength = min(1.0, _STRONGEST_DENIED / (abs(attitude.score) or 1.0))
            attitude.scale(strength * (_DENIED_PRAISE if attitude.score > 0 else _DENIED_BLAME))


def _scope(post: Post, negator: Hit, later: Sequence[Hit]) -> Iterator[Hit]:
    """The first attitude in reach, and those joined to it: "not clean or comfortable"."""
    end = _scope_end(post, negator, later)
    previous = None
    for hit in later:
        if hit.start >= end:
            return
        if not hit.is_attitude:
            continue
        if is_outburst(post, hit) or is_presupposed(post, hit):
            return
        if previous and not _is_joined(post, previous, hit):
            return
        previous = hit
        yield hit


def _is_joined(post: Post, first: Hit, second: Hit) -> bool:
    """ "no annoying bugs" and "not clean or quiet", unlike "don't like ugly shoes"."""
    if first.end == second.start:
        return post.pos[first.start] != "VERB" or post.pos[second.start] == "ADV"
    if post.forms[first.end] == "and":
        return first.end + 1 == second.start and first.score * second.score > 0
    between = post.forms[first.end : second.end + 2]
    return "or" in between or "nor" in between


def _scope_end(post: Post, negator: Hit, later: Sequence[Hit]) -> int:
    """The first word that a negator does not reach.

    It reaches through its own verb phrase. It stops at a preposition ("no room in this lovely
    hotel") and at a new clause, unless a verb of thinking lets it in ("don't think it is good").
    A negative subject reaches its verb: "none of the staff at the desk were helpful".
    """
    forms, lemmas, pos = post.forms, post.lemmas, post.pos
    start = _after_aside(post, negator)
    limit = min(negator.clause.end if start == negator.end else post.length, negator.end + REACH)
    in_terms = {i for hit in later if hit.start < limit for i in range(hit.start, hit.end)}
    in_subject = _is_subject(post, negator)
    awaits_verb = in_subject or _takes_clause(post, negator)
    for i in range(start, limit):
        is_finite = post.fine[i] in FINITE and i > start
        if is_finite and not awaits_verb and pos[i - 1] not in ("ADV", "PART"):
            return i
        if post.fine[i] in FINITE:
            in_subject = awaits_verb = False
        if forms[i] in _BARRIERS and not (forms[i] == "and" and pos[i - 1] == pos[i + 1] == "ADJ"):
            return i
        if i in in_terms and lemmas[i] not in _RAISING:
            continue
        if _is_opaque(post, negator, i):
            return i
        if lemmas[i] in _RAISING:
            awaits_verb = True
        elif pos[i] == "ADP" and not in_subject and forms[i] not in _TRANSPARENT_PREPOSITIONS:
            if post.fine[i] != "RP":
                return i
        elif post.kinds[i] == PUNCT and forms[i] not in ("-", '"', "'", ",", "/", "*"):
            return i
        elif _ends_noun_phrase(post, i) and not awaits_verb:
            return i + 1
        elif forms[i] == "i" and not awaits_verb:
            return i
    return limit


def _is_subject(post: Post, negator: Hit) -> bool:
    """ "Nobody enjoys it" and "not one dish was hot", unlike "I met nobody" and "no I love it"."""
    form, following = post.forms[negator.start], post.pos[negator.start + 1]
    if post.pos[negator.start - 1] in ("VERB", "AUX", "ADP"):
        return False
    if form == "not":
        return following in ("DET", "NUM") or post.forms[negator.end] in ("many", "everyone")
    return form in _NEGATIVE_SUBJECTS and not (form == "no" and following in ("PRON", "DET"))


def _takes_clause(post: Post, negator: Hit) -> bool:
    """ "never have I seen", "not that it is bad", "doubt it is good", "no way this is fair"."""
    return (
        negator.entry.when == "clausal"
        or post.pos[negator.end] == "AUX"
        or post.forms[negator.end] == "that"
    )


def _after_aside(post: Post, negator: Hit) -> int:
    """The word after an aside that follows a negator: "it was not, I think, a good film"."""
    ahead = post.forms[negator.end + 1 : negator.end + 6]
    is_unfinished = post.forms[negator.start] == "not" and post.lemmas[negator.start - 1] == "be"
    if is_unfinished and post.forms[negator.end] == "," and "," in ahead:
        return negator.end + ahead.index(",") + 2
    return negator.end


def _is_opaque(post: Post, negator: Hit, index: int) -> bool:
    """ "can't stop smiling" and "can't believe it is so good" deny neither smile nor good."""
    lemma = post.lemmas[index]
    if lemma in ("expect", "think", "imagine") and post.forms[negator.start] == "never":
        return True
    if lemma == "expect":
        return not _EXTREME_DEGREES.isdisjoint(post.forms[index + 1 : index + 6])
    return (lemma in _OPAQUE and post.pos[index] == "VERB") or (
        lemma in _OPAQUE_AFTER_CAN
        and post.lemmas[negator.start - 1] in ("can", "could")
        and (lemma != "get" or post.forms[index + 1] == "over")
    )


def _ends_noun_phrase(post: Post, index: int) -> bool:
    """ "no wifi terrible service" denies the wifi alone."""
    return (
        post.pos[index] in NOMINAL
        and post.kinds[index] != HASHTAG
        and post.pos[index + 1] == "ADJ"
        and post.pos[index + 2] in NOMINAL
    )


def _is_emphatic(post: Post, negator: Hit, attitude: Hit) -> bool:
    """Denying that anything goes further: "couldn't be happier", "never felt so good"."""
    form = post.forms[negator.start]
    is_unable = post.lemmas[negator.start - 1] in ("can", "could")
    after = post.forms[attitude.end : min(attitude.clause.end, attitude.end + 5)]
    if is_unable and post.pos[attitude.start] == "VERB" and ("enough" in after or "more" in after):
        return True
    between = post.forms[negator.end : attitude.start]
    if form == "never" and ("more" in after or not _EXTREME_DEGREES.isdisjoint(between)):
        return True
    if form == "no" and between[:1] == ["other"] and between[-1] in ("as", "so", "this"):
        return True
    if not is_comparative(post, attitude):
        return False
    is_unmatched = form in ("never", "nothing", "nobody") or after[:2] == ["than", "this"]
    is_existential = form == "no" and "there" in post.forms[negator.start - 2 : negator.start]
    has_seen = post.lemmas[negator.start - 1] == "have"
    return is_unable or is_unmatched or is_existential or has_seen


def _expects_agreement(post: Post, negator: Hit) -> bool:
    """ "Isn't it lovely?" and "Who doesn't love pizza?" assert what they seem to deny."""
    clause = negator.clause
    if clause.mood != "rhetorical" or post.lemmas[negator.start] != "not":
        return False
    auxiliary = negator.start - 1
    opener = post.forms[auxiliary - 1] if auxiliary > clause.start else ""
    is_inverted = post.pos[negator.end] in ("PRON", "DET") and post.pos[auxiliary] == "AUX"
    if "how" in post.forms[max(clause.start, negator.start - 3) : negator.start]:
        return True
    return opener in ("who", "what") or (is_inverted and opener != "why")

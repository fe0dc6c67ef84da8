"""Attitudes that the writer does not assert: asked about, supposed, hoped for or missed."""

from collections.abc import Sequence

from spacy_appraisal.appraisal.groups import is_comparative, is_outburst, is_presupposed
from spacy_appraisal.appraisal.mood import is_unfulfilled_wish
from spacy_appraisal.appraisal.post import FINITE, REACH, Hit, Post
from spacy_appraisal.core.word_lists import word_list

_WISHING = word_list("grammar.wishing")
_HOPING = word_list("grammar.hoping")
_EXPECTING = word_list("grammar.expecting")
_MODALS = word_list("grammar.modal")
_PAST_HABITS = word_list("grammar.past_habit")
_CUES = _WISHING | _HOPING | _EXPECTING | _MODALS | _PAST_HABITS | {"if", "look", "than"}

# What should have been good was not, though that is less than calling it bad.
_CONTRARY_TO_FACT = -0.5
_UNASSERTED = 0.0
_IMAGINED = 0.5


def suspend(post: Post, hits: Sequence[Hit], position: int) -> None:
    """Cancel or turn round an attitude that its clause does not assert."""
    hit = hits[position]
    clause = hit.clause
    floor = max(clause.start, hit.start - REACH)
    if clause.mood == "statement" and _CUES.isdisjoint(post.lemmas[floor : hit.start]):
        return
    # An idiom such as "what is wrong with" is a question in form alone.
    if is_outburst(post, hit) or is_presupposed(post, hit) or post.fine[hit.start][0] == "W":
        return
    nearby = hits[max(0, position - REACH) : position + REACH]
    if clause.mood in ("question", "condition"):
        if _is_accusation(post, hit):
            return
        cues = (other for other in nearby if other.entry.term in ("?", "if", "unless", "whether"))
        hit.scale(_UNASSERTED, next((c for c in cues if c.clause is clause), None))
        return
    if clause.mood == "wish" and hit.entry.term in _WISHING:
        hit.scale(_UNASSERTED)
        return
    for cue in range(floor, hit.start):
        factor = _factor(post, cue, hit) if post.lemmas[cue] in _CUES else None
        if factor is not None:
            cause = next((other for other in nearby if other.start <= cue < other.end), None)
            hit.scale(factor, cause)
            if cause and factor < 0:
                # A hope that was dashed is no longer felt.
                cause.scale(_UNASSERTED)
            return


def _is_accusation(post: Post, hit: Hit) -> bool:
    """Blame that a question takes for granted: "Who ruined it?", "Are you stupid?"."""
    if hit.score >= 0 or hit.negator >= 0:
        return False
    is_judgement = hit.label == "JUDGEMENT"
    if is_judgement and post.fine[hit.start] == "NNS":
        return True
    if hit.clause.mood != "question":
        return False
    opening = slice(hit.clause.start, min(hit.start, hit.clause.start + 4))
    if post.pos[hit.start] == "VERB":
        return any(tag.startswith("W") for tag in post.fine[opening])
    return is_judgement and post.forms[post.before_adverbs(hit.start)] == "you"


def _factor(post: Post, cue: int, hit: Hit) -> float | None:
    """What an earlier word does to an attitude; None if it does nothing."""
    lemma = post.lemmas[cue]
    if hit.clause.mood == "wish":
        is_wish = lemma == "if" or is_unfulfilled_wish(post, cue, hit.clause.end)
        return _CONTRARY_TO_FACT if is_wish and hit.score > 0 else None
    if lemma == "than":
        # "more annoying than useful" only measures by the second word.
        is_standard = cue + 1 == hit.start and post.pos[cue - 1] == "ADJ" and not hit.modifiers
        return _UNASSERTED if is_standard else None
    if lemma in _MODALS:
        return _modal_factor(post, cue, hit)
    if hit.negator >= 0:
        return None
    if _was_not_so(post, cue, hit):
        return _CONTRARY_TO_FACT if hit.score > 0 else _UNASSERTED
    if lemma == "need" and is_comparative(post, hit) and post.forms[cue - 1] not in ("i", "we"):
        return _CONTRARY_TO_FACT
    return _UNASSERTED if _is_sought(post, cue, hit) else None


def _modal_factor(post: Post, modal: int, hit: Hit) -> float | None:
    """ "could be better", "should have been clean", "would be great if it worked"."""
    between = post.lemmas[modal + 1 : hit.start]
    lemma = post.lemmas[modal]
    if not FINITE.isdisjoint(post.fine[modal + 2 : hit.start]) or len(between) > 6:
        return None
    if hit.clause.mood == "rhetorical":
        return _CONTRARY_TO_FACT if _doubts_anyone_could(post, modal, hit) else None
    is_denied = "not" in between or "never" in between
    is_perfect = "have" in between[:2] and post.fine[modal + 2 + is_denied] in ("VBN", "VBD", "RB")
    if is_denied:
        return _CONTRARY_TO_FACT if lemma == "should" and is_perfect and hit.score > 0 else None
    if is_comparative(post, hit) and (lemma in ("could", "should") or is_perfect):
        return _CONTRARY_TO_FACT
    if is_perfect:
        return _CONTRARY_TO_FACT if hit.score > 0 else None
    if lemma in ("would", "could", "'d") and "be" in between:
        return _UNASSERTED if hit.clause.mood == "consequence" else _IMAGINED
    return None


def _doubts_anyone_could(post: Post, modal: int, hit: Hit) -> bool:
    """ "Why would anyone like this?" says that nobody should."""
    is_challenge = post.forms[modal - 1] in ("why", "who", "how")
    return is_challenge and hit.score > 0 and not hit.modifiers and hit.entry.pos == "VERB"


def _was_not_so(post: Post, cue: int, hit: Hit) -> bool:
    """ "used to be good", "was supposed to be fun", "I expected better"."""
    lemma, form = post.lemmas[cue], post.forms[cue]
    if lemma == "think":
        return (
            form == "thought"
            and not _MODALS.isdisjoint(post.forms[cue + 2 : hit.start])
            and post.pos[hit.start] == "ADJ"
            and post.forms[cue - 1] != "never"
        )
    if lemma in _EXPECTING:
        is_past = form.endswith("ed") or post.forms[cue - 1] in ("was", "were")
        is_compared = not {"as", "than"}.isdisjoint(post.forms[max(0, cue - 2) : cue])
        return is_past and not is_compared and hit.start - cue < 6
    if lemma not in _PAST_HABITS or post.forms[cue + 1] != "to" or hit.start - cue > 6:
        return False
    if form == "used":
        return post.lemmas[cue - 1] not in ("be", "get") and post.pos[cue + 2] in ("VERB", "AUX")
    return post.forms[cue - 1] in ("was", "were")


def _is_sought(post: Post, cue: int, hit: Hit) -> bool:
    """ "looking for a good plumber" praises none; "hope you have a great day" is a kindness."""
    lemma = post.lemmas[cue]
    if lemma == "look":
        return post.forms[cue + 1] == "for" and hit.start - cue < 6
    if lemma not in _HOPING or post.pos[cue] == "NOUN" or hit.score < 0:
        return False
    if lemma in ("hope", "hopefully", "pray"):
        return post.forms[cue + 1] not in ("you", "your", "everyone", "everybody", "all", "y'all")
    is_tried_out = lemma == "try" and post.forms[cue + 1] != "to"
    is_speech = not {"say", "thank", "wish"}.isdisjoint(post.lemmas[cue : hit.end])
    is_new_clause = not FINITE.isdisjoint(post.fine[cue + 1 : hit.end])
    return hit.start - cue < 6 and not (is_tried_out or is_speech or is_new_clause)

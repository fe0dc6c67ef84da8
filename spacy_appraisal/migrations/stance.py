"""`sentiment_towards` on a Doc of format 1, which gives the answer that it gave then.

A name's own evidence is weighed with the rest of the post. Which evidence counts depends on the
situation, and each situation has a few fitted weights.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import log, tanh
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.core.storage import DATA
from spacy_appraisal.model.batches import SENTIMENTS
from spacy_appraisal.targets.found import Found, targets_of
from spacy_appraisal.targets.post import AppraisedPost, Extent, post_of, sentiment_of
from spacy_appraisal.targets.roles import Role, roles_of
from spacy_appraisal.text.words import HASHTAG, MENTION

WEIGHTS = DATA / "targets" / "stance_format_1.json"
SOURCES = ("own", "near", "far", "beside", "opposed", "others", "post")

_REPORTING = (
    *("admit", "agree", "believe", "bet", "call", "consider", "find", "guess", "hear", "hope"),
    *("know", "mean", "notice", "realise", "realize", "reckon", "say", "suppose", "swear"),
    *("tell", "think", "wish"),
)
_CLEAR_SCORE = 3.0
_LEAST_PROBABILITY = 0.01

Sides = tuple[float, float]
"""The evidence for positive, and that for negative."""


class Evidence(NamedTuple):
    """What a post holds on one name.

    situation: `contrasted` (it has attitudes, and another target has opposite ones), `evaluated`
        (it has attitudes), `named` or `aspect` (only other targets have, and it is a proper name
        or a common noun) or `unattached` (no target has).
    subject: Whether a verb follows it.
    own: The attitudes tied to it.
    near: The attitudes in its clauses that have no target.
    far: Those elsewhere.
    beside: The other targets in its clauses.
    opposed: Those in a clause that "but" sets against its own.
    others: All other targets.
    post: The classifier's log odds against neutral, if it has run.
    """

    situation: str
    subject: bool
    own: Sides
    near: Sides
    far: Sides
    beside: Sides
    opposed: Sides
    others: Sides
    post: Sides | None


def stance_towards(doc: Doc, mentions: Sequence[Extent]) -> str:
    """The sentiment towards the name that stands at `mentions`."""
    return decide(gather(post_of(doc), targets_of(doc), mentions, doc.cats))


def gather(
    post: AppraisedPost,
    targets: Sequence[Found],
    mentions: Sequence[Extent],
    cats: Mapping[str, float],
) -> Evidence:
    """The evidence on the name that stands at `mentions`."""
    named = {word for start, end in mentions for word in range(start, end)}
    own: list[Found] = []
    others: list[Found] = []
    for target in targets:
        if target.score:
            (others if named.isdisjoint(range(target.start, target.end)) else own).append(target)
    tied = {index for target in targets for index in target.marks}
    loose = [mark for index, mark in enumerate(post.marks) if mark.score and index not in tied]
    roles = roles_of(post.words, post.tags)
    near, opposed = _surroundings(post.clauses, roles, named)
    total = sum(target.score for target in own)
    if total:
        situation = "contrasted" if any(t.score * total < 0 for t in others) else "evaluated"
    elif others:
        situation = "named" if _is_name(post, named) else "aspect"
    else:
        situation = "unattached"
    return Evidence(
        situation,
        subject=any(_is_verb(post, roles, end) for _, end in mentions),
        own=_sides([total]),
        near=_sides([mark.score for mark in loose if mark.start in near]),
        far=_sides([mark.score for mark in loose if mark.start not in near]),
        beside=_sides([target.score for target in others if target.start in near]),
        opposed=_sides([target.score for target in others if target.start in opposed]),
        others=_sides([target.score for target in others]),
        post=_log_odds(cats),
    )


def _surroundings(
    clauses: Sequence[Clause], roles: Sequence[Role], named: set[int]
) -> tuple[set[int], set[int]]:
    """The words of the clauses that hold the name, and of those that "but" sets against them."""
    holding = {c for c in clauses if not named.isdisjoint(range(c.start, c.end))}
    near = {word for clause in holding for word in range(clause.start, clause.end)}
    opposed: set[int] = set()
    for first, second in pairwise(clauses):
        if (first in holding or second in holding) and _are_opposed(roles, first, second):
            opposed.update(range(first.start, second.end))
    return near, opposed - near


def _are_opposed(roles: Sequence[Role], first: Clause, second: Clause) -> bool:
    """Whether "but", "although" or the like joins two neighbouring statements."""
    if first.sentence != second.sentence or {first.mood, second.mood} != {"statement"}:
        return False
    fronted = roles[first.start] is Role.CONCESSION and roles[first.start - 1] is Role.STOP
    return fronted or roles[second.start] in (Role.CONTRAST, Role.CONCESSION)


def _is_verb(post: AppraisedPost, roles: Sequence[Role], word: int) -> bool:
    return roles[word] in (Role.AUXILIARY, Role.VERB) and post.tags.lemmas[word] not in _REPORTING


def _is_name(post: AppraisedPost, words: set[int]) -> bool:
    return any(
        post.words.kinds[word] in (MENTION, HASHTAG) or post.tags.coarse[word] == "PROPN"
        for word in words
    )


def _sides(scores: Sequence[float]) -> Sides:
    praise = sum(score for score in scores if score > 0)
    return tanh(praise / _CLEAR_SCORE), tanh((praise - sum(scores)) / _CLEAR_SCORE)


def _log_odds(cats: Mapping[str, float]) -> Sides | None:
    keys = [f"sentiment:{sentiment}" for sentiment in SENTIMENTS]
    if not all(key in cats for key in keys):
        return None
    positive, negative, neutral = (log(cats[key] + _LEAST_PROBABILITY) for key in keys)
    return positive - neutral, negative - neutral


def features(evidence: Evidence, side: int) -> dict[str, float]:
    """The case for positive (side 0) or negative (side 1). Both sides share their weights."""
    values = {"bias": 1.0, "subject": float(evidence.subject)}
    for source in SOURCES:
        if sides := getattr(evidence, source):
            values[f"{source} for"] = sides[side]
            values[f"{source} against"] = sides[1 - side]
    return values


def model_name(evidence: Evidence) -> str:
    """Which set of weights judges the evidence."""
    return evidence.situation + (" with classifier" if evidence.post else "")


def settled(evidence: Evidence) -> Sides | None:
    """The evidence that decides alone, where some does."""
    if evidence.situation == "contrasted" or (
        evidence.situation == "evaluated" and not evidence.post
    ):
        return evidence.own
    return evidence.post if evidence.situation == "unattached" else None


def decide(evidence: Evidence) -> str:
    """The sentiment that the evidence favours."""
    scores: Sequence[float] | None = settled(evidence)
    if scores is None:
        model = _packaged_weights()[model_name(evidence)]
        scores = [
            sum(model[name] * value for name, value in features(evidence, side).items())
            for side in (0, 1)
        ]
    return sentiment_of(scores[0] - scores[1]) if max(scores) > 0 else "neutral"


@cache
def _packaged_weights() -> Mapping[str, Mapping[str, float]]:
    return json.loads(WEIGHTS.read_bytes())

"""The sentiment towards a name: its own evidence, weighed with the rest of the post.

Which evidence counts depends on the situation, and each situation has a few fitted weights.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import log, tanh
from typing import NamedTuple

from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.normalization.words import HASHTAG, MENTION
from spacy_appraisal.storage import DATA
from spacy_appraisal.targets.found import Found
from spacy_appraisal.targets.post import Post
from spacy_appraisal.targets.sketch import Extent

SENTIMENTS = ("positive", "negative", "neutral")
WEIGHTS = DATA / "targets" / "stance.json"
SOURCES = ("own", "clause", "loose", "others", "post")

_CLEAR_SCORE = 3.0
_LEAST_PROBABILITY = 0.01

Sides = tuple[float, float]
"""The evidence for positive, and that for negative."""


class Evidence(NamedTuple):
    """What a post holds on one name.

    situation: `contrasted` (it has attitudes, and another target has opposite ones), `evaluated`
        (it has attitudes), `named` or `aspect` (only other targets have, and it is a proper name
        or a common noun) or `unattached` (no target has).
    own: The attitudes tied to it.
    clause: The other attitudes in its clauses.
    loose: The attitudes elsewhere that have no target.
    others: The other targets' attitudes.
    post: The classifier's log odds against neutral, if it has run.
    """

    situation: str
    own: Sides
    clause: Sides
    loose: Sides
    others: Sides
    post: Sides | None


def sentiment_of(score: float) -> str:
    """The label for a signed score."""
    return "positive" if score > 0 else "negative" if score < 0 else "neutral"


def gather(
    post: Post, targets: Sequence[Found], mentions: Sequence[Extent], cats: Mapping[str, float]
) -> Evidence:
    """The evidence on the name that stands at `mentions`."""
    named = {word for start, end in mentions for word in range(start, end)}
    own: list[Found] = []
    others: list[Found] = []
    for target in targets:
        if target.score:
            (others if named.isdisjoint(range(target.start, target.end)) else own).append(target)
    near = {
        word
        for clause in post.clauses
        if not named.isdisjoint(range(clause.start, clause.end))
        for word in range(clause.start, clause.end)
    }
    own_marks = {index for target in own for index in target.marks}
    tied = {index for target in others for index in target.marks}
    rest = [
        (index, mark)
        for index, mark in enumerate(post.marks)
        if mark.label in ATTITUDES and index not in own_marks
    ]
    total = sum(target.score for target in own)
    if total:
        situation = "contrasted" if any(t.score * total < 0 for t in others) else "evaluated"
    elif others:
        situation = "named" if _is_name(post, named) else "aspect"
    else:
        situation = "unattached"
    return Evidence(
        situation,
        _sides([total]),
        _sides([mark.score for _, mark in rest if mark.start in near]),
        _sides([mark.score for i, mark in rest if mark.start not in near and i not in tied]),
        _sides([target.score for target in others]),
        _log_odds(cats),
    )


def _is_name(post: Post, words: set[int]) -> bool:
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
    values = {"bias": 1.0}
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


def decide(evidence: Evidence, weights: Mapping[str, Mapping[str, float]] | None = None) -> str:
    """The sentiment that the evidence favours, by the packaged weights unless others are given."""
    scores: Sequence[float] | None = settled(evidence)
    if scores is None:
        model = (weights or _packaged_weights())[model_name(evidence)]
        scores = [
            sum(model[name] * value for name, value in features(evidence, side).items())
            for side in (0, 1)
        ]
    return sentiment_of(scores[0] - scores[1]) if max(scores) > 0 else "neutral"


@cache
def _packaged_weights() -> Mapping[str, Mapping[str, float]]:
    return json.loads(WEIGHTS.read_bytes())

"""The other side of a comparison, which gets the opposite sign."""

import re
from collections.abc import Sequence

from spacy_appraisal.appraisal.analysis import Mark
from spacy_appraisal.targets.arguments import with_conjuncts
from spacy_appraisal.targets.sketch import Sketch
from spacy_appraisal.targets.symbols import word_class

_THAN = re.compile(r"(?:&[JA]|T?[VG]|[IfT]?[Np]|J){0,3}h[IG]?N")
_EXCEPT = re.compile(r"(?:[IfT]?[Np]){0,2}[,u]{0,2}xI?N")
_BUT_NOT = re.compile(r"(?:[IfT]?N){0,2}(?P<rest>[,u.]{1,2}[If]?(?P<noun>N)(?:I[Np])?,?[MB]?[.,e])")
_FRONTED = re.compile(r"(?:(?<![^.])(?:xI?|EI)N,[Np]|xI?N)[BCHMV]{1,2}$")
_OVER = re.compile(r"N?[IT]N")


def other_side(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """What an attitude's target is set against."""
    for rule in (_than, _not_as, _ranked, _excepted, _but_not, _fronted):
        if (phrase := rule(sketch, mark, at)) is not None:
            return with_conjuncts(sketch, phrase)
    return ()


def _than(sketch: Sketch, mark: Mark, at: int) -> int | None:
    """The standard of a comparative: "Zorvex is better than Plimbo"."""
    if mark.evaluates == "subject" and sketch.outline[at] != "A" and sketch.outline[at + 1] != "h":
        # "It broke more than one hinge" compares nothing.
        return None
    match = _THAN.match(sketch.outline, at + 1)
    return match.end() - 1 if match else None


def _not_as(sketch: Sketch, mark: Mark, at: int) -> int | None:
    """A standard that is not met: "not as good as the old one"."""
    unmet = mark.negated and sketch.outline.startswith("IN", at + 1) and sketch.head(at + 1) == "as"
    return at + 2 if unmet and sketch.outline[at + 3] not in "BCHMV" else None


def _ranked(sketch: Sketch, mark: Mark, at: int) -> int | None:
    """The loser of a ranking: "prefer tea to coffee", "superior to the original"."""
    lemma = sketch.tags.lemmas[mark.start]
    if lemma not in word_class("preference") and lemma not in word_class("ranking"):
        return None
    if mark.evaluates == "subject" and sketch.outline[at + 1] == "N":
        return at + 1
    match = _OVER.match(sketch.outline, at + 1)
    if not match:
        return None
    link = sketch.head(match.end() - 2)
    return match.end() - 1 if link == "over" or (link == "to" and lemma != "recommend") else None


def _excepted(sketch: Sketch, mark: Mark, at: int) -> int | None:
    """An exception: "everything was great except the wifi", "fast, unlike the old one"."""
    match = _EXCEPT.match(sketch.outline, at + 1)
    return match.end() - 1 if match else None


def _fronted(sketch: Sketch, mark: Mark, at: int) -> int | None:
    """A standard that comes first: "unlike the van, it is fast", "everything but the soup"."""
    match = _FRONTED.search(sketch.outline, max(at - 7, 0), at + (sketch.outline[at] == "V"))
    if not match or (match[0][0] == "E" and sketch.head(match.start()) != "compared"):
        return None
    standard = match.start() + match[0].index("N")
    return None if sketch.has_attitude(standard) else standard


def _but_not(sketch: Sketch, mark: Mark, at: int) -> int | None:
    """A denied conjunct: "I like the camera but not the price", "the fan, not so much"."""
    match = _BUT_NOT.match(sketch.outline, at + 1)
    if not match or mark.negated:
        return None
    first, last = sketch.phrases[match.start("rest")], sketch.phrases[match.end() - 1]
    if (
        "A" in sketch.symbols[first.start() : last.end()]
        or "Z" in sketch.phrases[match.start("noun")][0]
    ):
        return None
    denied = not word_class("reversal").isdisjoint(sketch.words.forms[first.start() : last.end()])
    return match.start("noun") if denied else None

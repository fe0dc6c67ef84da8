"""Finds subjects and objects in a sketch's outline."""

import re
from collections.abc import Sequence

from spacy_appraisal.targets.sketch import Sketch

REACH = 24
"""How many phrases away a rule looks. The bound keeps the time linear."""

VERBS = "BbCHMVKGE"
_VERB_GROUP = re.compile(r"(?:M[VHCK]?|HV|[HBCVK])?(?:T[VHCK]?|[bGE]){0,4}$")
_PREPOSITIONAL = r"[IfT][Np](?:&N)?"
_RELATIVE = r"(?:[ws][Np]?|p)(?:[MHB]?[VEGHCKB])(?:T[VH])?p?[NJA]?(?:[IfT][Np]?){0,2}"
_ASIDE = r",(?:[ucN]|[wIxEGJ][^,.:]{0,8})?,|\([^().]{0,10}\)|[uc](?=$)"
_AFTER_NOUN = rf"(?:{_PREPOSITIONAL}|{_RELATIVE}|[EG](?:[IfT][Np]?)|{_ASIDE}|xI?N){{0,4}}"
# A noun after a verb or preposition is its object, and so does not open a longer subject.
_SUBJECT = re.compile(
    rf"(?<![BbCHVGEIfThx])(?P<long>N(?:(?:,N){{1,4}},?&N|&N)?|p){_AFTER_NOUN}$"
    r"|(?P<short>[Np])(?:,?w|s|,[uc]?,)?$"
)
_LAST_VERB = re.compile(rf"[{VERBS}](?=[^{VERBS}.]*$)")
_FRAGMENT = re.compile(r"(?:^|(?<=[.,:ue]))N(?=(?:[IfT]N)?[:,]?[JA][JA,&u]*$)")
# A conjunct before a verb opens a new clause: "love the food and the wine was cheap".
_CONJUNCTS = re.compile(
    r"(?:fN)?(?:(?:,N){1,5},?)?&N(?:&N){0,3}(?!(?:[If]N){0,2}(?:p[VH])?[BCMHVA])"
)


def subjects(sketch: Sketch, predicate: int) -> Sequence[int]:
    """The subjects of the verb at a phrase, or of the verb that ends just before it.

    "The jacket I bought for my brother is gorgeous" gives the jacket. A predicate without a
    subject shares the one before: "the phone looks nice but crashes".
    """
    outline = sketch.outline
    floor = max(predicate - REACH, outline.rfind(".", max(predicate - REACH, 0), predicate) + 1)
    end = predicate + (outline[predicate] in VERBS)
    while True:
        group = _VERB_GROUP.search(outline, max(floor, end - 8), end)
        start = group.start() if group else end
        if subject := _SUBJECT.search(outline, floor, start):
            return _nouns_of(sketch, subject)
        if start <= floor or outline[start - 1] not in ",&uJA(":
            return ()
        if fragment := _FRAGMENT.search(outline, floor, start):
            return (fragment.start(),)
        verb = _LAST_VERB.search(outline, floor, start)
        if not verb:
            return ()
        if outline[predicate] in "JA" and verb[0] not in "BbC" and outline.endswith("N,", 0, start):
            # An afterthought: "we had the stew, very tasty".
            return (start - 2,)
        end = verb.end()


def _nouns_of(sketch: Sketch, subject: re.Match[str]) -> Sequence[int]:
    start, end = subject.span(subject.lastgroup or 0)
    if end - start == 1:
        return (start,)
    nouns = range(start, end)
    # In "great food and the service was slow" the food has its own verdict.
    plain = [at for at in nouns if sketch.outline[at] == "N" and not sketch.has_attitude(at)]
    return plain or (end - 1,)


def verb_before(sketch: Sketch, phrase: int) -> int | None:
    """The nearest verb to the left in the same sentence."""
    verb = _LAST_VERB.search(sketch.outline, max(phrase - 6, 0), phrase)
    return verb.start() if verb else None


def with_conjuncts(sketch: Sketch, first: int) -> list[int]:
    """A noun phrase and those joined to it: "the pool, the gym and the bar"."""
    phrases = [first]
    if more := _CONJUNCTS.match(sketch.outline, first + 1):
        for at in range(*more.span()):
            if sketch.has_attitude(at):
                break
            if sketch.outline[at] == "N" and sketch.outline[at - 1] != "f":
                phrases.append(at)
    return phrases

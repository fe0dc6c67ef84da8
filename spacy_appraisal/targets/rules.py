"""The rules that tie an attitude to the phrases that it evaluates.

Each takes a sketch, an attitude and the attitude's phrase, and gives phrases or nothing. A rule's
name is the `pattern` of the targets that it finds.
"""

import re
from collections.abc import Callable, Sequence

from spacy_appraisal.appraisal.analysis import Mark
from spacy_appraisal.targets.arguments import VERBS, subjects, verb_before, with_conjuncts
from spacy_appraisal.targets.sketch import Sketch
from spacy_appraisal.targets.symbols import word_class

Rule = Callable[[Sketch, Mark, int], Sequence[int]]

_OBJECT = re.compile(r"(?:p[ws](?=N)|B)?(?:T?[VGCHb]|[IfT]|[sw](?!I)|[JA](?=[BN])){0,3}[Np]")
_TRIGGER = re.compile(r"(?:&[JAE])?[IfT](?:w[JA]?|G[IT]?)?[Np]|(?:T[VH][IT]?|s|p[VHKC])N")
_IDENTIFIED = re.compile(r"(?:[IfT][Np]|w?p?M?[VH]I?){0,2}(?:M?[BC]|[MH]T?b|:)s?N")
_EXTRAPOSED = re.compile(r"(?:T[VHC]|G[IT]?|s)N")
_FRONTED = re.compile(r"(?:(?:&[JA])?B|:)[Np](?![JAEG])|IN(?=B,)")
_GAP = re.compile(r"N,?[ws]?pM?$|[Np],?wNM?$")
# "... and so is the film", "..., as was the wine"
_ECHO = re.compile(r",?[&I]BN(?=[.,u])")
_LABEL = re.compile(r"N[:,.]$")
_BEFORE_PREDICATE_NOUN = re.compile(r"(?<=[BbC])(?:[9p]f|I|[NA][&u])?$")


def attributive(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """An adjective evaluates its noun, and bare nouns joined to it: "nice shows and music"."""
    bare = (
        other
        for other in with_conjuncts(sketch, at)[1:]
        if sketch.phrases[other].start() == sketch.core(other)[0]
    )
    return [at, *bare]


def provider(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """What offers a good or bad thing shares the verdict: "the camera takes lovely photos"."""
    if at < 2 or sketch.tags.lemmas[sketch.core(at - 1)[0]] not in word_class("providing"):
        return ()
    found = [phrase for phrase in subjects(sketch, at - 1) if sketch.outline[phrase] == "N"]
    owners = [phrase for phrase in found if sketch.head(phrase) not in word_class("bystander")]
    return owners and [*owners, *([] if sketch.is_empty(at) else attributive(sketch, mark, at))]


def copula(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """A predicate evaluates its subject: "the soup was cold", "the buffet is a rip-off"."""
    if sketch.outline[at] == "N":
        match = _BEFORE_PREDICATE_NOUN.search(sketch.outline, max(at - 2, 0), at)
        if not match:
            return ()
        if sketch.outline[at + 1] in "Nps" and sketch.head(max(at - 2, 0)) == "it":
            # "It's a shame the food is cold" is not about "it".
            return ()
        at = match.start()
    found = [phrase for phrase in subjects(sketch, at) if not _is_emoter(sketch, mark, phrase)]
    echo = _ECHO.match(sketch.outline, at + 1)
    return [*found, echo.end() - 1] if echo else found


def classified(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """A noun phrase after a copula is about the subject: "the Nimbo is a great phone"."""
    if sketch.outline.endswith("I", 0, at):
        return ()
    return [
        phrase
        for phrase in copula(sketch, mark, at)
        if sketch.outline[phrase] == "N" and not sketch.is_verdict(phrase)
    ]


def identified(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """A verdict as subject is about what follows: "the best part was the pool"."""
    if sketch.outline[at] == "N" and not sketch.is_verdict(at):
        return ()
    match = _IDENTIFIED.match(sketch.outline, at + 1)
    return with_conjuncts(sketch, match.end() - 1) if match else ()


def inversion(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """A fronted predicate is about what follows: "how gorgeous is this sunset"."""
    match = _FRONTED.match(sketch.outline, at + 1)
    return (match.end() - 1,) if match and not sketch.outline.endswith("N", 0, at) else ()


def extraposition(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """An empty "it" stands for what follows: "it is hard to read the screen"."""
    match = _EXTRAPOSED.match(sketch.outline, at + 1)
    if match and all(sketch.head(phrase) == "it" for phrase in subjects(sketch, at)):
        return (match.end() - 1,)
    return ()


def trigger(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """A feeling is about what sets it off: "impressed by the museum", "trouble with the app"."""
    match = _TRIGGER.match(sketch.outline, at + 1)
    if not match:
        return ()
    if sketch.outline[at] in "AJ" and not mark.evaluates and not _is_felt(sketch, mark, at):
        return ()
    if sketch.outline[at + 1] in "IT":
        loose = mark.label == "AFFECT" or sketch.symbols[mark.end - 1] == "Z" and mark.value < 0
        if sketch.head(at + 1) not in word_class("trigger" if loose else "close_trigger"):
            return ()
    return with_conjuncts(sketch, match.end() - 1)


def _is_felt(sketch: Sketch, mark: Mark, at: int) -> bool:
    """Whether an adjective tells of a feeling, unlike "rude to my wife" or "happy to help"."""
    found = subjects(sketch, at)
    if any(sketch.head(phrase) in word_class("speaker") for phrase in found):
        return True
    if mark.label != "AFFECT":
        return False
    offer = sketch.outline[at + 1] == "T" or sketch.head(at + 1) == "for"
    return not offer or all(_is_emoter(sketch, mark, phrase) for phrase in found)


def vocative(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """A remark is about the name that it is said to: "well done Zorvex", "thanks, @zorvex"."""
    name = at + 1 + (sketch.outline[at + 1] == ",")
    if sketch.outline[name] != "N" or sketch.outline[name + 1] in "BCHM":
        return ()
    start = sketch.core(name)[0]
    bare = sketch.phrases[name].start("N") == start
    return (name,) if bare and sketch.symbols[start] in "P@" else ()


def cleft(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """A "what" stands for the object: "what I love is the screen", "the fan is what I hate"."""
    if not sketch.outline.endswith("wp", 0, at) or sketch.head(at - 2) != "what":
        return ()
    if sketch.outline.endswith("Bwp", 0, at):
        return subjects(sketch, at - 3)
    match = _IDENTIFIED.match(sketch.outline, at + 1 + (sketch.outline[at + 1] == "J"))
    return with_conjuncts(sketch, match.end() - 1) if match else ()


def verb_object(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """A verb of liking evaluates its object: "love the camera", "hate using this app"."""
    outline = sketch.outline
    at += outline.startswith("&V", at + 1) * 2
    match = _OBJECT.match(outline, at + 1)
    if not match:
        return ()
    found = match.end() - 1
    # "Can't wait for X" is about X, and "recommend for families" is not about families.
    word = sketch.head(at + 1)
    governed = word in word_class("close_trigger") or (word == "for" and mark.end - mark.start > 1)
    if outline[at + 1] == "I" and not governed:
        return ()
    if outline[found + 1] in "Np" and sketch.head(found) in word_class("light"):
        return (found + 1,)
    return with_conjuncts(sketch, found)


def passive(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """The object can stand first: "the hotel is recommended", "the view, which we loved"."""
    outline = sketch.outline
    if outline[at + 1] in "Np":
        return ()
    if outline[at] == "E" and outline.endswith(("B", "b", "C"), 0, at):
        return copula(sketch, mark, at)
    gap = None if outline[at + 1] in "GwT" else _GAP.search(outline, max(at - 5, 0), at)
    return (gap.start(),) if gap else ()


def verb_subject(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """Other verbs evaluate their subject: "the app keeps crashing", "the plot bored me"."""
    found = subjects(sketch, at)
    if mark.evaluates == "subject" and sketch.outline[at] != "E":
        return found
    return [phrase for phrase in found if not _is_emoter(sketch, mark, phrase)]


def patient(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """What "they" did well or badly: "they ruined the steak", "we broke the hinge"."""
    if sketch.outline[at + 1] == "N" and sketch.tags.lemmas[mark.start] in word_class("harming"):
        return [
            *(phrase for phrase in subjects(sketch, at) if sketch.outline[phrase] == "N"),
            at + 1,
        ]
    if sketch.outline[at + 1] == "N" and not any(
        sketch.outline[phrase] == "N" or sketch.head(phrase) not in _AGENTS
        for phrase in subjects(sketch, at)
    ):
        return (at + 1,)
    return ()


def manner(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """An adverb evaluates its verb's subject: "the keyboard works beautifully"."""
    verb = at if sketch.outline[at] in VERBS + "JA" else verb_before(sketch, at)
    if verb is None or any(symbol in ",u&:" for symbol in sketch.outline[verb:at]):
        return ()
    return patient(sketch, mark, verb) or verb_subject(sketch, mark, verb)


def possession(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """What has or causes a fault or merit: "the app has bugs", "the fan gives me a headache"."""
    verb = verb_before(sketch, at)
    if verb is None or sketch.outline[verb + 1 : at] not in ("", "p", "I", "Jf", "JI", "NI"):
        return ()
    if sketch.outline[verb] == "B" or (mark.label == "AFFECT" and sketch.outline[at - 1] != "p"):
        return ()
    found = verb_subject(sketch, mark, verb)
    return [phrase for phrase in found if sketch.head(phrase) not in word_class("speaker")]


def label(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """A heading and its verdict: "Battery: awful", "The dessert? Divine"."""
    if sketch.outline[at + 1] not in ".,&ue" or not _LABEL.match(sketch.outline, at - 2, at):
        return ()
    opens = at == 2 or sketch.outline[at - 3] in ".,u&e"
    return (at - 2,) if opens and not sketch.is_empty(at - 2) else ()


def itself(sketch: Sketch, mark: Mark, at: int) -> Sequence[int]:
    """An attitude can name the very thing that it evaluates: "the noise", "fast shipping"."""
    last = sketch.core(at)[1] - 1
    if (mark.label == "AFFECT" and mark.end > last) or sketch.tags.coarse[last] != "NOUN":
        return ()
    if sketch.head(at) in word_class("light"):
        return ()
    definite = sketch.words.forms[sketch.phrases[at].start("N")] == "the"
    compound = mark.end - mark.start > 1 and sketch.tags.coarse[mark.start] != "NUM"
    return (at,) if definite or compound or sketch.has_attitude(at) else ()


def _is_emoter(sketch: Sketch, mark: Mark, phrase: int) -> bool:
    """Someone who feels is not thereby evaluated: "my wife was upset"."""
    if mark.label != "AFFECT":
        return False
    head = sketch.head(phrase)
    return any(head in word_class(name) for name in ("bystander", "person_pronoun", "addressee"))


_AGENTS = ("i", "we", "they")
_OF_MODIFIER = (identified, classified, provider, attributive)
_OF_VERDICT = (identified, copula, vocative, possession, trigger, label)
_OF_ADJECTIVE = (trigger, inversion, extraposition, label, copula, identified)


def rules_for(sketch: Sketch, mark: Mark, at: int) -> Sequence[Rule]:
    """The rules to try for an attitude, in order, by the part that it plays."""
    word = mark.end - 1
    symbol = sketch.symbols[word]
    if sketch.outline[at] == "N" and word >= sketch.phrases[at].start("N"):
        if not sketch.is_empty(at):
            return _OF_MODIFIER
        if mark.end - mark.start == 2 and sketch.tags.coarse[mark.start] == "ADJ":
            # An adjective and its noun, listed as one attitude: "a long wait".
            return (identified, copula, itself, *_OF_VERDICT)
        return (*_OF_VERDICT, itself)
    if symbol in "RI":
        return (manner,)
    if symbol == "e":
        return (trigger, vocative) if sketch.words.forms[word].isalpha() else ()
    if mark.evaluates == "object":
        return (cleft, passive, verb_object)
    if word > mark.start and not mark.evaluates and sketch.tags.fine[word] == "IN":
        # An idiom that ends in a preposition: "shame on X".
        return (verb_object, copula)
    if symbol in "AJ":
        return _OF_ADJECTIVE
    if mark.label == "AFFECT" and (
        sketch.outline[at + 1] == "I" or symbol == "E" or not mark.evaluates
    ):
        return (trigger, verb_subject)
    return (patient, verb_subject)

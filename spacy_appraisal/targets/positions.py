"""The hybrid patterns of Korenek and Šimko (2014): where in a post its targets stand.

Structural patterns (S1 to S4) divide a post, and position patterns (P1 to P5) pick a clause's
target. The clauses and their moods are the appraisal tagger's.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from spacy_appraisal.appraisal.analysis import Clause, Mark
from spacy_appraisal.targets.symbols import word_class

_NOMINAL = "[NPtpz@#+]"
_VERB = re.compile(r"[BbCHMVKGE]")
_LAST_NOUN = re.compile(r".*[NP@#+]|.*[tp]|.*z")
_BEFORE_ADVERBIAL = re.compile(rf"{_NOMINAL}(?=[IRd])")
_OPENING = r"[&ucseUR,:.(]*"
_PRONOUN_FIRST = re.compile(rf"{_OPENING}(?:[@#+]{{1,8}}[,:R]?)?(?P<pronoun>[pz])[@#+Rn]*[BCHMVK]")
_ACTOR_FIRST = re.compile(
    rf"{_OPENING}(?:@{{1,8}},?)??[Dz$]?[JAR9]{{0,4}}(?:[NP]')?(?P<actor>[NPt@#+]{{1,5}})"
    r"(?:[&If][Dz$]?[JA]?[NP@#+]{1,3})?[Rn]{0,3}[BCHMVKGE]"
)
_EMBEDDED_SUBJECT = re.compile(r"[ws][Dz$]?J?[NP@#+]{1,4}(?=[Rn]?[BCHMVK])")
_ASKED_ABOUT = re.compile(rf"[BMH]n?[Dz$]?[JAR9]{{0,4}}{_NOMINAL}{{1,5}}")


class Pick(NamedTuple):
    """A position pattern that matched.

    word: The last word of its target, if it has one.
    second: The last word of a further target, which gets no attitudes.
    """

    pattern: str
    word: int | None
    second: int | None = None


def multisentence(clauses: Sequence[Clause]) -> bool:
    """S1: a post of several clauses: "Nice screen, but it is heavy"."""
    return len(clauses) > 1


def retweet(symbols: str, forms: Sequence[str]) -> bool:
    """S2: a forwarded post: "So true RT @zorvex: ..."."""
    return any(form == "rt" and symbols[index + 1] == "@" for index, form in enumerate(forms))


def condition(clauses: Sequence[Clause]) -> bool:
    """S3: a condition and its consequence: "If you buy a Nimbo, you will love it"."""
    return any(clause.mood == "condition" for clause in clauses)


def link(symbols: str) -> bool:
    """S4: a post with a link."""
    return "U" in symbols


def question(symbols: str, forms: Sequence[str], clause: Clause) -> Pick | None:
    """P1: a question is about its subject: "why is the app so slow?"."""
    if clause.mood not in ("question", "rhetorical"):
        return None
    subject = _ASKED_ABOUT.search(symbols, clause.start, clause.end)
    return Pick("P1", subject.end() - 1 if subject else _last_noun(symbols, clause.start, clause))


def first_person(symbols: str, forms: Sequence[str], clause: Clause) -> Pick | None:
    """P2: after "I" and a verb, the last noun before an adverbial: "I hate queues at noon"."""
    match = _PRONOUN_FIRST.match(symbols, clause.start, clause.end)
    if not match or forms[match.start("pronoun")] not in word_class("speaker"):
        return None
    return _object(symbols, match.end(), clause)


def pronoun_first(symbols: str, forms: Sequence[str], clause: Clause) -> Pick | None:
    """P3: after another pronoun and a verb, the last noun or pronoun: "you lost my bag"."""
    match = _PRONOUN_FIRST.match(symbols, clause.start, clause.end)
    return Pick("P3", _last_noun(symbols, match.start("pronoun"), clause)) if match else None


def actor_first(symbols: str, forms: Sequence[str], clause: Clause) -> Pick | None:
    """P4: the noun, mention or hashtag that opens the clause: "@zorvex needs a new logo"."""
    match = _ACTOR_FIRST.match(symbols, clause.start, clause.end)
    return Pick("P4", match.end("actor") - 1) if match else None


def no_verb(symbols: str, forms: Sequence[str], clause: Clause) -> Pick | None:
    """P5: without a verb, the last noun: "such a lovely little cafe"."""
    if _VERB.search(symbols, clause.start, clause.end):
        return None
    word = _last_noun(symbols, clause.start, clause)
    return None if word is None else Pick("P5", word)


def implied_first_person(symbols: str, forms: Sequence[str], clause: Clause) -> Pick | None:
    """P2 with its "I" left out, as posts do: "loving the update"."""
    verb = _VERB.search(symbols, clause.start, clause.end)
    return _object(symbols, verb.end(), clause) if verb else None


def _object(symbols: str, start: int, clause: Clause) -> Pick:
    if embedded := _EMBEDDED_SUBJECT.search(symbols, start, clause.end):
        # "I love how Zorvex answers my mail" has two targets, and the opinion is of the first.
        return Pick("P2", embedded.end() - 1, _last_noun(symbols, embedded.end(), clause))
    noun = _BEFORE_ADVERBIAL.search(symbols, start, clause.end)
    return Pick("P2", noun.start() if noun else _last_noun(symbols, start, clause))


def _last_noun(symbols: str, start: int, clause: Clause) -> int | None:
    match = _LAST_NOUN.match(symbols, start, clause.end)
    return match.end() - 1 if match else None


_POSITIONS: Sequence[Callable[[str, Sequence[str], Clause], Pick | None]] = (
    question,
    first_person,
    pronoun_first,
    actor_first,
    no_verb,
    implied_first_person,
)


def pick(symbols: str, forms: Sequence[str], clause: Clause) -> Pick | None:
    """The first position pattern that matches the clause."""
    for pattern in _POSITIONS:
        if found := pattern(symbols, forms, clause):
            return found
    return None


def is_complaint(symbols: str, clause: Clause, marks: Sequence[Mark]) -> bool:
    """P1: a wh-word with negation, engagement or blame: "why won't the app open?".

    marks: The clause's marks.
    """
    return "w" in symbols[clause.start : clause.end] and any(
        mark.label == "ENGAGEMENT" or mark.score < 0 for mark in marks
    )


def matched_patterns(symbols: str, forms: Sequence[str], clauses: Sequence[Clause]) -> list[str]:
    """The structural patterns that match a post, then the position pattern of each clause."""
    structure = {
        "S1": multisentence(clauses),
        "S2": retweet(symbols, forms),
        "S3": condition(clauses),
        "S4": link(symbols),
    }
    picks = (pick(symbols, forms, clause) for clause in clauses)
    return [name for name, matched in structure.items() if matched] + [
        found.pattern for found in picks if found
    ]

"""The hybrid patterns of Korenek and Šimko (2014): where in a post its targets stand.

Structural patterns (S1 to S4) divide a post, and position patterns (P1 to P5) pick a clause's
target. The clauses and their moods are the appraisal tagger's.
"""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from spacy_appraisal.appraisal.analysis import Clause, Mark
from spacy_appraisal.targets.post import listed
from spacy_appraisal.targets.roles import Role

_THINGS = {Role.NOUN, Role.NAME, Role.MENTION}
_PRONOUNS = {Role.PRONOUN, Role.DEMONSTRATIVE}
_NOMINALS = _THINGS | _PRONOUNS | {Role.TIME}
_DETERMINERS = {Role.DETERMINER, Role.DEMONSTRATIVE}
_MODIFIERS = {Role.ADJECTIVE, Role.ADVERB, Role.NUMBER}
_ADVERBS = {Role.ADVERB, Role.NEGATOR}
_FINITE = {Role.AUXILIARY, Role.VERB}
_VERBS = _FINITE | {Role.PARTICIPLE, Role.BEEN}
_ADVERBIALS = {Role.PREPOSITION, Role.ADVERB, Role.DATE}
_OPENERS = {
    *(Role.COORDINATOR, Role.CONTRAST, Role.CONCESSION, Role.SUBORDINATOR),
    *(Role.EXCLAMATION, Role.LINK, Role.ADVERB, Role.PAUSE, Role.STOP),
}
_MANY = 10**9


class Pick(NamedTuple):
    """A position pattern that matched.

    word: The last word of its target, if it has one.
    second: The last word of a further target, which gets no attitudes.
    """

    pattern: str
    word: int | None
    second: int | None = None


class ClauseWords(NamedTuple):
    """A clause, with the roles and forms of all the post's words."""

    roles: Sequence[Role]
    forms: Sequence[str]
    clause: Clause

    def has(self, word: int, wanted: Container[Role]) -> bool:
        """Whether the clause has a word there, with one of these roles."""
        return word < self.clause.end and self.roles[word] in wanted

    def after(self, word: int, skipped: Container[Role], most: int = _MANY) -> int:
        """The first word from this one on that has none of these roles, or is `most` further."""
        last = word + most
        while word < last and self.has(word, skipped):
            word += 1
        return word

    def all(self, wanted: Container[Role], start: int = 0) -> list[int]:
        """The clause's words from `start` on that have one of these roles."""
        words = range(max(start, self.clause.start), self.clause.end)
        return [word for word in words if self.roles[word] in wanted]

    def last_noun(self, start: int = 0) -> int | None:
        """The last noun from `start` on; or else the last pronoun."""
        kinds = _THINGS, {Role.TIME, Role.PRONOUN}, {Role.DEMONSTRATIVE}
        return next((found[-1] for wanted in kinds if (found := self.all(wanted, start))), None)


def question(words: ClauseWords) -> Pick | None:
    """P1: a question is about its subject: "why is the app so slow?"."""
    if words.clause.mood not in ("question", "rhetorical"):
        return None
    for verb in words.all({Role.AUXILIARY}):
        opening = words.after(verb + 1, {Role.NEGATOR}, 1)
        start = words.after(words.after(opening, _DETERMINERS, 1), _MODIFIERS, 4)
        for subject in (start, opening):
            if words.has(subject, _NOMINALS):
                return Pick("P1", words.after(subject, _NOMINALS, 5) - 1)
    return Pick("P1", words.last_noun())


def _pronoun_and_verb(words: ClauseWords) -> tuple[int, int] | None:
    """Where they stand, if they open the clause after any mentions."""
    pronoun = words.after(words.clause.start, _OPENERS)
    if words.has(pronoun, {Role.MENTION}):
        pronoun = words.after(words.after(pronoun, {Role.MENTION}, 8), {Role.PAUSE, Role.ADVERB}, 1)
    verb = words.after(pronoun + 1, _ADVERBS | {Role.MENTION})
    return (pronoun, verb) if words.has(pronoun, _PRONOUNS) and words.has(verb, _FINITE) else None


def first_person(words: ClauseWords) -> Pick | None:
    """P2: after "I" and a verb, the last noun before an adverbial: "I hate queues at noon"."""
    found = _pronoun_and_verb(words)
    if not found or words.forms[found[0]] not in listed("speaker"):
        return None
    return _object(words, found[1] + 1)


def pronoun_first(words: ClauseWords) -> Pick | None:
    """P3: after another pronoun and a verb, the last noun or pronoun: "you lost my bag"."""
    found = _pronoun_and_verb(words)
    return Pick("P3", words.last_noun(found[0])) if found else None


def actor_first(words: ClauseWords) -> Pick | None:
    """P4: the noun, mention or hashtag that opens the clause: "@zorvex needs a new logo"."""
    opening = words.after(words.clause.start, _OPENERS)
    addressed = words.after(words.after(opening, {Role.MENTION}, 8), {Role.PAUSE}, 1)
    for start in (opening, addressed):
        start = words.after(words.after(start, _DETERMINERS, 1), _MODIFIERS, 4)
        if words.has(start, _THINGS) and words.has(start + 1, {Role.GENITIVE}):
            start += 2
        end = words.after(start, _THINGS | {Role.TIME}, 5)
        verb = words.after(_after_attached(words, end), _ADVERBS, 3)
        if end > start and words.has(verb, _FINITE | {Role.PARTICIPLE}):
            return Pick("P4", end - 1)
    return None


def _after_attached(words: ClauseWords, word: int) -> int:
    """The word after a phrase that hangs on a noun: "the door *of the car*"."""
    if not words.has(word, {Role.COORDINATOR, Role.PREPOSITION, Role.OF}):
        return word
    noun = words.after(words.after(word + 1, _DETERMINERS, 1), {Role.ADJECTIVE}, 1)
    return words.after(noun, _THINGS, 3) if words.has(noun, _THINGS) else word


def no_verb(words: ClauseWords) -> Pick | None:
    """P5: without a verb, the last noun: "such a lovely little cafe"."""
    word = None if words.all(_VERBS) else words.last_noun()
    return None if word is None else Pick("P5", word)


def implied_first_person(words: ClauseWords) -> Pick | None:
    """P2 with its "I" left out, as posts do: "loving the update"."""
    verbs = words.all(_VERBS)
    return _object(words, verbs[0] + 1) if verbs else None


def _object(words: ClauseWords, start: int) -> Pick:
    for linker in words.all({Role.WH_WORD, Role.SUBORDINATOR}, start):
        subject = words.after(words.after(linker + 1, _DETERMINERS, 1), {Role.ADJECTIVE}, 1)
        end = words.after(subject, _THINGS, 4)
        if end > subject and words.has(words.after(end, _ADVERBS, 1), _FINITE):
            # "I love how Zorvex answers my mail" has two targets, and the opinion is of the first.
            return Pick("P2", end - 1, words.last_noun(end))
    nouns = (word for word in words.all(_NOMINALS, start) if words.has(word + 1, _ADVERBIALS))
    return Pick("P2", next(nouns, words.last_noun(start)))


_POSITIONS: Sequence[Callable[[ClauseWords], Pick | None]] = (
    question,
    first_person,
    pronoun_first,
    actor_first,
    no_verb,
    implied_first_person,
)


def pick(words: ClauseWords) -> Pick | None:
    """The first position pattern that matches the clause."""
    return next(filter(None, (pattern(words) for pattern in _POSITIONS)), None)


def is_complaint(words: ClauseWords, marks: Sequence[Mark]) -> bool:
    """P1: a wh-word with negation, engagement or blame: "why won't the app open?".

    marks: The clause's marks.
    """
    return bool(words.all({Role.WH_WORD})) and any(
        mark.label == "ENGAGEMENT" or mark.score < 0 for mark in marks
    )


def matched_patterns(
    roles: Sequence[Role], forms: Sequence[str], clauses: Sequence[Clause]
) -> list[str]:
    """The structural patterns that match a post, then the position pattern of each clause.

    S1 is a post of several clauses, S2 a forwarded post, S3 one with a condition, and S4 one with
    a link.
    """
    structure = {
        "S1": len(clauses) > 1,
        "S2": any(form == "rt" and roles[i + 1] is Role.MENTION for i, form in enumerate(forms)),
        "S3": any(clause.mood == "condition" for clause in clauses),
        "S4": Role.LINK in roles,
    }
    picks = (pick(ClauseWords(roles, forms, clause)) for clause in clauses)
    return [name for name, matched in structure.items() if matched] + [
        found.pattern for found in picks if found
    ]

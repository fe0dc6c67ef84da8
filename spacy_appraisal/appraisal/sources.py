"""Whose attitude it is, where it is not the writer's: reported, observed or quoted."""

from bisect import bisect_left
from itertools import groupby
from operator import attrgetter
from typing import Final

from spacy_appraisal.appraisal.clauses import in_quotation
from spacy_appraisal.appraisal.evaluated import BODY, PERSON, THING, kind_of
from spacy_appraisal.appraisal.phrases import (
    WordRange,
    is_first_person,
    is_passive,
    modified_noun,
    phrase_after,
    phrase_around,
    possessor_of,
    subject_after,
    subject_of,
)
from spacy_appraisal.appraisal.questions import is_challenge
from spacy_appraisal.appraisal.reports import (
    agent_of,
    is_nobody,
    is_writer,
    reported_words,
    speaker_of,
)
from spacy_appraisal.appraisal.wording import (
    GRAMMAR,
    NOMINAL,
    NOUNS,
    REACH,
    VERBAL,
    Hit,
    TaggedWording,
)
from spacy_appraisal.core.word_lists import lists_in
from spacy_appraisal.text.words import BREAK, MENTION, WORD

_SOURCES: Final = lists_in("sources")

_HELD_BY_BODIES: Final = _SOURCES.held_by_bodies | _SOURCES.voiced
_TENSED: Final = ("VBZ", "VBD")
_START: Final = attrgetter("start")


def find_sources(wording: TaggedWording, hits: list[Hit], attitudes: list[Hit]) -> None:
    """Give each attitude that is another's its holder. The innermost holder wins."""
    if wording.has_quotes:
        _mark_quotations(wording, attitudes)
    previous = None
    for hit in hits:
        entry = hit.entry
        is_felt = hit.label == "AFFECT" or entry.evaluates == "object"
        if not (is_felt or entry.category == "attribute") or is_challenge(wording, hit.clause):
            continue
        if not is_felt:
            _report(wording, hit, attitudes)
        else:
            holder = _holder(wording, hit)
            if not holder and previous and _shares_holder(wording, previous, hit):
                holder = previous.source
            previous = hit
            if holder:
                hit.source = holder
                if entry.term in _SOURCES.projecting and entry.pos == "VERB":
                    _report(wording, hit, attitudes)
    if wording.has_quotes:
        _mark_retweet(wording, attitudes)


def _within(attitudes: list[Hit], words: WordRange) -> list[Hit]:
    first = bisect_left(attitudes, words[0], key=_START)
    return attitudes[first : bisect_left(attitudes, words[1], key=_START)]


def _report(wording: TaggedWording, cue: Hit, attitudes: list[Hit]) -> None:
    """ "Critics say the minister is corrupt", "farmers fear that it is a disaster"."""
    words = reported_words(wording, cue, bisect_left(wording.clauses, cue.clause))
    if not words and cue.is_attitude and cue.entry.term in _SOURCES.giving_grounds:
        # "accused him of fraud", "praised her for her courage"
        links = range(cue.end, cue.clause.end)
        link = next((i for i in links[:8] if wording.forms[i] in _SOURCES.before_grounds), 0)
        words = (link, min(cue.clause.end, link + 2 * REACH)) if link else None
    if words and (speaker := speaker_of(wording, cue)):
        for hit in _within(attitudes, words):
            is_speaker = speaker[0] <= hit.start < speaker[1]
            # A feeling that was given its own holder keeps it: "'She hates it,' he said".
            is_nearer = hit.source is not None and hit.start < cue.start and hit.label == "AFFECT"
            if not (is_speaker or is_nearer or wording.kinds[hit.start] != WORD):
                hit.source = speaker


def _mark_quotations(wording: TaggedWording, attitudes: list[Hit]) -> None:
    """A quotation that is set apart names no speaker, so it is its own source."""
    for is_quoted, run in groupby(wording.clauses, lambda c: c.quoted and in_quotation(wording, c)):
        if is_quoted:
            clauses = list(run)
            start, end = clauses[0].start, clauses[-1].end
            while end > start + 1 and wording.kinds[end - 1] == BREAK:
                end -= 1
            for hit in _within(attitudes, (start, end)):
                hit.source = start, end


def _mark_retweet(wording: TaggedWording, attitudes: list[Hit]) -> None:
    """A writer who adds no attitude to a retweet adopts it. Otherwise it is its author's."""
    if not any(hit.score and not hit.clause.quoted for hit in attitudes):
        return
    for clause in wording.clauses:
        author = clause.start + 1
        is_retweet = wording.forms[clause.start] in GRAMMAR.retweet
        if clause.quoted and is_retweet and wording.kinds[author] == MENTION:
            for hit in _within(attitudes, (author, wording.length)):
                hit.source = hit.source or (author, author + 1)
            return


def _shares_holder(wording: TaggedWording, first: Hit, second: Hit) -> bool:
    """ "He expressed gratitude and deep admiration"."""
    return (
        first.clause is second.clause
        and second.start - first.end <= 2
        and wording.forms[first.end] in GRAMMAR.list_joint
        and wording.pos[first.start] == wording.pos[second.start]
        and not is_first_person(wording, second.start - 1)
    )


def _holder(wording: TaggedWording, hit: Hit) -> WordRange | None:
    """Who is said to have a feeling ("she hates it", "their anger"), unless it is the writer."""
    start, entry = hit.start, hit.entry
    pos = wording.pos[start]
    if wording.forms[start - 1] in GRAMMAR.speaker and entry.evaluates != "subject":
        return None
    if wording.kinds[start] != WORD or entry.pos == "INTJ" or hit.clause.mood == "wish":
        return None
    is_told = wording.fine[start] in _TENSED or wording.forms[hit.end] == "by"
    is_formula = wording.lemmas[start] in _SOURCES.formula and not is_told
    if entry.invoked or is_formula or entry.term in _SOURCES.felt_towards:
        return None
    if not GRAMMAR.first_person.isdisjoint(wording.forms[start : hit.end]):
        return None
    if pos == "ADJ" or (entry.pos == "ADJ" and pos != "NOUN"):
        head = _described(wording, hit)
    elif pos in VERBAL or entry.pos == "VERB" or (entry.evaluates and pos not in NOMINAL):
        head = _senser(wording, hit)
    elif pos in NOMINAL:
        head = _owner(wording, hit)
        if head < 0 and hit.negator < 0:
            return _unnamed_owner(wording, hit)
    elif pos == "ADV" and entry.term in _SOURCES.comment_adverb:
        return None
    else:
        head = subject_of(wording, start, hit.clause)
    if head < 0 or wording.lemmas[head] in _SOURCES.anybody or not _can_feel(wording, head, hit):
        return None
    phrase = phrase_around(wording, head)
    if is_writer(wording, phrase) or is_nobody(wording, head):
        return None
    return (hit.end, phrase[1]) if phrase[0] <= start < head else phrase


def _senser(wording: TaggedWording, hit: Hit) -> int:
    """One who "loves" is the subject, and one whom it "annoys" the object; a passive swaps them."""
    start = hit.start
    passive = is_passive(wording, start)
    is_caused = hit.entry.evaluates == "subject"
    if is_caused == passive or (passive and not hit.entry.evaluates):
        subject = subject_of(wording, start, hit.clause)
        # "@ann love it" and "Paris love it" have dropped their "I".
        is_bare = wording.forms[start] == wording.lemmas[start] or wording.fine[start] == "VBG"
        is_singular = wording.fine[subject] in ("NN", "NNP") or wording.kinds[subject] != WORD
        is_dropped = is_bare and is_singular and wording.before_adverbs(start) == subject
        if is_dropped and wording.forms[subject] not in _SOURCES.plural:
            return -1
        # So has "hey Ann loved it", and a participle in a sentence without a finite verb.
        is_addressed = wording.forms[subject - 1] in GRAMMAR.greeting
        sentence_end = min(wording.bounds[hit.clause.sentence + 1], start + 2 * REACH)
        is_loose = wording.fine[start] == "VBG" and not wording.has_finite_verb(
            subject, sentence_end
        )
        return -1 if is_addressed or is_loose else subject
    phrase = agent_of(wording, start) if passive else phrase_after(wording, hit.end)
    return phrase[1] - 1 if phrase else -1


def _described(wording: TaggedWording, hit: Hit) -> int:
    """ "angry voters", "the voters are angry" and "it made them angry"."""
    # A phrase such as "critical of" is followed by its object.
    noun = -1 if wording.pos[hit.end - 1] == "ADP" else modified_noun(wording, hit.end, hit.clause)
    if noun >= 0:
        is_named = wording.pos[noun] == "PROPN" and wording.pos[hit.start - 1] == "DET"
        is_animate = kind_of(wording, noun) in (PERSON, BODY)
        is_greeting = wording.forms[hit.end] in NOUNS.greeted
        if is_greeting or not (is_animate or is_named):
            return -1
        # In "I am a happy customer", the customer is the subject.
        start = phrase_around(wording, noun)[0]
        is_complement = wording.lemmas[wording.before_adverbs(start)] in GRAMMAR.copula
        return subject_of(wording, start, hit.clause) if is_complement else noun
    if (following := subject_after(wording, hit.start, hit.end)) >= 0:
        return following
    subject = subject_of(wording, hit.start, hit.clause)
    if subject < 0:
        return -1
    linking = wording.lemmas[max(0, phrase_around(wording, subject)[0] - 1) : hit.start]
    is_linked = not (GRAMMAR.copula.isdisjoint(linking) and _SOURCES.causing.isdisjoint(linking))
    # Headlines and postmodifiers have no verb: "voters weary of scandal".
    is_complemented = (
        wording.fine[hit.end] in ("IN", "TO") and wording.before_adverbs(hit.start) == subject
    )
    return subject if is_linked or (is_complemented and hit.entry.pos == "ADJ") else -1


def _owner(wording: TaggedWording, hit: Hit) -> int:
    """ "his anger", "the anger of the crowd", "they voiced deep anger"."""
    start, end = hit.start, hit.end
    if (owner := possessor_of(wording, start)) >= 0:
        return owner
    if wording.forms[end] in _SOURCES.before_owner and (phrase := phrase_after(wording, end + 1)):
        is_object = wording.forms[end] == "of" and hit.entry.term in _SOURCES.of_its_object
        is_of_backer = hit.entry.term in _SOURCES.backing and wording.forms[start - 1] != "in"
        if is_of_backer or not is_object:
            return phrase[1] - 1
    for index in range(start - 1, max(hit.clause.start, start - 5) - 1, -1):
        if wording.lemmas[index] in _SOURCES.showing:
            return subject_of(wording, index, hit.clause)
        is_modifier = wording.pos[index] in ("ADJ", "ADV", "DET", "PUNCT")
        if not (is_modifier or wording.forms[index] in _SOURCES.before_shown):
            break
    return -1


def _unnamed_owner(wording: TaggedWording, hit: Hit) -> WordRange | None:
    """ "public anger" and "French support" name a holder of sorts, and "criticism" implies one."""
    before = hit.start - 1
    form = wording.forms[before]
    if before >= hit.clause.start and wording.kinds[before] == WORD:
        is_named = wording.pos[hit.start] == "NOUN" and (
            wording.pos[before] == "PROPN"
            or (form == "us" and not is_first_person(wording, before))
        )
        is_body = form in _SOURCES.whose or form in NOUNS.group or is_named
        if is_body and hit.entry.term in _HELD_BY_BODIES:
            return before, hit.start
    return (hit.start, hit.end) if hit.entry.term in _SOURCES.voiced else None


def _can_feel(wording: TaggedWording, head: int, hit: Hit) -> bool:
    """People, bodies and names can. Any other noun can "fear", but none can "be sad"."""
    if wording.pos[head] == "PRON" or wording.forms[head] in NOUNS.thing_pronoun:
        # "It condemned the raid" speaks of a body, where "it supports video" does not.
        has_spoken = hit.entry.term in _SOURCES.projecting and wording.fine[hit.start] == "VBD"
        is_body = wording.forms[head] == "us" or (wording.forms[head] == "it" and has_spoken)
        return is_body or wording.forms[head] in _SOURCES.third_person
    kind = kind_of(wording, head)
    if kind in (PERSON, BODY):
        return True
    if wording.kinds[head] == MENTION:
        # "@ann loved it" may only be addressed to her.
        return "VBZ" in wording.fine[head + 1 : hit.start + 1]
    if wording.pos[head] == "PROPN":
        return wording.kinds[head] == WORD or hit.entry.evaluates == "object"
    is_mental = hit.entry.evaluates == "object" and wording.pos[hit.start] == "VERB"
    return wording.forms[head] in GRAMMAR.partitive or (
        is_mental and (kind != THING or hit.entry.term in _SOURCES.projecting)
    )

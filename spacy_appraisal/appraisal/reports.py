"""Reported speech and thought: who speaks, and which words are theirs."""

from typing import Final

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.phrases import (
    WordRange,
    is_first_person,
    is_passive,
    phrase_after,
    phrase_around,
    possessor_of,
    subject_of,
)
from spacy_appraisal.appraisal.wording import (
    FINITE,
    GRAMMAR,
    NOMINAL,
    REACH,
    VERBAL,
    Hit,
    TaggedWording,
)
from spacy_appraisal.core.word_lists import lists_in
from spacy_appraisal.text.words import PUNCT, WORD

_SOURCES: Final = lists_in("sources")
_NOBODY: Final = GRAMMAR.negative_subject | _SOURCES.nobody

_LONGEST_REPORT: Final = 80
_LONGEST_QUOTATION: Final = 300


def has_other_voice(wording: TaggedWording, verb: int, clause: Clause) -> bool:
    """ "they say" and "it is said", unlike "we say", "let me say" and "needless to say"."""
    if is_passive(wording, verb) or _inverted_speaker(wording, verb):
        return True
    subject = subject_of(wording, verb, clause)
    if subject < 0:
        # A past tense with no subject has dropped its "I".
        return wording.forms[verb] != wording.lemmas[verb] and wording.fine[verb] != "VBD"
    if wording.forms[subject] == "this":
        return False
    # "you could say" and "one cannot argue" report nobody.
    is_bare = wording.fine[verb] == "VB" or wording.pos[verb - 1] == "AUX"
    is_invited = is_bare and wording.forms[subject] in _SOURCES.generic_speaker
    return not (is_first_person(wording, subject) or is_invited)


def takes_clause(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """Whether a reported clause goes with a word: "shows that prices rose", but "shows a film"."""
    forms, pos = wording.forms, wording.pos
    if forms[end] in _SOURCES.before_quotation and '"' in forms[end : end + 2]:
        return pos[start] not in NOMINAL or forms[end] == ":"
    if forms[end] == "that":
        return wording.has_finite_verb(end + 2, end + 2 * REACH)
    if pos[start] in NOMINAL:
        return False
    if follows_report(wording, start, end, clause):
        return True
    if wording.kinds[end] != WORD or forms[end] == "by":
        # "as Lukes explains, ..." and "as explained by Lukes"
        return "as" in forms[max(0, start - 4) : start] or forms[end] == '"'
    limit = min(clause.end, end + 9)
    for index in range(end + 1, limit):
        if wording.fine[index] in FINITE:
            return pos[end] != "ADP" or forms[end] in _SOURCES.before_circumstance
        if forms[index] in GRAMMAR.question_word or forms[index] in GRAMMAR.nominative:
            return False
        if pos[index] == "CCONJ" and pos[index + 1] in VERBAL:
            return False
        if forms[index] == "that":
            is_told = wording.lemmas[start] in _SOURCES.telling or pos[end] in ("ADP", "ADV")
            return is_told and pos[index + 1] not in ("VERB", "AUX")
    return False


def takes_verdict(wording: TaggedWording, end: int, clause: Clause) -> bool:
    """Whether a verb says what its object is: "called him a liar", "sees it as unfair"."""
    forms, pos = wording.forms, wording.pos
    if wording.lemmas[end - 1] in _SOURCES.needs_as and "as" not in forms[end : end + REACH]:
        return False
    if is_passive(wording, end - 1):
        after = end
    elif phrase := phrase_after(wording, end + (forms[end] in _SOURCES.before_object)):
        after = phrase[1]
    else:
        after = end + (forms[end] in GRAMMAR.demonstrative)
    if "as" in forms[after : min(clause.end, after + 5)]:
        return forms[forms.index("as", after) + 1] not in GRAMMAR.nominative
    if after == end and pos[end - 1] == "VERB" and not is_passive(wording, end - 1):
        return False
    after += forms[after] == '"'
    after += pos[after] == "ADV"
    is_final_participle = wording.fine[after] == "VBG" and wording.kinds[after + 1] != WORD
    is_adjective = pos[after] == "ADJ" or is_final_participle
    is_complement = is_adjective or forms[after] in GRAMMAR.indefinite_article
    is_infinitive = forms[after] == "to" and forms[after + 1] == "be"
    return after < clause.end and (is_complement or is_infinitive)


def follows_report(wording: TaggedWording, start: int, end: int, clause: Clause) -> bool:
    """Whether a short clause tags what went before: "It is bad, critics say", "..., said Lee"."""
    forms = wording.forms
    if _SOURCES.after_report.isdisjoint(forms[max(0, start - REACH) : start]):
        return False
    marks = (i for i in range(start - 1, max(0, start - REACH), -1) if wording.kinds[i] == PUNCT)
    mark = next((i for i in marks if forms[i] in _SOURCES.after_report), 0)
    if not mark or wording.has_finite_verb(mark, wording.before_adverbs(start)):
        return False
    if wording.pos[mark + 1] in ("CCONJ", "SCONJ") or wording.fine[start] == "VBG":
        return False
    if mark + 1 == start or forms[mark] == '"':
        return forms[mark] == '"' or _inverted_speaker(wording, start) is not None
    return wording.kinds[end] != WORD and forms[end] not in ('"', ":") and end <= clause.end


def speaker_of(wording: TaggedWording, cue: Hit) -> WordRange | None:
    """Who a cue reports; the cue's own words if it names nobody; None if it is the writer."""
    start, end = cue.start, cue.end
    forms = wording.forms
    named: WordRange | None = None
    if cue.entry.pos == "NOUN":
        if (owner := possessor_of(wording, start)) >= 0:
            named = phrase_around(wording, owner)
    elif forms[end - 1] in _SOURCES.before_speaker and wording.pos[start] != "AUX":
        named = phrase_after(wording, end)
    elif cue.entry.pos != "VERB":
        voices = (i for i in range(end - 1, start - 1, -1) if forms[i] in _SOURCES.voice)
        named = next(((i, i + 1) for i in voices), None)
    elif is_passive(wording, start):
        named = agent_of(wording, start)
    elif not (named := _inverted_speaker(wording, start)):
        subject = subject_of(wording, start, cue.clause)
        if subject >= 0:
            if is_nobody(wording, subject):
                return None
            named = phrase_around(wording, subject)
    if named and is_writer(wording, named):
        return None
    return named or (start, end)


def agent_of(wording: TaggedWording, verb: int) -> WordRange | None:
    """The doer of a passive: "praised last week by the judges"."""
    ahead = wording.forms[verb + 1 : verb + 6]
    return phrase_after(wording, verb + 2 + ahead.index("by")) if "by" in ahead else None


def is_writer(wording: TaggedWording, phrase: WordRange) -> bool:
    """ "I", "all of us", "we citizens", "me and my wife" and "this newspaper"."""
    forms = wording.forms
    start, end = phrase
    if is_first_person(wording, end - 1) or forms[start - 1] in GRAMMAR.speaker:
        return True
    if forms[start] in _SOURCES.own and forms[end - 1] in _SOURCES.own_work:
        return True
    return forms[start - 1] == "and" and forms[start - 2] in GRAMMAR.first_person


def is_nobody(wording: TaggedWording, head: int) -> bool:
    """ "Few voters trust him" and "nobody calls it good" have no holder but the writer."""
    start, _ = phrase_around(wording, head)
    opening = wording.lemmas[max(0, start - 1) : min(start + 2, head + 1)]
    is_some = "a" in opening and not GRAMMAR.negative_subject.isdisjoint(opening)
    return not (is_some or _NOBODY.isdisjoint(opening))


def reported_words(wording: TaggedWording, cue: Hit, position: int) -> WordRange | None:
    """The words that a cue gives to its speaker. `position` is the index of the cue's clause."""
    start, end, clause = cue.start, cue.end, cue.clause
    entry = cue.entry
    limit = min(clause.end, end + _LONGEST_REPORT)
    is_word = entry.pos in ("VERB", "NOUN")
    if entry.term in _SOURCES.qualifies_a_noun or (not is_word and wording.pos[start - 1] == "DET"):
        return phrase_after(wording, end) or (end, end + 1)
    if _is_tag(wording, cue) if not is_word else follows_report(wording, start, end, clause):
        return _around_tag(wording, cue)
    if entry.pos == "NOUN" and not wording.has_finite_verb(max(clause.start, start - REACH), start):
        # In "his claim that it is unsafe is absurd", the last verb is the writer's.
        verbs = [i for i in range(end, limit) if wording.fine[i] in FINITE]
        if len(verbs) > 1 and wording.forms[end] == "that":
            return end, verbs[-1]
    if not is_word or takes_clause(wording, start, end, clause):
        return end, _report_end(wording, end, position)
    is_infinitive = wording.forms[end] == "to" and entry.term in _SOURCES.takes_infinitive
    if entry.pos == "VERB" and (is_infinitive or takes_verdict(wording, end, clause)):
        return _after_object(wording, end, clause), limit
    if entry.pos == "VERB" and '"' in wording.forms[end : end + REACH]:
        return wording.forms.index('"', end), _report_end(wording, end, position)
    return None


def _is_tag(wording: TaggedWording, cue: Hit) -> bool:
    """ "It is bad, according to critics" and "it is bad, reportedly"."""
    clause = cue.clause
    is_late = clause.start > wording.bounds[clause.sentence] or cue.start > clause.start + 2
    is_last = clause.end == wording.bounds[clause.sentence + 1]
    is_predicate = wording.pos[cue.start - 1] == "AUX" or wording.pos[cue.start] == "AUX"
    return (
        is_late
        and is_last
        and not (
            is_predicate or wording.has_finite_verb(cue.end, min(clause.end, cue.end + 2 * REACH))
        )
    )


def _after_object(wording: TaggedWording, end: int, clause: Clause) -> int:
    """In "called the brave nurse a liar", "brave" is still the writer's."""
    phrase = None if is_passive(wording, end - 1) else phrase_after(wording, end)
    return min(phrase[1], clause.end) if phrase and wording.pos[phrase[1] - 1] != "ADJ" else end


def _inverted_speaker(wording: TaggedWording, verb: int) -> WordRange | None:
    """ "..., said the minister"."""
    if wording.forms[verb - 1] not in _SOURCES.after_report or wording.fine[verb] == "VBG":
        return None
    phrase = phrase_after(wording, verb + 1)
    if not phrase or wording.has_finite_verb(phrase[1], phrase[1] + 2):
        return None
    return None if wording.forms[verb + 1] in GRAMMAR.object_pronoun else phrase


def _around_tag(wording: TaggedWording, cue: Hit) -> WordRange:
    """A tag's sentence, with the whole of a quotation that ends before it or follows it."""
    forms, sentence = wording.forms, cue.clause.sentence
    start = max(wording.bounds[sentence], cue.start - _LONGEST_REPORT)
    end = min(wording.bounds[sentence + 1], cue.end + _LONGEST_REPORT)
    floor = max(0, cue.start - _LONGEST_QUOTATION)
    quotes = [i for i in range(floor, cue.start) if forms[i] == '"'][-2:]
    if len(quotes) == 2 and cue.start - quotes[1] < REACH:
        start = min(start, quotes[0])
    for index in range(cue.end, end + 1):
        if forms[index] == '"':
            return start, max(end, _quotation_end(wording, index))
        if forms[index] in _SOURCES.ends_report:
            return start, index
    return start, end


def _report_end(wording: TaggedWording, start: int, position: int) -> int:
    """A report runs on through its sentence until the writer's own voice comes back."""
    forms, clauses = wording.forms, wording.clauses
    sentence = clauses[position].sentence
    limit = start + _LONGEST_REPORT
    end = min(limit, clauses[position].end)
    is_formal = "that" in forms[start : start + 3]
    for clause in clauses[position + 1 : position + REACH]:
        if clause.sentence != sentence or end == limit:
            break
        if wording.has_finite_verb(start, end) and _returns_to_writer(wording, clause, is_formal):
            break
        end = min(limit, clause.end)
    if forms[start : end + 1].count('"') % 2:
        last = next(i for i in range(end, start - 1, -1) if forms[i] == '"')
        return max(end, _quotation_end(wording, last))
    return end


def _returns_to_writer(wording: TaggedWording, clause: Clause, is_formal: bool) -> bool:
    """ "They say it is great | but it is dull", "| and I love it", "| what a lie"."""
    forms, start = wording.forms, clause.start
    if forms[start] in _SOURCES.ends_report or forms[start - 1] in _SOURCES.ends_report:
        return "that" not in forms[start + 1 : start + 2]
    if not GRAMMAR.speaker.isdisjoint(forms[start : start + 2]):
        return True
    # A second reported clause would repeat "that": "said that it is good, and they were right".
    if is_formal and forms[start - 1] == "," and forms[start + 1] in GRAMMAR.nominative:
        return forms[start] == "and"
    is_linked = wording.pos[start] in ("CCONJ", "SCONJ", "ADP") or wording.fine[start] == "VBG"
    return not (is_formal or is_linked or forms[start] in GRAMMAR.relative)


def _quotation_end(wording: TaggedWording, opening: int) -> int:
    ahead = wording.forms[opening + 1 : opening + _LONGEST_QUOTATION]
    return opening + 2 + ahead.index('"') if '"' in ahead else opening

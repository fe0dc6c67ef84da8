"""Splits a text into clauses. Every word is in exactly one."""

from typing import Final

from spacy_appraisal.appraisal.analysis import Clause, as_clause
from spacy_appraisal.appraisal.mood import MOOD_CUES, sentence_moods, unmarked_mood
from spacy_appraisal.appraisal.wording import FINITE, GRAMMAR, NOMINAL, REACH, VERBAL, TaggedWording
from spacy_appraisal.text.words import BREAK, EMOJI, EMOTICON, HASHTAG, MENTION, PUNCT, QUOTED, URL

_CUE_FORMS: Final = (
    GRAMMAR.clause_punctuation | GRAMMAR.conjunction | GRAMMAR.weak_conjunction | GRAMMAR.retweet
)
_CUE_KINDS: Final = frozenset({EMOJI, EMOTICON, HASHTAG, BREAK})
_TRAILING: Final = frozenset({PUNCT, EMOJI, EMOTICON, BREAK, URL})
_CLOSING: Final = _TRAILING | {""}
_NOUN_PHRASE: Final = NOMINAL | {"DET", "ADJ", "NUM", "PRON", "ADV", "PART"}
_NEEDS_COMPLEMENT: Final = frozenset({"DET", "ADP", "AUX", "PART", "CCONJ", "SCONJ"})
_AUXILIARY: Final = ("AUX", "PART")
_AWAITS_SEQUEL: Final = GRAMMAR.negative_subject | GRAMMAR.wishing | GRAMMAR.raising | {"one"}
_QUOTED_STYLES: Final = frozenset(style for style in range(4 * QUOTED) if style & QUOTED)
_LONGEST_ASIDE: Final = 8


def find_clauses(wording: TaggedWording) -> list[Clause]:
    """The clauses. A conjunction opens its clause, and punctuation closes one."""
    forms, kinds, lemmas = wording.forms, wording.kinds, wording.lemmas
    cues = [i for i in range(wording.length) if forms[i] in _CUE_FORMS or kinds[i] in _CUE_KINDS]
    cues.append(wording.length)
    has_moods = not MOOD_CUES.isdisjoint(lemmas)
    clauses: list[Clause] = []
    retweet = wording.length
    position = after_aside = 0
    bounds = wording.bounds
    for sentence in range(len(bounds) - 1):
        start, end = bounds[sentence], bounds[sentence + 1]
        starts = [start]
        while (cue := cues[position]) < end:
            position += 1
            if kinds[cue + 1] == MENTION and forms[cue] in GRAMMAR.retweet:
                cut = cue
                if cue < retweet and _follows_comment(wording, cue):
                    retweet, wording.has_quotes = cue, True
            elif cue < after_aside or (cue + 1 == end and kinds[cue] != HASHTAG):
                continue
            elif (
                forms[cue] in GRAMMAR.aside_mark
                and (lemmas[cue - 1] in _AWAITS_SEQUEL or _awaits_predicate(wording, cue))
                and (after := _after_aside(wording, cue, end))
            ):
                after_aside = wording.asides[cue] = after
                continue
            else:
                cut = _cut(wording, cue, starts[-1], end)
            if starts[-1] < cut < end:
                starts.append(cut)
        if has_moods and not MOOD_CUES.isdisjoint(lemmas[start:end]):
            for first, stop, mood in sentence_moods(wording, starts, end):
                clauses.append(as_clause((first, stop, sentence, mood, first >= retweet)))
            continue
        mood = unmarked_mood(wording, start, end)
        for stop in starts[1:]:
            clauses.append(as_clause((start, stop, sentence, mood, start >= retweet)))
            start, mood = stop, "statement"
        clauses.append(as_clause((start, end, sentence, mood, start >= retweet)))
    if not _QUOTED_STYLES.isdisjoint(wording.styles):
        wording.has_quotes = True
        return [c._replace(quoted=True) if in_quotation(wording, c) else c for c in clauses]
    return clauses


def in_quotation(wording: TaggedWording, clause: Clause) -> bool:
    """Whether a clause is in a quotation that Markdown or HTML sets apart."""
    return bool(wording.styles[(clause.start + clause.end - 1) // 2] & QUOTED)


def _awaits_predicate(wording: TaggedWording, mark: int) -> bool:
    """Whether a mark follows the likes of "was", "was never" or "was by no means"."""
    forms, pos = wording.forms, wording.pos
    if pos[mark - 1] in _AUXILIARY or forms[mark - 1] in GRAMMAR.negative_adverb:
        return True
    return forms[mark - 2] == "no" and pos[mark - 3] == "ADP" and pos[mark - 4] == "AUX"


def _after_aside(wording: TaggedWording, mark: int, end: int) -> int:
    """The word after an aside that interrupts a clause ("was never, I think, good"), or 0."""
    forms, before = wording.forms, mark - 1
    if forms[before] == "one" and forms[before - 1] != "no":
        return 0
    if forms[before] == "no" or forms[before - 1] in GRAMMAR.before_elliptical_not:
        return 0
    ahead = forms[mark + 2 : min(end, mark + 2 + _LONGEST_ASIDE)]
    closing = ")" if forms[mark] == "(" else forms[mark]
    if closing not in ahead or wording.is_joining_hyphen(mark):
        return 0
    after = mark + 3 + ahead.index(closing)
    if after >= end or forms[after] in _CUE_FORMS or wording.is_joining_hyphen(after - 1):
        return 0
    if _awaits_predicate(wording, mark):
        return 0 if forms[after] in GRAMMAR.subject_pronoun else after
    if wording.lemmas[before] in GRAMMAR.raising or wording.lemmas[before] in GRAMMAR.wishing:
        return after if forms[after] == "that" else 0
    # A negative subject waits for its verb, and a fronted negative for its auxiliary.
    return after if wording.fine[after] in FINITE or forms[mark + 1] == "if" else 0


def _cut(wording: TaggedWording, cue: int, start: int, end: int) -> int:
    """Where a cue starts a new clause, or 0 if it starts none."""
    forms, kinds = wording.forms, wording.kinds
    form, kind = forms[cue], kinds[cue]
    if kind == HASHTAG:
        return cue if _is_afterthought(wording, cue) else 0
    if kind in _TRAILING:
        if kinds[cue + 1] in _TRAILING and forms[cue + 1] not in ("(", '"'):
            return cue + 2 if kinds[cue + 2] not in _TRAILING else 0
        if form == "(":
            return cue
        return 0 if _joins_words(wording, cue, start) else cue + 1
    if form in GRAMMAR.conjunction:
        return _conjunction_cut(wording, cue, start)
    if form == "as" and wording.pos[cue - 1] in ("ADJ", "ADV"):
        return 0
    if form in GRAMMAR.coordinator and VERBAL.isdisjoint(
        wording.pos[max(start, cue - REACH) : cue]
    ):
        return 0
    return cue if _clause_follows(wording, cue + 1, end) else 0


def _conjunction_cut(wording: TaggedWording, cue: int, start: int) -> int:
    """ "nothing but trouble" and "nice though" stay whole; "even if" opens at "even"."""
    form, before = wording.forms[cue], wording.forms[cue - 1]
    if form == "but" and before in GRAMMAR.before_prepositional_but:
        return cue if wording.forms[cue - 2] == "at" else 0
    if form in GRAMMAR.final_conjunction and wording.kinds[cue + 1] in _CLOSING:
        return 0
    if cue == start + 1 and wording.pos[start] == "CCONJ":
        return 0
    return cue - 1 if form in GRAMMAR.focusable and before in GRAMMAR.focusing else cue


def _joins_words(wording: TaggedWording, cue: int, start: int) -> bool:
    """Whether a sign stands inside a phrase: "well-made", "a clean, quiet room", "I ❤ Rome"."""
    pos = wording.pos
    if wording.forms[cue] != ",":
        if wording.kinds[cue] == PUNCT:
            return wording.is_joining_hyphen(cue)
        return wording.forms[cue - 1] in GRAMMAR.speaker
    if pos[cue - 1] == pos[cue + 1] == "ADJ":
        return pos[cue + 2] not in NOMINAL or pos[cue - 2] == "DET" or cue - 1 == start
    listed = cue + 2 if pos[cue + 1] == "DET" else cue + 1
    return (
        pos[cue - 1] in NOMINAL
        and pos[listed] in NOMINAL
        and wording.forms[listed + 1] in GRAMMAR.list_joint
    )


def _is_afterthought(wording: TaggedWording, cue: int) -> bool:
    """Whether a hashtag comments on the post ("on hold #fail") or is part of it ("is #great")."""
    kinds, pos, starts = wording.kinds, wording.pos, wording.starts
    if cue == 0 or starts[cue - 1] == starts[cue]:
        return False
    if kinds[cue - 1] == HASHTAG:
        return True
    if pos[cue - 1] in _NEEDS_COMPLEMENT or wording.fine[cue - 1] == "PRP$":
        return False
    after = cue + 1
    while kinds[after] == HASHTAG and after < cue + REACH:
        after += 1
    is_one_word = kinds[cue + 1] != HASHTAG or starts[cue + 1] != starts[cue]
    if pos[cue - 1] in ("VERB", "ADJ") and is_one_word and pos[cue] in NOMINAL:
        return False
    if wording.forms[cue - 1] in GRAMMAR.degree_adverb:
        return False
    return kinds[after] == HASHTAG or kinds[after] in _CLOSING


def _clause_follows(wording: TaggedWording, index: int, end: int) -> bool:
    """Whether a subject and its verb come next: "and the waiter was rude"."""
    if wording.forms[index] in GRAMMAR.nominative:
        return True
    has_subject = False
    for i in range(index, min(end, index + 7)):
        if wording.fine[i] in FINITE:
            return has_subject
        pos = wording.pos[i]
        if pos not in _NOUN_PHRASE or (has_subject and wording.forms[i] in GRAMMAR.subject_pronoun):
            return False
        has_subject = has_subject or pos in NOMINAL or pos == "PRON"
    return False


def _follows_comment(wording: TaggedWording, retweet: int) -> bool:
    """Whether the writer says anything before "RT @name"."""
    return any(
        wording.kinds[i] not in (MENTION, PUNCT, BREAK) and wording.forms[i] not in GRAMMAR.retweet
        for i in range(max(0, retweet - REACH), retweet)
    )

"""Splits a post into clauses. Every word is in exactly one."""

from spacy_appraisal.appraisal.analysis import Clause, as_clause
from spacy_appraisal.appraisal.mood import sentence_moods
from spacy_appraisal.appraisal.post import FINITE, NOMINAL, REACH, VERBAL, Post
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.words import BREAK, EMOJI, EMOTICON, HASHTAG, MENTION, PUNCT, URL

_PUNCTUATION = word_list("grammar.clause_punctuation")
_CONJUNCTIONS = word_list("grammar.conjunction")
_WEAK_CONJUNCTIONS = word_list("grammar.weak_conjunction")
_BEFORE_PREPOSITIONAL_BUT = word_list("grammar.before_prepositional_but")
_SUBJECT_PRONOUNS = word_list("grammar.subject_pronoun")
_CUE_FORMS = _PUNCTUATION | _CONJUNCTIONS | _WEAK_CONJUNCTIONS | {"rt", "retweet"}
_CUE_KINDS = frozenset({EMOJI, EMOTICON, HASHTAG, BREAK})
_TRAILING = frozenset({PUNCT, EMOJI, EMOTICON, BREAK, URL})
_NOUN_PHRASE = NOMINAL | {"DET", "ADJ", "NUM", "PRON", "ADV", "PART"}
_NEEDS_COMPLEMENT = frozenset({"DET", "ADP", "AUX", "PART", "CCONJ", "SCONJ"})


def find_clauses(post: Post) -> list[Clause]:
    """The post's clauses. A conjunction opens its clause, and punctuation closes one."""
    forms, kinds = post.forms, post.kinds
    cues = [i for i, form in enumerate(forms) if form in _CUE_FORMS or kinds[i] in _CUE_KINDS]
    cues.append(post.length)
    clauses: list[Clause] = []
    quote = post.length
    position = 0
    bounds = [*post.sentence_starts, post.length]
    for sentence in range(len(bounds) - 1):
        end = bounds[sentence + 1]
        starts = [bounds[sentence]]
        while (cue := cues[position]) < end:
            position += 1
            if kinds[cue + 1] == MENTION and forms[cue] in ("rt", "retweet"):
                cut = cue
                if cue < quote and _follows_comment(post, cue):
                    quote = cue
            else:
                cut = _cut(post, cue, starts[-1], end)
            if starts[-1] < cut < end:
                starts.append(cut)
        for start, stop, mood in sentence_moods(post, starts, end):
            clauses.append(as_clause((start, stop, sentence, mood, start >= quote)))
    return clauses


def _cut(post: Post, cue: int, start: int, end: int) -> int:
    """Where a cue starts a new clause, or 0 if it starts none."""
    form, kind = post.forms[cue], post.kinds[cue]
    if kind == HASHTAG:
        return cue if _is_afterthought(post, cue) else 0
    if kind in _TRAILING:
        if post.kinds[cue + 1] in _TRAILING and post.forms[cue + 1] not in ("(", '"'):
            return cue + 2 if post.kinds[cue + 2] not in _TRAILING else 0
        if form == "(":
            return cue
        return 0 if _joins_words(post, cue, start) else cue + 1
    if form in _CONJUNCTIONS:
        return _conjunction_cut(post, cue, start)
    if form == "as" and post.pos[cue - 1] in ("ADJ", "ADV"):
        return 0
    if form in ("and", "or") and VERBAL.isdisjoint(post.pos[max(start, cue - REACH) : cue]):
        return 0
    return cue if _clause_follows(post, cue + 1, end) else 0


def _conjunction_cut(post: Post, cue: int, start: int) -> int:
    """ "nothing but trouble" and "nice though" stay whole; "even if" opens at "even"."""
    form, before = post.forms[cue], post.forms[cue - 1]
    if form == "but" and before in _BEFORE_PREPOSITIONAL_BUT and post.forms[cue - 2] != "at":
        return 0
    if form in ("though", "however") and post.kinds[cue + 1] in ("", *_TRAILING):
        return 0
    if cue == start + 1 and post.pos[start] == "CCONJ":
        return 0
    return cue - 1 if form in ("if", "though") and before in ("even", "as", "only") else cue


def _joins_words(post: Post, cue: int, start: int) -> bool:
    """Whether a sign stands inside a phrase: "well-made", "a clean, quiet room", "I ❤ Rome"."""
    pos = post.pos
    if post.forms[cue] != ",":
        if post.kinds[cue] == PUNCT:
            return post.is_joining_hyphen(cue)
        return post.forms[cue - 1] in ("i", "we")
    if pos[cue - 1] == pos[cue + 1] == "ADJ":
        return pos[cue + 2] not in NOMINAL or pos[cue - 2] == "DET" or cue - 1 == start
    listed = cue + 2 if pos[cue + 1] == "DET" else cue + 1
    return (
        pos[cue - 1] in NOMINAL
        and pos[listed] in NOMINAL
        and post.forms[listed + 1] in (",", "and", "or")
    )


def _is_afterthought(post: Post, cue: int) -> bool:
    """Whether a hashtag comments on the post ("on hold #fail") or is part of it ("is #great")."""
    if cue == 0 or post.starts[cue - 1] == post.starts[cue]:
        return False
    if post.kinds[cue - 1] == HASHTAG:
        return True
    if post.pos[cue - 1] in _NEEDS_COMPLEMENT or post.fine[cue - 1] == "PRP$":
        return False
    after = cue + 1
    while post.kinds[after] == HASHTAG and after < cue + REACH:
        after += 1
    is_one_word = post.kinds[cue + 1] != HASHTAG or post.starts[cue + 1] != post.starts[cue]
    if post.pos[cue - 1] in ("VERB", "ADJ") and is_one_word and post.pos[cue] in NOMINAL:
        return False
    if post.forms[cue - 1] in ("so", "very", "really", "too"):
        return False
    return post.kinds[after] in ("", HASHTAG, *_TRAILING)


def _clause_follows(post: Post, index: int, end: int) -> bool:
    """Whether a subject and its verb come next: "and the waiter was rude"."""
    if post.forms[index] in ("i", "we", "he", "she", "they"):
        return True
    has_subject = False
    for i in range(index, min(end, index + 7)):
        if post.fine[i] in FINITE:
            return has_subject
        if post.pos[i] not in _NOUN_PHRASE:
            return False
        if has_subject and post.forms[i] in _SUBJECT_PRONOUNS:
            return False
        has_subject = has_subject or post.pos[i] in NOMINAL or post.pos[i] == "PRON"
    return False


def _follows_comment(post: Post, retweet: int) -> bool:
    """Whether the writer says anything before "RT @name"."""
    return any(
        post.kinds[i] not in (MENTION, PUNCT, BREAK) and post.forms[i] not in ("rt", "retweet")
        for i in range(max(0, retweet - REACH), retweet)
    )

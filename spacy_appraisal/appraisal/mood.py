"""Whether a clause states, asks, supposes or wishes."""

from itertools import chain, pairwise, repeat

from spacy_appraisal.appraisal.post import FINITE, NOMINAL, REACH, VERBAL, Post
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.words import MENTION, PUNCT

_CONDITION_OPENERS = word_list("grammar.condition_opener")
_QUESTION_WORDS = word_list("grammar.question_word")
_SUBJECT_PRONOUNS = word_list("grammar.subject_pronoun")
_ASKING = word_list("grammar.asking")
_INDEFINITE_ASKERS = word_list("grammar.indefinite_asker")
_RHETORICAL_CUES = word_list("grammar.rhetorical_cue")
_DEMONSTRATIVES = word_list("grammar.demonstrative")
_RAISING = word_list("grammar.raising")
_WISHING = word_list("grammar.wishing")
_CUES = _CONDITION_OPENERS | _WISHING | {"?", "?!", "whether"}

Stretch = tuple[int, int, str]
"""A clause's first word, the word after its last, and its mood."""


def sentence_moods(post: Post, starts: list[int], end: int) -> list[Stretch]:
    """The clauses of one sentence, given where each starts."""
    if _CUES.isdisjoint(post.lemmas[starts[0] : end]):
        mood = _unmarked_mood(post, starts[0], end)
        if len(starts) == 1:
            return [(starts[0], end, mood)]
        moods = chain([mood], repeat("statement"))
        return list(zip(starts, [*starts[1:], end], moods, strict=False))
    clauses: list[Stretch] = []
    for start, stop in pairwise([*starts, end]):
        mood = _own_mood(post, start, stop)
        main = _main_clause_start(post, start, stop) if mood == "condition" else stop
        clauses.append((start, main, mood))
        if main < stop:
            clauses.append((main, stop, "statement"))
    _mark_questions(post, clauses)
    if any(mood == "condition" for _, _, mood in clauses):
        return [(a, b, "consequence" if mood == "statement" else mood) for a, b, mood in clauses]
    return clauses


def is_unfulfilled_wish(post: Post, index: int, end: int) -> bool:
    """Whether "wish" opens a clause ("I wish it worked"), unlike in "wish you luck"."""
    return (
        post.lemmas[index] in _WISHING
        and post.forms[index] != "wishes"
        and not FINITE.isdisjoint(post.fine[index + 2 : min(end, index + 8)])
    )


def _opening(post: Post, start: int, stop: int) -> int:
    """The first word after any addressee, conjunction or interjection."""
    while start < stop - 1 and (
        post.kinds[start] in (MENTION, PUNCT)
        or post.pos[start] in ("CCONJ", "INTJ")
        or post.forms[start] in ("so", "only")
    ):
        start += 1
    return start


def _own_mood(post: Post, start: int, stop: int) -> str:
    """The mood that a clause's own words show: "if ...", "whether ...", "I wish ..."."""
    first = _opening(post, start, stop)
    form = post.forms[first]
    if form == "whether" or (form == "if" and post.lemmas[first - 1] in _ASKING):
        return "question"
    if form in _CONDITION_OPENERS:
        return "wish" if post.forms[first + 1] == "only" else "condition"
    if any(is_unfulfilled_wish(post, i, stop) for i in range(first, min(stop, first + 5))):
        return "wish"
    return "statement"


def _main_clause_start(post: Post, start: int, stop: int) -> int:
    """Where a condition ends without a comma: "if it rains | we stay in"."""
    has_verb = False
    for i in range(start + 2, min(stop, start + 2 * REACH)):
        opens = post.forms[i] == "then" or (
            post.forms[i] in _SUBJECT_PRONOUNS and post.fine[i + 1] in FINITE
        )
        if has_verb and opens and post.lemmas[i - 1] not in _RAISING and post.pos[i - 1] != "SCONJ":
            return i
        has_verb = has_verb or post.pos[i] in VERBAL
    return stop


def _unmarked_mood(post: Post, start: int, end: int) -> str:
    """A question can lack its mark: "is it any good", "does anyone like it"."""
    while post.kinds[start] == MENTION:
        start += 1
    if post.forms[start] in _QUESTION_WORDS and post.pos[start + 1] == "AUX":
        return _question_mood(post, start, end, "!" in post.forms[start:end])
    if post.pos[start] != "AUX" or "!" in post.forms[start:end]:
        return "statement"
    subject = post.forms[start + 1]
    inverted = subject in _SUBJECT_PRONOUNS or subject in _INDEFINITE_ASKERS
    if post.forms[start] in ("is", "are", "does"):
        inverted = inverted or subject in ("the", *_DEMONSTRATIVES)
    if inverted and post.fine[start] in FINITE and post.forms[start] not in ("may", "had"):
        return _question_mood(post, start, end, False)
    return "statement"


def _mark_questions(post: Post, clauses: list[Stretch]) -> None:
    """A question runs from its opening to its mark: "Awful food, | can I get a refund?"."""
    pending = 0
    for last, (start, stop, _) in enumerate(clauses):
        words = post.forms[start:stop]
        if "?" not in words and "?!" not in words:
            continue
        openings = (k for k in range(pending, last + 1) if _opens_question(post, *clauses[k][:2]))
        first = next(openings, last)
        mood = _question_mood(post, _opening(post, *clauses[first][:2]), stop, "?!" in words)
        for k in range(first, last + 1):
            if clauses[k][2] == "statement":
                clauses[k] = (*clauses[k][:2], mood)
        pending = last + 1


def _opens_question(post: Post, start: int, stop: int) -> bool:
    first = _opening(post, start, stop)
    form = post.forms[first]
    return post.pos[first] == "AUX" or form in _QUESTION_WORDS or form in _INDEFINITE_ASKERS


def _question_mood(post: Post, first: int, stop: int, exclaimed: bool) -> str:
    """ "Is it good?" asks. "Why is it so slow?" and "How cute is this?" tell."""
    forms = post.forms[first : min(stop, first + 2 * REACH)]
    rhetorical = (
        exclaimed
        or forms[0] == "why"
        or forms[:2] == ["how", "come"]
        or "not" in post.lemmas[first + 1 : first + 3]
        or not _RHETORICAL_CUES.isdisjoint(forms[1:])
        or _is_exclamative(post, first, stop)
        or _asks_for_the_extreme(post, first, stop)
        or _is_statement_with_query(post, first, stop)
    )
    return "rhetorical" if rhetorical else "question"


def _is_exclamative(post: Post, first: int, stop: int) -> bool:
    """ "How cute is this?", "What a mess?" and "How can anyone like it?"."""
    form, following = post.forms[first], post.forms[first + 1]
    if form == "what":
        return following in ("a", "an")
    if form == "who":
        return following == "would"
    if form != "how":
        return False
    if post.pos[first + 1] in ("ADJ", "ADV") and following not in ("much", "many", "long", "often"):
        return post.forms[first + 3] in ("you", *_DEMONSTRATIVES) or post.forms[first + 2] == "can"
    return following in ("can", "could", "dare") and post.forms[first + 2] not in ("i", "we")


def _asks_for_the_extreme(post: Post, first: int, stop: int) -> bool:
    """ "Could it be any worse?" and "Am I the only one who hates it?"."""
    forms = post.forms[first : min(stop, first + REACH)]
    if forms[0] in ("could", "can") and "any" in forms:
        after = first + forms.index("any") + 1
        return post.fine[after] in ("JJR", "RBR")
    return forms[:4] == ["am", "i", "the", "only"]


def _is_statement_with_query(post: Post, first: int, stop: int) -> bool:
    """ "I hate this update can you undo it?" opens as a statement, and its verdict stands."""
    is_subject = post.forms[first] in ("i", "this", "it") or post.pos[first] in NOMINAL
    return is_subject and any(
        post.pos[i] == "AUX"
        and post.forms[i + 1] in _SUBJECT_PRONOUNS
        and not FINITE.isdisjoint(post.fine[first:i])
        for i in range(first + 3, min(stop, first + 2 * REACH))
    )

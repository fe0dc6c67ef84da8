"""Names carry no attitude, whatever words they are made of."""

from spacy_appraisal.appraisal.analysis import Clause
from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.post import FINITE, NOMINAL, REACH, Post
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.words import CAPITALS, NUMBER, TITLE, WORD

_COPULAS = word_list("grammar.copula")
_NAME_HEADS = word_list("nouns.name_head")


def is_name(post: Post, start: int, end: int, clause: Clause, entry: Entry) -> bool:
    """Whether a capitalised term is part of a name: "Pleasant Street", "we saw Breaking Bad"."""
    if post.kinds[start] != WORD or post.forms[start] == "i" or entry.pos == "INTJ":
        return False
    if post.lemmas[end] in _NAME_HEADS and _is_capitalised(post, end):
        is_named = True
    elif start == clause.start or post.kinds[start - 1] not in (WORD, NUMBER):
        is_named = _opens_named_subject(post, start, end)
    elif entry.pos == "AUX":
        is_named = True
    elif end - start > 1:
        is_named = _is_named_phrase(post, start, end, entry)
    else:
        is_named = _is_named_word(post, start, clause)
    return is_named and _is_prose(post, clause)


def _opens_named_subject(post: Post, start: int, end: int) -> bool:
    """Any first word has a capital, so more is needed: "Breaking Bad is on", "Will Smith is"."""
    after = end
    while _is_capitalised(post, after) and after < end + 3:
        after += 1
    return post.pos[start] == "PROPN" and (
        post.fine[after] in FINITE or (after > end and post.forms[after] == "'s")
    )


def _is_named_phrase(post: Post, start: int, end: int, entry: Entry) -> bool:
    """ "we watched Train Wreck", unlike the greeting in "and a Happy Birthday"."""
    is_feeling = entry.category in ("happiness", "satisfaction", "inclination")
    return not is_feeling and post.pos[end - 1] == "PROPN" and _is_capitalised(post, end - 1)


def _is_named_word(post: Post, index: int, clause: Clause) -> bool:
    """ "a flight to Nice" and "the Golden Globes", unlike "it was Amazing"."""
    follows_capital = index - 1 > clause.start and _is_capitalised(post, index - 1)
    if post.pos[index] == "PROPN":
        is_said_of = post.lemmas[index - 1] in _COPULAS or post.pos[index - 1] == "ADV"
        return follows_capital or _is_capitalised(post, index + 1) or not is_said_of
    if _is_capitalised(post, index + 1):
        return post.pos[index + 1] == "PROPN"
    is_place = post.forms[index - 1] in ("to", "from", "at")
    return is_place or (post.pos[index - 1] == "ADP" and post.pos[index + 1] not in NOMINAL)


def _is_capitalised(post: Post, index: int) -> bool:
    return post.kinds[index] == WORD and post.styles[index] == TITLE and post.forms[index] != "i"


def _is_prose(post: Post, clause: Clause) -> bool:
    """Whether capitals mean anything here, as they do not in "This Is A Great Phone"."""
    start = max(post.sentence_starts[clause.sentence], clause.start - REACH)
    return any(
        post.kinds[i] == WORD
        and not post.styles[i] & (TITLE | CAPITALS)
        and post.starts[i] > post.ends[i - 1]
        for i in range(max(start, 1), min(clause.end, clause.start + 2 * REACH))
    )

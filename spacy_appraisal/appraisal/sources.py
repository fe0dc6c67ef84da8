"""Whose attitude it is, where it is not the writer's."""

from collections.abc import Sequence

from spacy_appraisal.appraisal.post import NOMINAL, REACH, Hit, Post
from spacy_appraisal.core.word_lists import word_list

_SPEAKERS = word_list("grammar.speaker")
_IN_NOUN_PHRASE = NOMINAL | {"DET", "ADJ", "NUM"}


def attribute(post: Post, hits: Sequence[Hit]) -> None:
    """Give each reported attitude its holder: "Critics say the minister is corrupt"."""
    for position, cue in enumerate(hits):
        if cue.entry.category != "attribute" or cue.entry.pos != "VERB":
            continue
        source = _subject(post, cue.start)
        for hit in hits[position + 1 : position + REACH]:
            if hit.is_attitude and hit.clause is cue.clause:
                hit.source = source


def _subject(post: Post, verb: int) -> tuple[int, int] | None:
    head = post.before_adverbs(verb)
    if post.pos[head] == "PRON":
        return None if post.forms[head] in _SPEAKERS else (head, head + 1)
    if post.pos[head] not in NOMINAL:
        return None
    start = head
    while start > max(0, head - REACH) and post.pos[start - 1] in _IN_NOUN_PHRASE:
        start -= 1
    return start, head + 1

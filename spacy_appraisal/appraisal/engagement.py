"""Engagement: how hedges, other voices, contrast and irony weigh on an attitude."""

from collections.abc import Sequence

from spacy_appraisal.appraisal.groups import is_outburst, is_presupposed
from spacy_appraisal.appraisal.post import REACH, Hit, Post
from spacy_appraisal.core.word_lists import word_list

_SPEAKERS = word_list("grammar.speaker")

# One point of an engagement's value commits the writer this much more, or less.
_COMMITMENT = 0.15
_CONCEDED = 0.5
_COUNTERING = 1.2
_IRONY = -1.0


def engage(post: Post, hits: Sequence[Hit]) -> None:
    """Apply each engagement to the attitudes that it governs."""
    for position, hit in enumerate(hits):
        if hit.label != "ENGAGEMENT":
            continue
        entry = hit.entry
        if not entry.value and entry.category != "counter":
            continue
        before = hits[max(0, position - REACH) : position]
        after = hits[position + 1 : position + REACH]
        if entry.when == "tag":
            _ironise(hit, before)
        elif entry.type == "contrast":
            _contrast(post, hit, before, after)
        elif entry.type == "concession":
            _concede(post, hit, after)
        elif entry.value and entry.category != "deny":
            _commit(post, hit, before, after)


def _commit(post: Post, cue: Hit, before: Sequence[Hit], after: Sequence[Hit]) -> None:
    """ "definitely bad" is stronger than "possibly bad", or than "bad, I guess"."""
    governed = [hit for hit in after if hit.is_attitude and hit.clause is cue.clause]
    if not governed and cue.clause.end - cue.clause.start <= cue.end - cue.start + 1:
        sentence = cue.clause.sentence
        governed = [h for h in (*before, *after) if h.is_attitude and h.clause.sentence == sentence]
    for hit in governed:
        if not is_outburst(post, hit) and not is_presupposed(post, hit):
            hit.scale(1 + _COMMITMENT * cue.entry.value, cue)


def _contrast(post: Post, cue: Hit, before: Sequence[Hit], after: Sequence[Hit]) -> None:
    """In "nice lobby but a horrible stay", the verdict is what follows "but"."""
    sentence = cue.clause.sentence
    opens_sentence = cue.start == post.sentence_starts[sentence]
    conceded = []
    for hit in reversed(before):
        if hit.clause.sentence < sentence - opens_sentence or hit.entry.type == "contrast":
            break
        if hit.entry.term in ("not only", "not just"):
            return
        if hit.is_attitude and hit.clause.quoted == cue.clause.quoted:
            conceded.append(hit)
    for hit in conceded:
        hit.scale(_CONCEDED, cue)
    for hit in after if conceded else ():
        if hit.clause.sentence != sentence or hit.entry.type == "contrast":
            return
        if hit.is_attitude:
            hit.scale(_COUNTERING, cue)


def _concede(post: Post, cue: Hit, after: Sequence[Hit]) -> None:
    """In "although the queue was annoying, we had fun", the queue counts for less."""
    for hit in after:
        # A comma may be missing before the main clause: "despite the rain we had fun".
        has_moved_on = not _SPEAKERS.isdisjoint(post.forms[cue.end + 1 : hit.start])
        if hit.clause is not cue.clause or has_moved_on:
            return
        if hit.is_attitude and not is_outburst(post, hit):
            hit.scale(_CONCEDED, cue)


def _ironise(cue: Hit, before: Sequence[Hit]) -> None:
    """ "Great service #not" and "great service /s" take their praise back."""
    for hit in before:
        if hit.is_attitude and hit.score > 0:
            hit.negator = cue.start
            hit.scale(_IRONY, cue)

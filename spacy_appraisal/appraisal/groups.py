"""The shape of an appraisal group: which of two neighbouring attitudes is its head."""

from spacy_appraisal.appraisal.entries import Entry
from spacy_appraisal.appraisal.evaluated import modified_noun
from spacy_appraisal.appraisal.post import NOMINAL, Hit, Post
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.words import EMOJI, EMOTICON, WORD

_DEFINITES = word_list("grammar.definite")
_SCALING_ADJECTIVES = word_list("grammar.scaling_adjective")
_HARMLESS_IN_EXCESS = word_list("grammar.harmless_in_excess")
_SPOILING = word_list("grammar.spoiling")
_OVERCOME = word_list("grammar.overcome")

_INTENSIFIER = Entry("", "", "force", "intensification", 1.3, "", "", "")
_OVERCOME_BY = _INTENSIFIER._replace(value=1.2, when="postposed")
# "too small" is a complaint though "small" is none; the value 0 is made negative by "too".
_EXCESSIVE = Entry("", "ADJ", "composition", "balance", 0.0, "", "", "")
_SUFFICIENT = _EXCESSIVE._replace(value=2.0)


def regroup(post: Post, hits: list[Hit]) -> list[Hit]:
    """The hits, with attitudes that only scale a neighbour turned into graduation."""
    grouped: list[Hit] = []
    praised_sentence = -1
    for position, hit in enumerate(hits):
        following = hits[position + 1] if position + 1 < len(hits) else None
        adjacent = following if following and following.start == hit.end else None
        if hit.is_attitude:
            if adjacent and adjacent.is_attitude and _scales(post, hit, adjacent):
                hit = Hit(hit.start, hit.end, hit.clause, _INTENSIFIER)
            elif grouped and _is_spoilt(post, grouped[-1], hit):
                hit.scale(0.0, grouped[-1])
            elif hit.entry.term in _OVERCOME and hit.clause.sentence == praised_sentence:
                hit = Hit(hit.start, hit.end, hit.clause, _OVERCOME_BY)
            elif post.kinds[hit.start] == WORD:
                praised_sentence = hit.clause.sentence if hit.score >= 2 else -1
        elif hit.entry.category == "deny":
            praised_sentence = -1
        grouped.append(hit)
        if hit.entry.type == "excess" and not adjacent and _is_measure(post, hit.end, hit):
            grouped.append(Hit(hit.end, hit.end + 1, hit.clause, _EXCESSIVE))
        elif hit.entry.category == "deny" and (measure := _before_enough(post, hit, following)):
            grouped.append(Hit(measure, measure + 1, hit.clause, _SUFFICIENT))
    return grouped


def is_outburst(post: Post, hit: Hit) -> bool:
    """Emoji and interjections stand outside the grammar, so nothing denies or questions them."""
    return hit.entry.pos == "INTJ" or post.kinds[hit.start] in (EMOJI, EMOTICON)


def is_presupposed(post: Post, hit: Hit) -> bool:
    """ "this awful app" and "these idiots" stand in a question, a condition or a denial."""
    is_blaming_noun = post.pos[hit.start] == "NOUN" and hit.entry.value < 0
    if not is_blaming_noun and (post.pos[hit.start] != "ADJ" or post.fine[hit.start] == "JJS"):
        return False
    index = hit.start - 1
    while index > hit.start - 4 and post.pos[index] in ("ADJ", "ADV"):
        if post.forms[index] == "most":
            return False
        index -= 1
    if post.forms[index] not in _DEFINITES or post.pos[index] == "AUX":
        return False
    # "not the right size" and "not my fault" deny the word itself.
    if post.lemmas[index - 1] == "not" or post.forms[index - 1] == "never":
        return False
    if post.lemmas[index - 1] == "be" and post.pos[index - 2] in ("PRON", "NOUN", "PROPN"):
        return False
    return is_blaming_noun or modified_noun(post, hit.end, hit.clause) >= 0


def is_comparative(post: Post, hit: Hit) -> bool:
    """ "better", "happier", "more useful"."""
    return (
        post.fine[hit.start] in ("JJR", "RBR")
        or post.forms[hit.start - 1] in ("more", "less")
        or post.forms[hit.start] in ("better", "worse")
    )


def _scales(post: Post, first: Hit, second: Hit) -> bool:
    """ "horribly rude" and "a great disappointment" hold one attitude each."""
    if first.end - first.start > 1 or first.clause is not second.clause:
        return False
    form = post.forms[first.start]
    if first.entry.pos == "ADV" and form.endswith("ly"):
        return second.entry.pos == "ADJ" and post.fine[second.start] != "VBN"
    return form in _SCALING_ADJECTIVES and post.pos[second.start] in NOMINAL and second.score < 0


def _is_spoilt(post: Post, first: Hit, second: Hit) -> bool:
    """No praise is left in "false hope" or "lost my trust", and no blame in "good shit"."""
    if first.score * second.score >= 0 or first.clause is not second.clause:
        return False
    if first.entry.term in _SPOILING:
        between = post.pos[first.end : second.start]
        return (
            len(between) <= 2
            and {"DET", "PRON"}.issuperset(between)
            and second.entry.pos in ("ADJ", "NOUN")
        )
    return (
        first.end == second.start
        and (first.score < 0 or first.entry.category == "reaction")
        and first.entry.pos == "ADJ"
        and post.pos[second.start] in NOMINAL
        and post.kinds[second.start] == WORD
    )


def _before_enough(post: Post, negator: Hit, following: Hit | None) -> int:
    """The adjective of "not big enough" if it has no attitude of its own, or else 0."""
    index = negator.end + (post.lemmas[negator.end] == "be")
    is_free = following is None or following.start > index
    is_measure = post.pos[index] in ("ADJ", "ADV") and post.forms[index + 1] == "enough"
    return index if is_free and is_measure else 0


def _is_measure(post: Post, index: int, too: Hit) -> bool:
    """Whether "too" stands before a word with no attitude of its own: "too small"."""
    return (
        index < too.clause.end
        and post.pos[index] in ("ADJ", "ADV", "NOUN")
        and post.forms[index] not in _HARMLESS_IN_EXCESS
    )

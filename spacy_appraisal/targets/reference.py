"""What a pronoun, a remark on a link or a complaint is about."""

from collections.abc import Iterator
from functools import cache

from spacy_appraisal.appraisal.wording import NOMINAL
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.targets.leanings import CERTAIN, Leanings
from spacy_appraisal.targets.post import AppraisedPost, Extent, listed
from spacy_appraisal.text.words import HASHTAG, MENTION, URL, WORD

_REACH = 30
_WORDS_WORTH_CERTAINTY = 25


@cache
def _people() -> frozenset[str]:
    return word_list("nouns.person") - word_list("nouns.person_or_thing")


def is_source(post: AppraisedPost, word: int) -> bool:
    """Whether a mention only says whose post this was: "RT @zorvex:", "via @zorvex"."""
    return word > 0 and post.words.forms[word - 1] in listed("crediting")


def addressee(post: AppraisedPost) -> int | None:
    """The mention that a post is said to: "@zorvex where is my order", "never again @zorvex"."""
    kinds, coarse = post.words.kinds, post.tags.coarse
    if MENTION not in kinds:
        return None
    mentions = [w for w, kind in enumerate(kinds) if kind == MENTION and not is_source(post, w)]
    # "Stuck in traffic with @anna" is not said to her.
    return next((word for word in mentions if not word or coarse[word - 1] != "ADP"), None)


def antecedent(post: AppraisedPost, pronoun: int, leanings: Leanings) -> int | None:
    """The last word of what a pronoun stands for: "I got a *kettle* for my aunt and it leaks".

    Of the earlier nouns that agree with it, the network's likeliest target wins, with a
    preference for the nearer one.
    """
    form = post.words.forms[pronoun]
    if form in listed("addressee"):
        return addressee(post)
    coarse = post.tags.coarse
    candidates = [
        word
        for word in range(max(pronoun - _REACH, 0), pronoun)
        if coarse[word] in NOMINAL and coarse[word + 1] not in NOMINAL and _agrees(post, word, form)
    ]
    return max(
        candidates,
        key=lambda word: leanings.target[word] / CERTAIN + word / _WORDS_WORTH_CERTAINTY,
        default=None,
    )


def _agrees(post: AppraisedPost, word: int, pronoun: str) -> bool:
    lemma, tag = post.tags.lemmas[word], post.tags.fine[word]
    # An opening mention is spoken to, not about.
    if lemma in listed("time", "light") or word == addressee(post) == 0:
        return False
    named, plural, person = post.tags.coarse[word] == "PROPN", tag.endswith("S"), lemma in _people()
    if pronoun in listed("person_pronoun"):
        return not plural and (named or person)
    if pronoun in listed("plural_pronoun"):
        return plural or named or lemma in listed("collective")
    return pronoun in listed("thing_pronoun") and not person and (named or not plural)


def central_links(post: AppraisedPost) -> Iterator[tuple[int, int, Extent]]:
    """S4: each link in a sentence that has no noun: "Love this https://...".

    It comes with the sentence's index and words. A link alone in its sentence belongs to the one
    before.
    """
    kinds, (_, coarse, _, starts) = post.words.kinds, post.tags
    for sentence, (start, end) in enumerate(zip(starts, [*starts[1:], len(kinds)], strict=True)):
        if URL not in kinds[start:end]:
            continue
        link = kinds.index(URL, start)
        if sentence and WORD not in kinds[start:end]:
            sentence -= 1
            start = starts[sentence]
        naming = (coarse[w] in NOMINAL and kinds[w] in (WORD, HASHTAG) for w in range(start, end))
        if not any(naming):
            yield link, sentence, (start, end)

"""What a pronoun, a remark on a link or a complaint is about."""

from typing import Final

from spacy_appraisal.appraisal.wording import NOMINAL
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.targets.leanings import CERTAIN, Leanings
from spacy_appraisal.targets.post import AppraisedPost, Extent, listed
from spacy_appraisal.text.words import HASHTAG, MENTION, URL, WORD

_REACH: Final = 30
_WORDS_WORTH_CERTAINTY: Final = 25
_PEOPLE: Final = word_list("nouns.person") - word_list("nouns.person_or_thing")
_CREDITING: Final = listed("crediting")


def is_source(post: AppraisedPost, word: int) -> bool:
    """Whether a mention only says whose post this was: "RT @zorvex:", "via @zorvex"."""
    return word > 0 and post.words.forms[word - 1] in _CREDITING


def addressee(post: AppraisedPost) -> int | None:
    """The mention that a post is said to: "@zorvex where is my order", "never again @zorvex"."""
    kinds, coarse = post.words.kinds, post.tags.coarse
    for word, kind in enumerate(kinds):
        # "Stuck in traffic with @anna" is not said to her.
        if kind == MENTION and not (is_source(post, word) or (word and coarse[word - 1] == "ADP")):
            return word
    return None


def antecedent(post: AppraisedPost, pronoun: int, leanings: Leanings) -> int | None:
    """The last word of what a pronoun stands for: "I got a *kettle* for my aunt and it leaks".

    Of the earlier nouns that agree with it, the network's likeliest target wins, with a
    preference for the nearer one.
    """
    form = post.words.forms[pronoun]
    if form in listed("addressee"):
        return addressee(post)
    coarse = post.tags.coarse
    best, best_merit = None, -1
    for word in range(max(pronoun - _REACH, 0), pronoun):
        if coarse[word] in NOMINAL and coarse[word + 1] not in NOMINAL:
            merit = leanings.target[word] * _WORDS_WORTH_CERTAINTY + word * CERTAIN
            if merit > best_merit and _agrees(post, word, form):
                best, best_merit = word, merit
    return best


def _agrees(post: AppraisedPost, word: int, pronoun: str) -> bool:
    lemma, tag = post.tags.lemmas[word], post.tags.fine[word]
    # An opening mention is spoken to, not about.
    if lemma in listed("time", "light") or (not word and post.words.kinds[0] == MENTION):
        return False
    named, plural, person = post.tags.coarse[word] == "PROPN", tag.endswith("S"), lemma in _PEOPLE
    if pronoun in listed("person_pronoun"):
        return not plural and (named or person)
    if pronoun in listed("plural_pronoun"):
        return plural or named or lemma in listed("collective")
    return pronoun in listed("thing_pronoun") and not person and (named or not plural)


def central_links(post: AppraisedPost) -> list[tuple[int, int, Extent]]:
    """S4: each link in a sentence that has no noun: "Love this https://...".

    It comes with the sentence's index and words. A link alone in its sentence belongs to the one
    before.
    """
    kinds, coarse, starts = post.words.kinds, post.tags.coarse, post.tags.sentence_starts
    links = []
    for sentence, start in enumerate(starts):
        end = starts[sentence + 1] if sentence + 1 < len(starts) else len(kinds)
        if URL not in kinds[start:end]:
            continue
        link = kinds.index(URL, start)
        owner = sentence - 1 if sentence and WORD not in kinds[start:end] else sentence
        words = range(starts[owner], end)
        if not any(coarse[word] in NOMINAL and kinds[word] in (WORD, HASHTAG) for word in words):
            links.append((link, owner, (starts[owner], end)))
    return links

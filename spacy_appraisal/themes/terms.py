"""The words and phrases of a sample that could be keywords."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from spacy_appraisal.core.subject_vectors import packaged_vectors, stems_of, unit
from spacy_appraisal.core.word_lists import word_list
from spacy_appraisal.text.vocabulary import packaged_vocabulary
from spacy_appraisal.themes.wording import Wording

DENIALS = frozenset({"n't", "not", "no", "never", "unable"})
_CONTENT_TAGS = frozenset({"NOUN", "PROPN", "VERB", "ADJ"})
_PARTICLES = frozenset({"in", "up", "out", "off"})
_CLASSING = {("is", word) for word in ("a", "an", "the", "my", "one")}
_NEVER = word_list("themes.time") | word_list("themes.empty") | word_list("themes.light")
_VERDICTS = sorted(word_list("themes.verdict"))
_VERDICT_LIKENESS = 0.6
_MAX_TERMS = 500
# A longer post is read a sentence at a time.
_PASSAGE_WORDS = 45


class Passage(NamedTuple):
    """A short post, or one sentence of a long one."""

    post: Wording
    words: range

    @property
    def forms(self) -> Sequence[str]:
        """Its words' standard forms."""
        return self.post.forms[self.words.start : self.words.stop]

    @property
    def tags(self) -> Sequence[str]:
        """Their parts of speech."""
        return self.post.tags[self.words.start : self.words.stop]

    @property
    def tone(self) -> int:
        """1 for praise, -1 for blame or for something that does not happen, and else 0."""
        score = sum(score for start, _, score in self.post.attitudes if start in self.words)
        return 1 if score > 0 else -1 if score or not DENIALS.isdisjoint(self.forms) else 0


class Term(NamedTuple):
    """A word or a fixed pair of words, in any inflection.

    text: Its commonest spelling.
    roots: Its words' roots.
    passages: The indices of those that have it.
    as_noun: The share of its uses as a noun.
    as_name: The share as a proper noun.
    pointed_at: The share as the thing under review: "this *app*", "*Tetris* is a classic".
    followers: How often each root follows it.
    """

    text: str
    roots: tuple[str, ...]
    passages: Sequence[int]
    as_noun: float
    as_name: float
    pointed_at: float
    followers: Counter[str]


def passages_of(posts: Sequence[Wording]) -> list[Passage]:
    """The posts in pieces that are mostly about one thing."""
    passages = []
    for post in posts:
        starts = post.sentence_starts if len(post.forms) > _PASSAGE_WORDS else [0]
        passages += [Passage(post, range(*ends)) for ends in pairwise([*starts, len(post.forms)])]
    return passages


def terms_of(passages: Sequence[Passage], barred: Iterable[str] = ()) -> list[Term]:
    """The frequent terms that name a subject, the commonest first. None has a `barred` root."""
    roots = packaged_vectors().roots
    fewest = 2 if len(passages) < 300 else 3 + len(passages) // 3000
    subjects = _subject_words(passages, fewest).difference(barred)
    pairs = _fixed_pairs(passages, subjects, fewest)
    uses: dict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
    for number, passage in enumerate(passages):
        found, words = [roots[form] for form in passage.forms], passage.words
        done = 0
        for at, root in enumerate(found):
            if (pair := tuple(found[at : at + 2])) in pairs and at >= done:
                uses[pair].append((number, words[at]))
                done = at + 2
            elif root in subjects and at >= done:
                uses[root,].append((number, words[at]))
    terms = [_term(key, places, passages) for key, places in uses.items()]
    terms.sort(key=lambda term: (-len(term.passages), term.text))
    return [term for term in terms[:_MAX_TERMS] if len(term.passages) >= fewest]


def _term(
    roots: tuple[str, ...], places: Sequence[tuple[int, int]], passages: Sequence[Passage]
) -> Term:
    uses = [(passages[number].post, word) for number, word in places]
    spellings: Counter[str] = Counter()
    for post, word in uses:
        # A noun reads better in a name: `delay` before `delayed`.
        is_noun = post.tags[word + len(roots) - 1] == "NOUN"
        spellings[" ".join(post.forms[word : word + len(roots)])] += 3 if is_noun else 1
    tags = Counter(post.tags[word + len(roots) - 1] for post, word in uses)
    following = (
        form
        for post, word in uses
        for form in post.forms[word + len(roots) : word + len(roots) + 1]
    )
    pointed_at = sum(_is_pointed_at(post.forms, word, word + len(roots)) for post, word in uses)
    return Term(
        max(sorted(spellings), key=spellings.__getitem__),
        roots,
        sorted({number for number, _ in places}),
        (tags["NOUN"] + tags["PROPN"]) / len(uses),
        tags["PROPN"] / len(uses),
        pointed_at / len(uses),
        Counter(map(packaged_vectors().roots.__getitem__, following)),
    )


def _is_pointed_at(forms: Sequence[str], start: int, end: int) -> bool:
    is_classed = tuple(forms[end : end + 2]) in _CLASSING
    return is_classed or (start > 0 and forms[start - 1] == "this")


def _subject_words(passages: Sequence[Passage], fewest: int) -> set[str]:
    """The roots of content words, less times, empty words, verdicts and the firms' own names."""
    vectors = packaged_vectors()
    tagged = Counter(
        pair for passage in passages for pair in zip(passage.forms, passage.tags, strict=True)
    )
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    barred = set(_NEVER)
    for (form, tag), count in tagged.items():
        tags[vectors.roots[form]][tag] += count
        if (
            form in _NEVER
            or (tag != "NOUN" or form[-1] == "s")
            and _NEVER.intersection(stems_of(form))
        ):
            barred.add(vectors.roots[form])
    names = _own_names(tags, len(passages))
    words = [
        root
        for root, counts in tags.items()
        if counts.total() >= fewest
        and 3 * sum(counts[tag] for tag in _CONTENT_TAGS) > 2 * counts.total()
        and root.isalpha()
        and len(root) > 1
        and root not in barred
        and root not in names
    ]
    likeness = unit(vectors.of(words)) @ unit(vectors.of(_VERDICTS)).T
    is_verdict = np.max(likeness, axis=1) > _VERDICT_LIKENESS
    return {word for word, verdict in zip(words, is_verdict, strict=True) if not verdict}


def _own_names(tags: dict[str, Counter[str]], passages: int) -> set[str]:
    """Names, and the words that begin a much addressed handle: `united` of `@united_help`."""
    vocabulary, vectors = packaged_vocabulary(), packaged_vectors()
    handles = [root[1:] for root in tags if root[0] == "@" and tags[root].total() > passages / 100]
    return {
        root
        for root, counts in tags.items()
        if (len(root) > 3 and any(handle.startswith(root) for handle in handles))
        or root not in vectors
        or (
            root not in vocabulary.standard
            and (vocabulary.is_name(root) or 2 * counts["PROPN"] > counts.total())
        )
        or (vocabulary.is_name(root) and 2 * counts["PROPN"] > counts.total())
    }


def _fixed_pairs(
    passages: Sequence[Passage], subjects: set[str], fewest: int
) -> set[tuple[str, ...]]:
    """Compounds and verbs with a particle that stand together more often than not."""
    roots = packaged_vectors().roots
    singles: Counter[str] = Counter()
    pairs: Counter[tuple[str, ...]] = Counter()
    for passage in passages:
        tagged = [(roots[form], tag) for form, tag in zip(passage.forms, passage.tags, strict=True)]
        singles.update(root for root, _ in tagged)
        for (first, tag), (second, next_tag) in pairwise(tagged):
            is_compound = tag != "VERB" and next_tag in ("NOUN", "PROPN") and second in subjects
            if first in subjects and (is_compound or (second in _PARTICLES and tag == "VERB")):
                pairs[first, second] += 1
    return {
        pair
        for pair, count in pairs.items()
        if count >= max(fewest, 4, 0.35 * min(map(singles.__getitem__, pair)))
    }

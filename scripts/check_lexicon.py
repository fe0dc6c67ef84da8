"""Check the lexicon's values against labelled posts: `python -m scripts.check_lexicon`.

A term's association is how far the labels (-1, 0 or 1) of the training posts that hold it lie
from their corpus's mean, shrunk towards 0 where the posts are few. The lists are for review: a
post's label is about the whole post, so a word can be listed for the company that it keeps.
"""

import math
import random
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from statistics import correlation, mean
from typing import Annotated, NamedTuple, TypeVar

import typer
from spacy.language import Language

import spacy_appraisal
from scripts import corpora
from spacy_appraisal.appraisal.clauses import find_clauses
from spacy_appraisal.appraisal.lexicon import Lexicon, packaged_lexicon
from spacy_appraisal.appraisal.matching import find_hits
from spacy_appraisal.appraisal.scoring import SCORINGS
from spacy_appraisal.appraisal.wording import TaggedWording
from spacy_appraisal.tagging.tags import tags_of
from spacy_appraisal.text.words import EMOJI, EMOTICON, HASHTAG, WORD, words_of

# The polar labels of all corpora. Surprise, curiosity and the like count as neutral.
_POSITIVE = frozenset(
    {"positive", "happiness", "fun", "enthusiasm", "admiration", "amusement", "approval", "caring"}
    | {"desire", "excitement", "gratitude", "joy", "love", "optimism", "pride", "relief"}
)
_NEGATIVE = frozenset(
    {"negative", "worry", "hate", "boredom", "anger", "annoyance", "disappointment", "disapproval"}
    | {"disgust", "embarrassment", "fear", "grief", "nervousness", "remorse", "sadness"}
)
_MEANINGFUL = frozenset({WORD, HASHTAG, EMOJI, EMOTICON})
_PRIOR_POSTS = 5
# Labels spread by about this much in every corpus, and a rare term's own spread is unreliable.
_LABEL_DEVIATION = 0.75
_STANDARD_ERRORS = 2
_STRENGTH_TOLERANCE = 1.5
_POLAR = 0.35

Key = TypeVar("Key", bound=Hashable)


class Sense(NamedTuple):
    """An entry without its category, which changes with what is evaluated."""

    term: str
    pos: str
    when: str
    value: float

    def __str__(self) -> str:
        return " ".join(filter(None, (self.term, self.pos, self.when, f"{self.value:+g}")))


class CheckedPost(NamedTuple):
    """What the lexicon makes of one post.

    corpus: The post's corpus.
    polarity: Its label: -1, 0 or 1.
    entries: The attitudes that it asserts, without the negated ones.
    unlisted: Its words with no entry, names aside, if it has no attitude to explain its label.
    """

    corpus: str
    polarity: int
    entries: frozenset[Sense]
    unlisted: frozenset[str]


class Association(NamedTuple):
    """A term's smoothed lean towards positive or negative posts, and its number of posts."""

    lean: float
    posts: int

    @property
    def margin(self) -> float:
        """How far chance alone can move the lean."""
        return _STANDARD_ERRORS * _LABEL_DEVIATION / math.sqrt(self.posts + _PRIOR_POSTS)


def polarity_of(labels: Iterable[str]) -> int:
    """1 or -1 where a post's labels lean only one way, else 0."""
    names = set(labels)
    return bool(names & _POSITIVE) - bool(names & _NEGATIVE)


def training_posts() -> list[tuple[str, tuple[str, int]]]:
    """Each training post with its corpus and polarity."""
    return [
        (row.text, (corpus, polarity_of(row.label.split(","))))
        for corpus in ("semeval2017_a", "goemotions", "crowdflower", "opener")
        for row in corpora.read(corpus, "train")
    ]


def read_posts(
    nlp: Language, lexicon: Lexicon, posts: Iterable[tuple[str, tuple[str, int]]]
) -> Iterator[CheckedPost]:
    """Match the lexicon in each post, as the appraisal tagger does."""
    listed = {entry.term for entry in lexicon.entries}
    for doc, (corpus, polarity) in nlp.pipe(posts, as_tuples=True):
        wording = TaggedWording(words_of(doc), tags_of(doc))
        wording.clauses = find_clauses(wording)
        found = find_hits(wording, lexicon)
        hits = SCORINGS["context"](wording, found) if found else []
        attitudes = [hit for hit in hits if hit.is_attitude]
        asserted = (hit.entry for hit in attitudes if hit.score * hit.entry.value > 0)
        senses = frozenset(Sense(e.term, e.pos, e.when, e.value) for e in asserted)
        words = zip(wording.forms, wording.lemmas, wording.kinds, wording.pos, strict=True)
        unlisted = (
            lemma
            for form, lemma, kind, pos in words
            if kind in _MEANINGFUL and pos != "PROPN" and listed.isdisjoint((form, lemma))
        )
        yield CheckedPost(corpus, polarity, senses, frozenset(() if attitudes else unlisted))


def associations(posts: Sequence[tuple[str, int, Iterable[Key]]]) -> dict[Key, Association]:
    """Each term's association, from each post's corpus, polarity and terms."""
    polarities = defaultdict(list)
    for corpus, polarity, _ in posts:
        polarities[corpus].append(polarity)
    usual = {corpus: mean(values) for corpus, values in polarities.items()}
    leans = defaultdict(list)
    for corpus, polarity, terms in posts:
        for term in terms:
            leans[term].append(polarity - usual[corpus])
    return {
        term: Association(sum(values) / (len(values) + _PRIOR_POSTS), len(values))
        for term, values in leans.items()
    }


def doubts(found: Mapping[Sense, Association]) -> dict[str, dict[Sense, Association]]:
    """The entries that the data contradict, under the kind of contradiction.

    Strength is judged by the line through all entries' values and leans. A lean levels off as
    it nears the end of the labels' scale, so only the faint entries can be shown too weak.
    """
    products = sum(entry.value * association.lean for entry, association in found.items())
    slope = products / sum(entry.value**2 for entry in found)
    kinds: dict[str, dict[Sense, Association]] = {
        "Wrong sign": {},
        "Too strong": {},
        "Too weak": {},
    }
    for entry, association in found.items():
        agreement = association.lean if entry.value > 0 else -association.lean
        gap = agreement - slope * abs(entry.value)
        tolerance = max(association.margin, slope * _STRENGTH_TOLERANCE)
        if agreement < -association.margin / 2:
            kinds["Wrong sign"][entry] = association
        elif gap < -tolerance:
            kinds["Too strong"][entry] = association
        elif gap > tolerance and abs(entry.value) <= 2:
            kinds["Too weak"][entry] = association
    return kinds


def _show(title: str, terms: Mapping[str, Association], most: int) -> None:
    print(f"\n{title} ({len(terms)}): term, association, posts")
    for term, (lean, posts) in sorted(terms.items(), key=lambda t: (-t[1].posts, t[0]))[:most]:
        print(f"  {term:<36}{lean:+.2f}{posts:>7}")


def main(
    sample: Annotated[int | None, typer.Option(min=5000, help="Read only this many posts.")] = None,
    min_posts: Annotated[int, typer.Option(min=1, help="Skip terms in fewer posts.")] = 10,
    most: Annotated[int, typer.Option(min=1, help="The longest list to print.")] = 100,
) -> None:
    """List the entries that the training splits contradict, and polar words with no entry."""
    posts = training_posts()
    if sample and sample < len(posts):
        posts = random.Random(0).sample(posts, sample)
    nlp = spacy_appraisal.load(
        exclude=["hybrid_target_matcher", "pattern_resemblance", "emotion_classifier"]
    )
    readings = list(read_posts(nlp, packaged_lexicon(), posts))

    matched = associations([(r.corpus, r.polarity, r.entries) for r in readings])
    found = {entry: a for entry, a in matched.items() if a.posts >= min_posts}
    if len({entry.value for entry in found}) < 2:
        raise SystemExit(f"Too few entries are in {min_posts} posts. Lower --min-posts.")
    agreeing = mean(entry.value * a.lean > 0 for entry, a in found.items())
    r = correlation([entry.value for entry in found], [a.lean for a in found.values()])
    print(f"{len(found):,} entries are in at least {min_posts} of {len(readings):,} posts.")
    print(f"The sign agrees for {agreeing:.1%}; values and associations correlate at {r:.2f}.")
    for kind, entries in doubts(found).items():
        _show(kind, {str(entry): a for entry, a in entries.items()}, most)

    unlisted = associations([(r.corpus, r.polarity, r.unlisted) for r in readings if r.unlisted])
    polar = {
        word: a
        for word, a in unlisted.items()
        if a.posts >= min_posts and abs(a.lean) > max(_POLAR, a.margin)
    }
    _show("Polar words with no entry", polar, most)


if __name__ == "__main__":
    typer.run(main)

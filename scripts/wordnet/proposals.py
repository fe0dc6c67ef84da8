"""Which of a seed's WordNet relatives are likely to share its attitude."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from scripts.wordnet.senses import (
    PARTS_OF_SPEECH,
    is_mostly_participle,
    plain,
    relatives,
    share,
    spelling,
    usage,
)
from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.appraisal.entries import LABELS, Entry, term_words

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import Synset

MIN_SHARE = 0.5
"""How much of a proposed word's use must be in senses that came from the seeds."""


class Proposal(NamedTuple):
    """A new lexicon row, with what a reviewer needs to judge it."""

    entry: Entry
    seed: str
    relation: str
    gloss: str


class _Link(NamedTuple):
    proposal: Proposal
    sense: Synset
    support: float


def is_attitude(entry: Entry) -> bool:
    """Whether a row can be a seed: engagement, graduation and `none` rows cannot."""
    return LABELS[entry.category] in ATTITUDES and entry.value != 0


def parts_of_speech(entry: Entry) -> list[str]:
    """Those of a row's parts of speech in which WordNet has its term."""
    return [pos for pos in PARTS_OF_SPEECH if entry.pos in ("", pos) and usage(entry.term, pos)]


class _Polarities:
    """What the known words say about WordNet's senses."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._signs: dict[str, set[bool]] = defaultdict(set)
        for entry in filter(is_attitude, entries):
            self._signs[plain(entry.term)].add(entry.value > 0)

    def _votes(self, words: Iterable[str], seed: Entry) -> int:
        """The words with the seed's sign, less those with the other."""
        others = set(map(plain, words)) - {plain(seed.term)}
        signs = (sign for word in others for sign in self._signs.get(word, ()))
        return sum(1 if sign == (seed.value > 0) else -1 for sign in signs)

    def agreement(self, sense: Synset, seed: Entry) -> int:
        """Above zero where a sense's words have the seed's sign and its antonyms the other."""
        lemmas = sense.lemmas()
        antonyms = (spelling(antonym) for lemma in lemmas for antonym in lemma.antonyms())
        return self._votes(map(spelling, lemmas), seed) - self._votes(antonyms, seed)


def _seed_senses(seed: Entry, pos: str, known: _Polarities) -> Iterator[tuple[Synset, float]]:
    """The senses in which a seed has its attitude, each with how well that is supported.

    Those are its first sense and any that known words confirm: "foul" as "disgusting", but
    not as "out of play". A row with a context is for a rarer sense, so its first gets no favour.
    """
    senses = usage(seed.term, pos)
    total = sum(senses.values())
    for rank, (sense, count) in enumerate(senses.items()):
        agreement = known.agreement(sense, seed)
        if agreement > 0 or (agreement == 0 and rank == 0 and not seed.when):
            yield sense, count / total


def _links(seed: Entry, known: _Polarities) -> Iterator[_Link]:
    for pos in parts_of_speech(seed):
        for seed_sense, support in _seed_senses(seed, pos, known):
            for word, relation, sense in relatives(seed_sense):
                if known.agreement(sense, seed) >= 0:
                    entry = seed._replace(term=word, pos=pos, when="")
                    proposal = Proposal(entry, seed.term, relation, sense.definition())
                    yield _Link(proposal, sense, support)


def _is_dependable(links: list[_Link], min_share: float) -> bool:
    """Whether the word that these links lead to has one sign, and has it in most of its uses."""
    word = links[0].proposal.entry.term
    return (
        len({link.proposal.entry.value > 0 for link in links}) == 1
        and share(word, {link.sense for link in links}) >= min_share
        and not is_mostly_participle(word)
    )


def _closeness(link: _Link) -> tuple[bool, float]:
    return link.proposal.relation == "synonym", link.support


def propose(
    seeds: Sequence[Entry], lexicon: Sequence[Entry] = (), *, min_share: float = MIN_SHARE
) -> list[Proposal]:
    """New rows for the seeds' synonyms and hyponyms, sorted as the lexicon is.

    seeds: The rows to grow. A new word takes the labels of the closest one.
    lexicon: Further known words. They are evidence for the checks and are never proposed.
    min_share: How much of a word's use must be in the senses that the seeds led to.
    """
    entries = [*seeds, *lexicon]
    known = _Polarities(entries)
    listed = {term_words(entry.term) for entry in entries}
    links_of: dict[tuple[str, ...], list[_Link]] = defaultdict(list)
    for seed in sorted(filter(is_attitude, seeds)):
        for link in _links(seed, known):
            if (words := term_words(link.proposal.entry.term)) not in listed:
                links_of[words].append(link)

    proposals = []
    for links in links_of.values():
        if _is_dependable(links, min_share):
            for pos in {link.proposal.entry.pos for link in links}:
                alike = (link for link in links if link.proposal.entry.pos == pos)
                proposals.append(max(alike, key=_closeness).proposal)
    return sorted(proposals, key=lambda proposal: (proposal.entry.category, proposal.entry))

"""The posts behind a finding, with the most typical first."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_appraisal.report.keywords import keys_in, places_of, usual_wording
from spacy_appraisal.report.ledger import SHUFFLED, Ledger, PostFilter, stored_highlights
from spacy_appraisal.report.passages import Highlight, MarkedText
from spacy_appraisal.report.shares import Share, beyond_chance
from spacy_appraisal.themes.statements import pooled

QUOTES = 20
QUOTE_LENGTH = 300
PREVIEW_LENGTH = 200

_CANDIDATES = 100
_WORDINGS = 4
# What it adds to a quote's merit, of about 4 at most, to have the usual wording and group.
_SAID, _USUAL_GROUP = 0.4, 0.5
_BACKGROUND_POSTS = 20_000
_BACKGROUND_WORDS = 4_000
_FULL_SENTENCE = 8
_ALIKE = 0.7
_LEAST_WORD_SHARE = 0.08
_LEAST_LIFT = 2


class Quote(NamedTuple):
    """A post, or the part of it that matters, and where it comes from."""

    passage: MarkedText
    citation: str
    group: str
    hour: int | None


class Backing(NamedTuple):
    """What stands behind a finding: its number of posts, some of them, and their telling words.

    wordings: What the posts most often say of a theme or target, with their numbers.
    """

    posts: int
    quotes: Sequence[Quote]
    words: Sequence[str] = ()
    wordings: Sequence[tuple[str, int]] = ()


class _Contender(NamedTuple):
    quote: Quote
    keys: set[str]
    clarity: float
    is_repeat: bool
    wording: str


class Quoter:
    """Draws posts from a ledger.

    names: The groups' names, which tell nothing about their posts.
    background: How many of a sample of `sampled` posts have each of the commoner words.
    """

    def __init__(self, ledger: Ledger, names: Sequence[str] = ()) -> None:
        self._ledger = ledger
        self._leads: dict[str, int | None] = {}
        self._names = keys_in(" ".join(names))
        posts = ledger.count(PostFilter())
        texts = ledger.rows(
            f"SELECT keys FROM texts WHERE {SHUFFLED} < ?", 2**32 * _BACKGROUND_POSTS // posts
        )
        counts: Counter[str] = Counter()
        self.sampled = 0
        for (keys,) in texts:
            counts.update(keys.split())
            self.sampled += 1
        self.background = Counter(dict(counts.most_common(_BACKGROUND_WORDS)))

    def backing(self, selection: PostFilter, words: int = 0, named: str = "") -> Backing:
        """A selection's posts, ranked within a random sample by how much they resemble the rest.

        words: How many words to find that set these posts apart, besides those of `named`.
        """
        posts = self._ledger.count(selection)
        sample = list(self._sample(selection))
        counts = Counter(key for each in sample for key in sorted(each.keys))
        weights = {
            key: (count - 1) * math.log(1 + self.sampled / max(self.background[key], 1))
            for key, count in counts.items()
        }

        def resemblance(contender: _Contender) -> float:
            shared = math.fsum(weights[key] for key in contender.keys)
            return shared / math.sqrt(len(contender.keys) + _FULL_SENTENCE)

        def merit(each: _Contender) -> float:
            """The posts behind a finding that takes no side need not take one clearly."""
            clarity = each.clarity if selection.side or selection.label else 0
            said = _SAID * bool(wordings and each.wording == wordings[0][0])
            usual = _USUAL_GROUP * groups[each.quote.group] / len(sample)
            readability = _readability(each.quote.passage)
            return resemblance(each) / closest + clarity + said + usual + readability

        groups = Counter(each.quote.group for each in sample)
        wordings = self._wordings(selection) if selection.subject is not None else []
        closest = max(map(resemblance, sample), default=0) or 1
        sample = sorted(sample, key=lambda each: (each.is_repeat, -merit(each)))
        # One post should not speak for two findings.
        unshown = (at for at, each in enumerate(sample[:3]) if self._is_free(each, selection))
        sample[:0] = [sample.pop(next(unshown, 0))] if sample else []
        named = " ".join([named, *(wording for wording, _ in wordings)])
        telling = self._telling_words(sample, counts, words, named) if words else []
        return Backing(posts, _varied(sample), telling, wordings)

    def _is_free(self, contender: _Contender, selection: PostFilter) -> bool:
        """Whether a post leads no other subject's list. If so, it is now this one's."""
        owner = self._leads.setdefault(contender.quote.citation, selection.subject)
        return owner == selection.subject

    def _wordings(self, selection: PostFilter) -> list[tuple[str, int]]:
        """One that a single post uses is not typical."""
        order = f"AND wording != '' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {20 * _WORDINGS}"
        counts = dict(self._ledger.select("wording, count(*)", selection, order))
        return [each for each in pooled(counts) if each[1] > 1][:_WORDINGS]

    def _sample(self, selection: PostFilter) -> Iterator[_Contender]:
        own = "'', NULL, NULL" if selection.subject is None else "wording, clarity, highlights"
        order = f"ORDER BY is_repeat, {SHUFFLED} LIMIT {_CANDIDATES}"
        rows = self._ledger.select(f"post, hour, is_repeat, {own}", selection, order).fetchall()
        for post, hour, is_repeat, wording, own_clarity, own_highlights in rows:
            citation, group, clarity, highlights, text = self._ledger.rows(
                "SELECT citation, group_title, clarity, highlights, text FROM texts WHERE post = ?",
                post,
            ).fetchone()
            marks = stored_highlights(own_highlights or highlights)
            if selection.word:
                marks[:0] = [Highlight(*next(places_of(selection.word, text)), "subject")]
            passage = MarkedText(text, marks).cut(QUOTE_LENGTH)
            yield _Contender(
                Quote(passage, citation, group, hour),
                keys_in(passage.text, hashtags=False),
                clarity if own_clarity is None else own_clarity,
                is_repeat,
                wording,
            )

    def _telling_words(
        self, sample: Sequence[_Contender], counts: Counter[str], most: int, named: str
    ) -> list[str]:
        def lead(key: str) -> float:
            here = Share(counts[key], len(sample))
            everywhere = Share(max(self.background[key], 1), self.sampled)
            is_common = here.value >= max(_LEAST_WORD_SHARE, _LEAST_LIFT * everywhere.value)
            return here.lead_over(everywhere) if is_common and here.part > 2 else 0

        leads = {key: lead(key) for key in counts}
        said = keys_in(named) | self._names
        words: list[str] = []
        for key in sorted(leads, key=lambda key: -leads[key]):
            if len(words) == most or leads[key] < beyond_chance(1):
                break
            if key not in said:
                texts = [each.quote.passage.text for each in sample if key in each.keys]
                words.append(usual_wording(key, texts))
                said |= keys_in(words[-1])
        return words


def _readability(passage: MarkedText) -> float:
    """From 0 to 1: a good quote is a whole sentence or two, with few hashtags, handles or links."""
    words = passage.text.split()
    tags = sum(word.startswith(("#", "http")) for word in words)
    handles = sum(word.startswith("@") for word in words)
    cuts = passage.text.startswith("…") + (len(passage.text) > PREVIEW_LENGTH)
    length = min((len(words) - tags - handles) / _FULL_SENTENCE, 1)
    return length * 0.8 ** (tags + max(handles - 1, 0) + cuts)


def _varied(ranked: Sequence[_Contender]) -> list[Quote]:
    """The first posts, where one that nearly repeats an earlier one waits until none is left."""
    chosen: list[_Contender] = []
    waiting = []
    for each in ranked:
        if any(len(each.keys & o.keys) >= _ALIKE * len(each.keys | o.keys) for o in chosen):
            waiting.append(each)
        elif len(chosen) < QUOTES:
            chosen.append(each)
        else:
            break
    return [each.quote for each in [*chosen, *waiting][:QUOTES]]

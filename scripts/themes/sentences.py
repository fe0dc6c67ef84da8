"""Chooses the sentences that teach the subject vectors. None is from a theme measure."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from random import Random

from scripts import corpora

# The encoder reads about 3,000 pieces a second, so each source has a quota of sentences.
_QUOTAS = {
    "complaints": 2_500,
    "opener": 1_500,
    "laptops": 1_500,
    "play_reviews": 10_000,
    "yelp": 13_000,
    "amazon_reviews": 10_000,
    "reddit_2024": 13_000,
    "news": 2_500,
    "semeval2017_a": 4_000,
    "emoji_tweets": 0,
}
_UNLABELLED = ("reddit_2024", "news", "emoji_tweets")
_POSTS_READ = 250_000
_FEWEST_WORDS, _MOST_WORDS = 3, 22
_SENTENCES_A_WORD = 45

# No corpus is about these trades, so their sentences are picked out of all the others.
_TRADE_WORDS = """
flight flights airline airport plane gate boarding luggage baggage suitcase bags delayed delay
delays cancelled canceled cancellation pilot crew attendant seat seats terminal passenger
passengers runway layover connection stranded booking booked reservation ticket tickets train bus
driver taxi fare platform rental queue waiting hold agent representative supervisor helpdesk
customer complaint response reply email voicemail callback rude unhelpful refund voucher
compensation charged fee fees invoice bill billing payment card bank loan mortgage deposit
transfer overdraft fraud insurance claim policy premium subscription renewal contract password
login account website checkout order delivery delivered parcel package courier tracking shipping
damaged missing warranty repair replacement returned stock discount coupon broadband internet wifi
router signal outage roaming data engineer technician meter electricity heating appointment doctor
nurse clinic pharmacy prescription hospital landlord rent tenant hotel reception lobby shower
towels pool parking elevator breakfast teacher lecture course exam homework assignment manager
salary shift overtime colleagues interview dealer mechanic engine tyres gym membership
"""

_NOISE = re.compile(r"https?://\S+|(?<!\w)@\w+|[^\0-\x7f]|#")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_WORD = re.compile(r"[a-z]+")


def chosen_sentences(seed: int = 0) -> list[str]:
    """Each source's quota, leaning to rare words, and some sentences for each trade's word."""
    generator = Random(seed)
    pools = {name: list(dict.fromkeys(_sentences(_posts(name)))) for name in _QUOTAS}
    counts: Counter[str] = Counter()
    with_word: dict[str, list[str]] = defaultdict(list)
    trade_words = set(_TRADE_WORDS.split())
    for sentence in chain.from_iterable(pools.values()):
        words = set(_WORD.findall(sentence.lower()))
        counts.update(words)
        for word in words & trade_words:
            with_word[word].append(sentence)

    def draw(sentence: str) -> float:
        """A key for weighted sampling. Words seen once are mostly typing errors."""
        seen = [counts[word] for word in _WORD.findall(sentence.lower())]
        weight = sum(max(count, 30) ** -0.6 for count in seen if count > 3) / (len(seen) + 2)
        return generator.expovariate(weight + 1e-6)

    chosen = [sorted(pools[name], key=draw)[:quota] for name, quota in _QUOTAS.items() if quota]
    for word in _TRADE_WORDS.split():
        found = with_word[word]
        chosen.append(generator.sample(found, min(len(found), _SENTENCES_A_WORD)))
        # Those with a second such word are the likeliest to use the first in its trade's sense.
        found.sort(key=lambda text: -len(trade_words.intersection(_WORD.findall(text.lower()))))
        chosen.append(found[:_SENTENCES_A_WORD])
    return list(dict.fromkeys(chain.from_iterable(chosen)))


def _posts(name: str) -> Iterable[str]:
    if name in _UNLABELLED:
        return islice(corpora.unlabelled(name), _POSTS_READ)
    return (row.text for row in corpora.read(name, "train"))


def _sentences(posts: Iterable[str]) -> Iterator[str]:
    for post in posts:
        text = _NOISE.sub("", html.unescape(post).replace("’", "'"))
        for sentence in [text] if len(text) < 100 else _SENTENCE_END.split(text):
            words = sentence.split()
            if _FEWEST_WORDS <= len(words) <= _MOST_WORDS:
                yield " ".join(words)

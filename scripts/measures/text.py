"""Measures of reading: normalisation, hashtags, tags, markup, wrapped lines and language."""

import html
import json
import re
import tarfile
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from scripts import corpora
from scripts.corpora import Split

_CONTENT_TAGS = ("NOUN", "VERB", "ADJ", "ADV", "PRON", "AUX")
_NOT_NORMALISED = ("#", "@", "http")
_N_WORD = re.compile("ni[gq]+h?(a|er)")
_LINKED = re.compile(r"(?<![\w&])([@#])(\w+)|(https?://)(\S+)")
_SAMPLE = 3_000
_CAMEL_CASE = re.compile(r"(?<!\S)#((?:[A-Z][a-z]+)+)(?!\w)")
_TWEET_CORPORA = ("semeval2017_a", "crowdflower", "ghosh", "isarcasm")

UMSAB_LANGUAGES = ("arabic", "french", "german", "italian", "portuguese", "spanish")
"""Hindi is left out, since its tweets mix with English."""


def umsab(language: str, split: Split) -> list[str]:
    """Tweets in another language. The corpus has no development split."""
    name = "test" if split == "test" else "train"
    return corpora.asset(f"umsab/{language}/{name}_text.txt").read_text("utf-8").splitlines()


def lexnorm(split: Split) -> list[tuple[list[str], list[str]]]:
    """Each tweet's tokens and their gold forms. The corpus has no development split."""
    name = "test_truth" if split == "test" else "train_data"
    with tarfile.open(corpora.asset("lexnorm2015/lexnorm2015.tgz")) as archive:
        file = archive.extractfile(f"lexnorm2015/{name}.json")
        assert file is not None
        return [(tweet["input"], tweet["output"]) for tweet in json.load(file)]


def tweebank(split: Split) -> Iterator[tuple[list[str], list[str]]]:
    """Each tweet's tokens and their gold coarse tags."""
    path = corpora.asset(f"tweebank/en-ud-tweet-{split}.conllu")
    for tweet in path.read_text(encoding="utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in tweet.split("\n") if re.match(r"\d+\t", line)]
        yield [row[1] for row in rows], [row[3] for row in rows]


def camel_case_hashtags(split: Split) -> dict[str, str]:
    """The words of each different hashtag, as its writer's capitals mark them."""
    texts = (row.text for name in _TWEET_CORPORA for row in corpora.read(name, split))
    bodies = sorted({body for text in texts for body in _CAMEL_CASE.findall(text)}, reverse=True)
    # Of #Blackfriday and #BlackFriday the second sorts last here, and so is the one kept.
    return {body.lower(): re.sub("(?<=.)(?=[A-Z])", " ", body).lower() for body in bodies}


def annotate(nlp: Language, tweets: Iterable[tuple[list[str], list[str]]]) -> Iterator[tuple]:
    """Each token of pre-split tweets with its gold answer."""
    docs = ((Doc(nlp.vocab, words=words), answers) for words, answers in tweets)
    for doc, answers in nlp.pipe(docs, as_tuples=True):
        yield from zip(doc, answers, strict=True)


def normalisation_f1(nlp: Language, split: Split) -> float:
    """F1 of the changed tokens of lexnorm2015, less the slur that its answers spell out."""
    right = changed = needed = 0
    for token, answer in annotate(nlp, lexnorm(split)):
        if not token.lower_.startswith(_NOT_NORMALISED) and not _N_WORD.match(answer.lower()):
            found, gold = token._.normalized, answer.lower()
            changed += found != token.lower_
            needed += gold != token.lower_
            right += found == gold != token.lower_
    return 200 * right / (changed + needed)


def hashtag_accuracy(nlp: Language, split: Split) -> float:
    """The share of held-back hashtags that are split as their writers did, given in lower case."""
    gold = camel_case_hashtags(split)
    docs = nlp.pipe("#" + body for body in gold)
    found = (doc._.normalized_text.replace("'", "") for doc in docs)
    return 100 * sum(map(str.__eq__, found, gold.values())) / len(gold)


def tagging_accuracy(nlp: Language, split: Split) -> float:
    """Accuracy on Tweebank's nouns, verbs, adjectives, adverbs, pronouns and auxiliaries."""
    pairs = annotate(nlp, tweebank(split))
    right = [token.pos_ == gold for token, gold in pairs if gold in _CONTENT_TAGS]
    return 100 * sum(right) / len(right)


def as_mastodon(text: str) -> str:
    """A post in the HTML that Mastodon's API gives."""

    def link(match: re.Match[str]) -> str:
        sign, name, scheme, rest = match.groups()
        if sign:
            address = f"https://social.example/{'tags/' if sign == '#' else '@'}{name}"
            return f'<a href="{address}" class="mention" rel="tag">{sign}<span>{name}</span></a>'
        shown = f'<span class="invisible">{scheme}</span><span class="ellipsis">{rest}</span>'
        return f'<a href="{match[0]}" target="_blank" rel="nofollow noopener">{shown}</a>'

    linked = _LINKED.sub(link, html.escape(html.unescape(text)))
    return "<p>" + linked.replace("\n\n", "</p><p>").replace("\n", "<br />") + "</p>"


def wrapped(text: str) -> str:
    """A text with each of its lines wrapped at 72 columns."""
    return "\n".join(textwrap.fill(line, 72) for line in text.splitlines())


def kept(nlp: Language, texts: Sequence[str], change: Callable[[str], str], result: str) -> float:
    """The share of the texts whose `doc._.<result>` is the same after the change."""
    pairs = zip(nlp.pipe(texts), nlp.pipe(map(change, texts)), strict=True)
    return 100 * sum(old._.get(result) == new._.get(result) for old, new in pairs) / len(texts)


def foreign_share(nlp: Language, texts: Sequence[str]) -> float:
    """The share of the texts that are taken for another language."""
    with nlp.select_pipes(enable="slang_normalizer"):
        return 100 * sum(not doc._.is_english for doc in nlp.pipe(texts)) / len(texts)


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """The figures, as percentages."""
    tweets = [row.text for row in corpora.read("semeval2017_a", split)]
    reviews = [row.text for row in corpora.read("yelp", split)]
    foreign = [text for language in UMSAB_LANGUAGES for text in umsab(language, split)]
    informal = [" ".join(tokens) for tokens, _ in tweebank(split)]
    return {
        "normalisation": normalisation_f1(nlp, split),
        "hashtags": hashtag_accuracy(nlp, split),
        "tagging": tagging_accuracy(nlp, split),
        "label kept in HTML": kept(nlp, tweets[:_SAMPLE], as_mastodon, "sentiment"),
        "score kept when wrapped": kept(nlp, reviews, wrapped, "appraisal_score"),
        "other languages caught": foreign_share(nlp, [t for t in foreign if len(t.split()) >= 5]),
        "English tweets lost": foreign_share(nlp, tweets),
        "Tweebank tweets lost": foreign_share(nlp, informal),
    }

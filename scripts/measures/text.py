"""Normalisation F1, exact hashtag segmentation and tagging accuracy."""

import json
import re
import tarfile
from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from scripts import corpora
from scripts.corpora import Split

_CONTENT_TAGS = ("NOUN", "VERB", "ADJ", "ADV", "PRON", "AUX")
_NOT_NORMALISED = ("#", "@", "http")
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
    """F1 of the changed tokens of lexnorm2015."""
    right = changed = needed = 0
    for token, answer in annotate(nlp, lexnorm(split)):
        if not token.lower_.startswith(_NOT_NORMALISED):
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


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """The three figures, as percentages."""
    return {
        "normalisation": normalisation_f1(nlp, split),
        "hashtags": hashtag_accuracy(nlp, split),
        "tagging": tagging_accuracy(nlp, split),
    }

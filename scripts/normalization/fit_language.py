"""Fit the weights that tell English posts from the rest."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import islice
from math import sqrt
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from scripts import corpora
from scripts.corpora import plain
from scripts.measures.text import UMSAB_LANGUAGES, lexnorm, umsab
from spacy_appraisal.core import storage
from spacy_appraisal.text.language import ROWS, WEIGHTS, Spelling, spellings, traits
from spacy_appraisal.text.normalizer import packaged_normalizer
from spacy_appraisal.text.vocabulary import packaged_vocabulary
from spacy_appraisal.text.words import TITLE

_ENGLISH = ("semeval2017_a", "crowdflower", "goemotions", "ghosh", "sentfin", "play_reviews")
_POSTS_A_CORPUS = 12_000
_STOP_WORD_LANGUAGES = """af az ca cs da de es et eu fi fr ga hr hu id is it lb lt lv ms nb nl pl pt
    ro sk sl sq sv tl tr vi yo"""
_DIALECTS = Path(__file__).with_name("dialects.txt")
"""Model-written posts in dialects of English, which the corpora have too few of."""
_MADE_POSTS = 3_000
_THRESHOLD = 1.8
_COMMON_WORDS = 3_000

Spellings = list[Spelling]


def read(text: str) -> Spellings:
    """The words of a text that the model sees."""
    return spellings(packaged_normalizer().words(text))


def listed_share(post: Spellings) -> float | None:
    """The share of the longer lower-case words that a dictionary has; None if there are few."""
    standard = packaged_vocabulary().standard
    listed = [form in standard for form, style in post if len(form) > 2 and not style & TITLE]
    return sum(listed) / len(listed) if len(listed) >= 5 else None


def is_name(word: Spelling) -> bool:
    """Whether a word inside a sentence is a name, known or not."""
    form, style = word
    vocabulary = packaged_vocabulary()
    unknown = form.isascii() and form not in vocabulary.counts
    return vocabulary.is_name(form) or (style == TITLE and unknown)


def examples(rng: random.Random) -> Iterator[tuple[Spellings, bool]]:
    """Posts, and whether each is in another language."""
    for language in UMSAB_LANGUAGES:
        yield from ((read(text), True) for text in umsab(language, "train"))
    names: list[Spelling] = []
    english: list[Spelling] = []
    for corpus in _ENGLISH:
        rows = corpora.read(corpus, "train")
        for row in rng.sample(rows, min(len(rows), _POSTS_A_CORPUS)):
            post = read(row.text)
            share = listed_share(post)
            # App reviews come in any language, so the short ones may be foreign.
            if corpus != "play_reviews" or (share or 0) > 0.6:
                yield post, share is not None and share < 0.2
                names += [word for word in post[1:] if is_name(word)]
                english += [word for word in post[-2:] if word[0] in packaged_vocabulary().standard]
    yield from ((read(" ".join(tokens)), False) for tokens, _ in lexnorm("train"))
    unknown: list[Spelling] = []
    for text in islice(plain.emoji_tweets(), 0, None, 15):
        if corpora.fingerprint(text) in corpora.held_out():
            continue
        post = read(text)
        share = listed_share(post)
        if share is not None and share < 0.25:
            yield post, True
            unknown += [word for word in post if len(word[0]) > 4 and word[0].isascii()]
        elif share is not None and share > 0.8 and rng.random() < 0.3:
            yield post, False
    for _ in range(_MADE_POSTS):
        # Names and jargon are often in lower case, with few English words around them.
        listed = rng.sample(names, rng.randint(3, 8))
        lower = [(form, 0) for form, _ in listed]
        yield from ((listed, False), (lower + rng.sample(english, rng.randint(0, 2)), False))
    for line in _DIALECTS.read_text("utf-8").splitlines():
        yield from [(read(line), False)] * 10
    for code in _STOP_WORD_LANGUAGES.split():
        stop_words = sorted(import_module(f"spacy.lang.{code}.stop_words").STOP_WORDS - {""})
        # The shortest words of a language are its commonest.
        weights = [len(word) ** -2 for word in stop_words]
        for _ in range(300):
            text = " ".join(rng.choices(stop_words, weights, k=rng.randint(3, 6)))
            yield read(text) + rng.sample(unknown, rng.randint(0, 2)), True


def with_loanwords(
    known: Sequence[tuple[Spellings, bool]], rng: random.Random
) -> list[tuple[Spellings, bool]]:
    """The examples, and short foreign ones with long English words put in.

    Many languages have `hotel`, `service` or `terrible`, so such words must count for less
    than `the` and `was`.
    """
    standard = packaged_vocabulary().standard
    words = [word for post, foreign in known if not foreign for word in post]
    loans = [word for word in words if len(word[0]) > 4 and word[0] in standard]
    mixed = [
        (post[:6] + rng.sample(loans, rng.randint(1, 2)), True)
        for post, foreign in known
        if foreign and len(post) >= 4 and rng.random() < 0.5
    ]
    return [*known, *mixed]


def fit(known: Sequence[tuple[Spellings, bool]]) -> dict[str, object]:
    """The model for `LanguageCheck`."""
    posts, foreign = zip(*with_loanwords(known, random.Random(0)), strict=True)
    vocabulary = packaged_vocabulary()
    numbers: dict[Spelling, int] = {}
    uses = [
        (1 / sqrt(len(post)), index, numbers.setdefault(word, len(numbers)))
        for index, post in enumerate(posts)
        for word in post
    ]
    described = [
        (share, number, row)
        for word, number in numbers.items()
        for row, share in traits(word, vocabulary)
    ]
    words = _matrix(described, (len(numbers), ROWS))
    model = LogisticRegression(C=3, solver="liblinear", dual=True, max_iter=1_000, random_state=0)
    model.fit(_matrix(uses, (len(posts), len(numbers))) @ words, foreign)
    scores = words @ model.coef_[0]
    abroad = Counter(form for post, other in known if other for form, _ in post)
    home = Counter(form for post, other in known if not other for form, _ in post)
    common = [
        form
        for form, count in home.most_common(_COMMON_WORDS)
        if (form, 0) in numbers and scores[numbers[form, 0]] < 0 and count > 25 * abroad[form]
    ]
    return {
        "weights": model.coef_[0].astype("float16"),
        "threshold": float(_THRESHOLD - model.intercept_[0]),
        "common": sorted(common),
    }


def _matrix(cells: Sequence[tuple[float, int, int]], shape: tuple[int, int]) -> sparse.csr_matrix:
    values, rows, columns = np.array(cells).T
    return sparse.csr_matrix((values, (rows.astype(int), columns.astype(int))), shape)


def main() -> None:
    """Write the packaged weights."""
    WEIGHTS.write_bytes(storage.pack(fit(list(examples(random.Random(0))))))


if __name__ == "__main__":
    main()

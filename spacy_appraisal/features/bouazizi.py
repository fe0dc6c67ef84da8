"""Bouazizi and Ohtsuki's sentiment, punctuation and unigram features."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence

from spacy_appraisal.features.post import CountedWords, Word
from spacy_appraisal.text import words as kinds

_STRONG = 3
_LONG_VOWEL = re.compile(r"([aeiou])\1\1", re.IGNORECASE)
_QUOTES = "\"'“”„‘’«»"


def sentiment(post: CountedWords, joking: Collection[str]) -> dict[str, float]:
    """The 15 features of the polarity of words, emoticons and hashtags."""
    words = [word.value for word in post.words if word.kind == kinds.WORD]
    faces = [word for word in post.words if word.kind in (kinds.EMOTICON, kinds.EMOJI)]
    sincere = [face.value for face in faces if face.form not in joking]
    hashtags = _hashtag_scores(post.words)
    positive = sum(value for value in words if value > 0)
    negative = sum(-value for value in words if value < 0)
    return {
        "positive_total": positive,
        "negative_total": negative,
        "strong_positive_words": sum(value >= _STRONG for value in words),
        "strong_negative_words": sum(value <= -_STRONG for value in words),
        "emotional_ratio": (positive - negative) / (positive + negative or 1),
        "positive_emoticons": sum(value > 0 for value in sincere),
        "negative_emoticons": sum(value < 0 for value in sincere),
        "joking_emoticons": len(faces) - len(sincere),
        "neutral_emoticons": sincere.count(0),
        "positive_hashtags": sum(score > 0 for score in hashtags),
        "negative_hashtags": sum(score < 0 for score in hashtags),
        "contrast_word_word": _contrast(words, words),
        "contrast_hashtag_hashtag": _contrast(hashtags, hashtags),
        "contrast_word_hashtag": _contrast(words, hashtags),
        "contrast_word_emoticon": _contrast(words, sincere),
    }


def punctuation(post: CountedWords) -> dict[str, float]:
    """The 6 features of how a post is typed. The dots of a link or a number don't count."""
    signs = [word for word in post.words if word.kind == kinds.PUNCT]
    # NFKC spells out an ellipsis and a double exclamation mark.
    marks = unicodedata.normalize("NFKC", "".join(sign.written for sign in signs))
    words = [word.written for word in post.words if word.kind in (kinds.WORD, kinds.HASHTAG)]
    return {
        "exclamation_marks": marks.count("!"),
        "question_marks": marks.count("?"),
        "dots": marks.count("."),
        "all_capital_words": sum(len(word) > 1 and word.isupper() for word in words),
        "quotes": sum(mark in _QUOTES for sign in signs for mark in sign.form),
        "has_repeated_vowel": any(map(_LONG_VOWEL.search, words)),
    }


def unigram(post: CountedWords, lists: Mapping[str, Collection[str]]) -> dict[str, float]:
    """For each emotion, the sum of its words' absolute scores, where no score counts as 1."""
    return {
        f"{emotion}_words": sum(
            abs(word.value) or 1
            for word in post.words
            if word.form in listed or word.lemma in listed
        )
        for emotion, listed in lists.items()
    }


def _hashtag_scores(words: Iterable[Word]) -> list[float]:
    """Each hashtag's score in context, so that #nothappy is a negative one."""
    scores: list[float] = []
    for word in words:
        if word.kind == kinds.HASHTAG:
            if word.written or not scores:
                scores.append(0.0)
            scores[-1] += word.score
    return scores


def _contrast(first: Sequence[float], second: Sequence[float]) -> bool:
    """Whether one of the first and one of the second have opposite signs."""
    return min(first, default=0) < 0 < max(second, default=0) or min(second, default=0) < 0 < max(
        first, default=0
    )

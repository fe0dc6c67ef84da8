"""The tools that the benchmark compares, each as a function from texts to sentiments.

Imports stand inside the functions, so that each tool's process holds only that tool.
"""

from collections.abc import Callable, Sequence
from typing import Any

Tool = Callable[[Sequence[str]], list[str | None]]


def _sign(score: float, neutral: float) -> str:
    return "positive" if score > neutral else "negative" if score < -neutral else "neutral"


def read_results(doc: Any) -> str:
    """Read every kind of result, as a user would, since some are built on access."""
    _ = doc._.emotion, doc._.sentiment_scores, doc._.emotion_scores, doc._.appraisal_score
    _ = [span._.appraisal.score for span in doc.spans["appraisal"]]
    _ = [span._.target.sentiment for span in doc.spans["targets"]]
    return doc._.sentiment or "neutral"  # A post in another language has none.


def _ours() -> Tool:
    import spacy_appraisal

    nlp = spacy_appraisal.load()
    return lambda texts: [read_results(doc) for doc in nlp.pipe(texts)]


def _ours_one_by_one() -> Tool:
    import spacy_appraisal

    nlp = spacy_appraisal.load()
    return lambda texts: [read_results(nlp(text)) for text in texts]


def _asent() -> Tool:
    import asent  # noqa: F401
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("asent_en_v1")
    return lambda texts: [_sign(doc._.polarity.compound, 0.05) for doc in nlp.pipe(texts)]


def _vader() -> Tool:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    scores = SentimentIntensityAnalyzer().polarity_scores
    return lambda texts: [_sign(scores(text)["compound"], 0.05) for text in texts]


def _textblob() -> Tool:
    from textblob import TextBlob

    return lambda texts: [_sign(TextBlob(text).sentiment.polarity, 0) for text in texts]


def _web_sm() -> Tool:
    import spacy

    nlp = spacy.load("en_core_web_sm")
    return lambda texts: [None for _ in nlp.pipe(texts)]


TOOLS: dict[str, Callable[[], Tool]] = {
    "spacy_appraisal": _ours,
    "spacy_appraisal, nlp(text)": _ours_one_by_one,
    "asent": _asent,
    "VADER": _vader,
    "TextBlob": _textblob,
    "en_core_web_sm": _web_sm,
}

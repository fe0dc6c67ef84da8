"""The tools that the benchmark compares, each as a function from texts to sentiments.

Imports stand inside the functions, so that each tool's process holds only that tool.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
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


def _ours_label_only() -> Tool:
    import spacy_appraisal

    nlp = spacy_appraisal.load()
    return lambda texts: [doc._.sentiment or "neutral" for doc in nlp.pipe(texts)]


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


def transformer(weights: Path) -> Tool:
    """An encoder that `scripts.teacher.train` fine-tuned, in float32."""
    import torch

    from scripts.lessons.lesson import SENTIMENTS
    from scripts.teacher.heads import SENTIMENT
    from scripts.teacher.model import Teacher, batches_by_length

    torch.set_num_threads(1)
    teacher = Teacher.load(weights)

    @torch.inference_mode()
    def label(texts: Sequence[str]) -> list[str | None]:
        pieces = teacher.pieces(texts)
        labels: list[str | None] = [None] * len(texts)
        for batch in batches_by_length([len(text.ids) for text in pieces], 1_000):
            _, logits = teacher([pieces[index] for index in batch])
            for index, best in zip(batch, logits[:, SENTIMENT].argmax(1).tolist(), strict=True):
                labels[index] = SENTIMENTS[best]
        return labels

    return label


TOOLS: dict[str, Callable[[], Tool]] = {
    "spacy_appraisal": _ours,
    "spacy_appraisal, label only": _ours_label_only,
    "spacy_appraisal, nlp(text)": _ours_one_by_one,
    "asent": _asent,
    "VADER": _vader,
    "TextBlob": _textblob,
    "en_core_web_sm": _web_sm,
}

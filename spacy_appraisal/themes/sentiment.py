"""How the writer feels about each theme of a post."""

from collections.abc import Iterator, Sequence

from spacy.tokens import Doc, Span

from spacy_appraisal.classifier.extensions import scores_of
from spacy_appraisal.classifier.learner import best
from spacy_appraisal.targets.extensions import get_target

# In a post of up to this many tokens, a feeling in one sentence is about the others too.
_SHORT_POST = 50


def theme_sentiments(doc: Doc, themes: Sequence[Sequence[Span]]) -> Iterator[str | None]:
    """The sentiment for each theme's evidence.

    It is that of the targets among those words, else of their sentences, else of the post.
    """
    spans = doc.spans.get("targets", ())
    targets = {token: span for span in spans for token in range(span.start, span.end)}
    scores = scores_of(doc).get("sentiment")
    of_post = best(scores) if scores else None
    for evidence in themes:
        tokens = (token for words in evidence for token in range(words.start, words.end))
        near = [get_target(targets[token]) for token in tokens if token in targets]
        of_targets = _prevailing([target.sentiment for target in near if target]) if near else None
        yield of_targets or (of_post and _of_sentences(doc, evidence, of_post))


def _of_sentences(doc: Doc, evidence: Sequence[Span], of_post: str) -> str:
    if not (Span.has_extension("sentiment") and doc.has_annotation("SENT_START")):
        return of_post
    sentences = [words.sent for words in evidence]
    if len(sentences[0]) == len(doc):
        return of_post
    different = {sentence.start: sentence for sentence in sentences}.values()
    prevailing = _prevailing([sentence._.sentiment for sentence in different])
    return prevailing or (of_post if len(doc) <= _SHORT_POST else "neutral")


def _prevailing(sentiments: list[str | None]) -> str | None:
    lead = sentiments.count("positive") - sentiments.count("negative")
    return "positive" if lead > 0 else "negative" if lead else None

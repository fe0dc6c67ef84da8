"""How the writer feels about one theme of a post."""

from collections import Counter
from collections.abc import Sequence

from spacy.tokens import Doc, Span


def theme_sentiment(doc: Doc, evidence: Sequence[Span]) -> str | None:
    """That of the targets among the theme's words, else of their sentences, else of the post."""
    targets = doc.spans.get("targets", ()) if Span.has_extension("target") else ()
    near = [t for t in targets if any(t.start < e.end and e.start < t.end for e in evidence)]
    if sentiment := _prevailing([target._.target.sentiment for target in near]):
        return sentiment
    if Span.has_extension("sentiment") and doc.has_annotation("SENT_START"):
        sentences = {span.sent.start: span.sent for span in evidence}.values()
        if sentiment := _prevailing([sentence._.sentiment for sentence in sentences]):
            return sentiment
    return doc._.sentiment if Doc.has_extension("sentiment") else None


def _prevailing(sentiments: Sequence[str | None]) -> str | None:
    counts = Counter(sentiments)
    lead = counts["positive"] - counts["negative"]
    return "positive" if lead > 0 else "negative" if lead else None

"""How the writer feels about one theme of a post."""

from collections.abc import Sequence

from spacy.tokens import Doc, Span

# In a post of up to this many tokens, a feeling in one sentence is about the others too.
_SHORT_POST = 50


def theme_sentiment(doc: Doc, evidence: Sequence[Span]) -> str | None:
    """That of the targets among the theme's words, else of their sentences, else of the post."""
    targets = doc.spans.get("targets", ()) if Span.has_extension("target") else ()
    near = [t for t in targets for words in evidence if t.start < words.end and words.start < t.end]
    if sentiment := _prevailing([found.sentiment for span in near if (found := span._.target)]):
        return sentiment
    of_post = doc._.sentiment if Doc.has_extension("sentiment") else None
    if of_post is None or not (
        Span.has_extension("sentiment") and doc.has_annotation("SENT_START")
    ):
        return of_post
    sentences = {(sentence := span.sent).start: sentence for span in evidence}
    of_sentences = _prevailing([sentence._.sentiment for sentence in sentences.values()])
    return of_sentences or (of_post if len(doc) <= _SHORT_POST else "neutral")


def _prevailing(sentiments: list[str | None]) -> str | None:
    lead = sentiments.count("positive") - sentiments.count("negative")
    return "positive" if lead > 0 else "negative" if lead else None

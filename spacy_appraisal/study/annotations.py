"""A text and its appraisal spans as plain values, whether the tagger or a person marked them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from spacy.attrs import IDX, ORTH, SPACY
from spacy.tokens import Doc, Span

from spacy_appraisal.analysis.parts import Part
from spacy_appraisal.analysis.results import DECIMALS, extension, has_targets
from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.core.overlap import Extent
from spacy_appraisal.errors import AppraisalError

POSITIVE, NEGATIVE = "positive", "negative"
INSCRIBED, INVOKED = "inscribed", "invoked"
WRITER, OTHER = "writer", "other"

# Links, tags, a Markdown link's address or picture, and `&amp;`.
_NOT_WORDS = ("http://", "https://", "www.", "<", "](", "![", "&")


class Annotation(NamedTuple):
    """One span. The fields are the concordance's columns; a person need give only the label."""

    start: int
    end: int
    label: str
    category: str = ""
    type: str = ""
    polarity: str = ""
    source: str = ""
    realisation: str = ""
    value: float | None = None
    score: float | None = None
    negated: bool | None = None
    modifiers: str = ""
    target: str | None = None

    @property
    def extent(self) -> Extent:
        """Its character offsets."""
        return self.start, self.end

    def moved(self, offset: int) -> "Annotation":
        """The span in a text that has this many more characters before it."""
        return self._replace(start=self.start + offset, end=self.end + offset)


class AnnotatedText(NamedTuple):
    """A text with its spans in text order.

    starts, ends: The offsets of each token that is not white space.
    words: How many of the tokens are words.
    lemmas: Each token's lemma, in lower case. Only `annotated_in_full` gives these.
    sentence_starts: The offset of each sentence. Only `annotated_in_full` gives these.
    """

    text: str
    annotations: Sequence[Annotation]
    starts: Sequence[int]
    ends: Sequence[int]
    words: int
    lemmas: Sequence[str] = ()
    sentence_starts: Sequence[int] = ()

    def tokens(self, extent: Extent) -> range:
        """The indices of the tokens that share a character with an extent."""
        return range(bisect_right(self.ends, extent[0]), bisect_left(self.starts, extent[1]))

    def by_token(self, spans: Iterable[Annotation]) -> dict[int, list[Annotation]]:
        """The spans on each token that has any, by its index."""
        found = defaultdict(list)
        for span in spans:
            for index in self.tokens(span.extent):
                found[index].append(span)
        return dict(found)

    def context(self, extent: Extent, size: int) -> tuple[str, str]:
        """The text of `size` tokens before an extent and of as many after it, each on one line."""
        tokens = self.tokens(extent)
        before = self.starts[max(0, tokens.start - size) : tokens.start + 1]
        after = self.ends[max(0, tokens.stop - 1) : tokens.stop + size]
        left = self.text[before[0] : extent[0]] if before else ""
        right = self.text[extent[1] : after[-1]] if after else ""
        return " ".join(left.split()), " ".join(right.split())


FACETS: dict[str, Callable[[Annotation], str]] = {
    "category": lambda span: span.category,
    "type": lambda span: span.type,
    "polarity": lambda span: span.polarity,
    "source": lambda span: OTHER if span.source else WRITER if span.label in ATTITUDES else "",
    "realisation": lambda span: span.realisation,
}
"""What the spans of a label can be split by."""


def polarity_of(number: float | None) -> str:
    """`positive`, `negative`, or empty for 0 and None."""
    return "" if not number else POSITIVE if number > 0 else NEGATIVE


def is_word(token: str) -> bool:
    """Whether a token has a letter or digit and is no link or markup: `n't` and `#fail`."""
    return any(map(str.isalnum, token)) and not token.startswith(_NOT_WORDS)


def annotated(doc: Doc, categories: Collection[str]) -> AnnotatedText:
    """A Doc's text, with the tagger's spans of these categories."""
    if extension(doc, "appraisal_score") is None:
        raise AppraisalError("This command needs a pipeline with appraisal_tagger.")
    # The tagger's key is a setting. Another group can have only some of its spans.
    groups = (_appraisals(group) for key, group in doc.spans.items() if key != "targets")
    targets = _targets_by_attitude(doc)
    spans = [
        _annotation(span, appraisal, targets)
        for span, appraisal in max(groups, key=len)
        if appraisal.category in categories
    ]
    # The array spares making a Token of each word, as `doc.text` would.
    strings = doc.vocab.strings
    pieces, starts, ends = [], [], []
    words = 0
    for orth, start, has_space in doc.to_array([ORTH, IDX, SPACY]).tolist():
        token = strings[orth]
        pieces.append(token + " " if has_space else token)
        if not token.isspace():
            starts.append(start)
            ends.append(start + len(token))
            words += token.isalpha() or is_word(token)
    return AnnotatedText("".join(pieces), spans, starts, ends, words)


def annotated_in_full(doc: Doc, categories: Collection[str]) -> AnnotatedText:
    """Like `annotated`, with lemmas and sentences."""
    tokens = [token for token in doc if not token.text.isspace()]
    return annotated(doc, categories)._replace(
        lemmas=[(token.lemma_ or token.text).lower() for token in tokens],
        sentence_starts=[token.idx for token in doc if token.is_sent_start],
    )


def join_annotated(text: str, parts: Sequence[Part]) -> AnnotatedText:
    """A long text from its parts, with offsets in the whole."""

    def offsets(field: str) -> list[int]:
        return [part.start + offset for part in parts for offset in getattr(part.record, field)]

    return AnnotatedText(
        text,
        [span.moved(part.start) for part in parts for span in part.record.annotations],
        offsets("starts"),
        offsets("ends"),
        sum(part.record.words for part in parts),
        [lemma for part in parts for lemma in part.record.lemmas],
        offsets("sentence_starts"),
    )


_Targets = dict[tuple[int, int, str], list[str]]


def _appraisals(spans: Iterable[Span]) -> list[tuple[Span, Any]]:
    return [(span, found) for span in spans if (found := span._.appraisal) is not None]


def _annotation(span: Span, appraisal: Any, targets: _Targets | None) -> Annotation:
    label, source = span.label_, appraisal.source
    value, score = float(appraisal.value), float(appraisal.score)
    polarity = realisation = ""
    if label in ATTITUDES:
        # An attitude in a question or condition scores 0, and is praise or blame all the same.
        polarity = polarity_of(score or (-value if appraisal.negated else value))
        realisation = INVOKED if appraisal.invoked else INSCRIBED
    return Annotation(
        span.start_char,
        span.end_char,
        label,
        appraisal.category,
        appraisal.type,
        polarity,
        "" if source is None else source.text,
        realisation,
        round(value, DECIMALS),
        round(score, DECIMALS),
        bool(appraisal.negated),
        "; ".join(modifier.text for modifier in appraisal.modifiers),
        None if targets is None else "; ".join(targets[span.start, span.end, label]),
    )


def _targets_by_attitude(doc: Doc) -> _Targets | None:
    if not has_targets(doc):
        return None
    targets = defaultdict(list)
    for target in doc.spans["targets"]:
        for attitude in target._.target.appraisals:
            targets[attitude.start, attitude.end, attitude.label_].append(target.text)
    return targets

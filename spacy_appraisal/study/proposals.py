"""Rows for a user's lexicon that would bring the tagger closer to corrected spans.

A row holds for every use of its term. So each is weighed over all the checked texts, and proposed
only if it mends more places than it spoils.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from statistics import median_low
from typing import NamedTuple

from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.appraisal.entries import MAX_WORDS, term_words
from spacy_appraisal.appraisal.lexicon import packaged_lexicon
from spacy_appraisal.core.overlap import Extent
from spacy_appraisal.study.annotations import (
    INVOKED,
    NEGATIVE,
    POSITIVE,
    AnnotatedText,
    Annotation,
    polarity_of,
)
from spacy_appraisal.study.scheme import LABEL_OF
from spacy_appraisal.tables.table import Column, Row
from spacy_appraisal.tables.writing import could_be_formula

PROPOSAL_COLUMNS = [
    *map(Column, ("term", "category", "type")),
    Column("value", float),
    Column("invoked"),
    *(Column(name, int) for name in ("mends", "spoils")),
    Column("example"),
]

_DENIAL_REACH = 3
_EXAMPLE_TOKENS = 6
_SIGNS = {POSITIVE: 1, NEGATIVE: -1, "": 0}

_Term = tuple[str, ...]
"""A term's tokens, in lower case."""


class _Sense(NamedTuple):
    """What a lexicon row must get right: the category and, for an attitude, the value's sign."""

    category: str
    sign: int = 0


_NO_SENSE = _Sense("none")


class _Details(NamedTuple):
    """The rest of a row. None is a value that nobody gave."""

    type: str = ""
    value: float | None = None
    invoked: bool = False


@dataclass
class _Candidate:
    """The corrections that ask for one sense of one term."""

    words: str
    example: str
    details: Counter[_Details] = field(default_factory=Counter)


class CheckedText:
    """A text from `annotated_in_full`, and its spans after correction."""

    def __init__(self, tagged: AnnotatedText, corrected: Sequence[Annotation]) -> None:
        self.tagged = tagged
        self.corrected = corrected
        tokens = zip(tagged.starts, tagged.ends, strict=True)
        self.forms = [_as_term(tagged.text[start:end]) for start, end in tokens]
        self._tagged_on = tagged.by_token(tagged.annotations)
        self._corrected_on = tagged.by_token(corrected)

    def spans_on(self, tokens: range) -> tuple[set[Annotation], set[Annotation]]:
        """The tagger's spans on any of these tokens, and the corrected ones."""
        tagged, corrected = (
            {span for index in tokens for span in spans.get(index, ())}
            for spans in (self._tagged_on, self._corrected_on)
        )
        return tagged, corrected

    def counterpart(self, span: Annotation) -> Annotation | None:
        """The tagger's span with the same offsets; of a hashtag's several, the one most alike."""
        tagged, _ = self.spans_on(self.tagged.tokens(span.extent))
        same = sorted((other for other in tagged if other.extent == span.extent), key=repr)
        return max(
            same, key=lambda o: (o.category == span.category, o.value == span.value), default=None
        )

    def sense(self, span: Annotation) -> _Sense:
        """A corrected span's sense apart from its context: that of "not good" is positive."""
        if span.label not in ATTITUDES:
            return _Sense(span.category)
        before = self.counterpart(span)
        if span.value and not (before and before.value == span.value):
            return _tagged_sense(span)
        if before and before.polarity not in ("", polarity_of(before.value)):
            # The context had turned it round, so a change of polarity says nothing of the word.
            return _tagged_sense(before._replace(category=span.category))
        first = self.tagged.tokens(span.extent).start
        earlier = self.spans_on(range(first - _DENIAL_REACH, first))
        is_denied = not before and any(o.category == "deny" for side in earlier for o in side)
        return _Sense(span.category, _SIGNS[span.polarity] * (-1 if is_denied else 1))


class Proposals(NamedTuple):
    """The rows, the most useful first, and how many corrections gave none, by reason."""

    rows: list[Row]
    left_out: Counter[str]


def propose(texts: Sequence[CheckedText], categories: Sequence[str]) -> Proposals:
    """Lexicon rows for the corrections. Only spans of `categories` were checked."""
    left_out: Counter[str] = Counter()
    candidates: dict[_Term, dict[_Sense, _Candidate]] = defaultdict(dict)
    for text in texts:
        for extent, sense, details in _wishes(text, categories):
            tokens = text.tagged.tokens(extent)
            written = text.tagged.text[slice(*extent)]
            words = _as_term(written)
            if reason := _why_no_row(words, sense):
                left_out[reason] += 1
                continue
            left, right = text.tagged.context(extent, _EXAMPLE_TOKENS)
            example = " ".join(f"{left} [{written}] {right}".split())
            senses = candidates[tuple(text.forms[tokens.start : tokens.stop])]
            senses.setdefault(sense, _Candidate(words, example)).details[details] += 1
    correct = _where_the_tagger_is_right(texts, set(candidates), categories)
    rows: dict[tuple[str, ...], Row] = {}
    for term, senses in candidates.items():
        sense, candidate = max(senses.items(), key=lambda item: item[1].details.total())
        mends = candidate.details.total()
        spoils = sum(count for found, count in correct[term].items() if sense not in found)
        unmet = sum(other.details.total() for other in senses.values())
        if mends > spoils and term_words(candidate.words) not in rows:
            rows[term_words(candidate.words)] = _row(sense, candidate, spoils)
            unmet -= mends
        left_out["a word that is used in other ways too"] += unmet
    ranked = sorted(rows.values(), key=lambda row: (row["spoils"] - row["mends"], row["term"]))
    return Proposals(ranked, +left_out)


def _wishes(
    text: CheckedText, categories: Sequence[str]
) -> Iterator[tuple[Extent, _Sense, _Details]]:
    """What each correction asks of the lexicon. New bounds or a new source ask nothing."""
    for span in text.corrected:
        sense, before = text.sense(span), text.counterpart(span)
        tagged, _ = text.spans_on(text.tagged.tokens(span.extent))
        details = _details(span, before, sense)
        if before and _tagged_sense(before) == sense:
            if details != _details(before, before, sense):
                yield span.extent, sense, details
        elif not any(_tagged_sense(o) == sense or _reaches_past(o, span.extent) for o in tagged):
            yield span.extent, sense, details
    for span in text.tagged.annotations:
        if span.category in categories and not text.spans_on(text.tagged.tokens(span.extent))[1]:
            yield span.extent, _NO_SENSE, _Details(value=0)


def _details(span: Annotation, before: Annotation | None, sense: _Sense) -> _Details:
    value = span.value
    if value is None and before:
        is_same_scale = before.category == span.category or {before.label, span.label} <= ATTITUDES
        value = before.value if is_same_scale else None
    if value is not None and sense.sign:
        value = abs(value) * sense.sign or None
    type_ = span.type or (before.type if before and before.category == span.category else "")
    return _Details(type_, value, span.realisation == INVOKED)


def _as_term(words: str) -> str:
    return " ".join(words.lower().replace("’", "'").split())


def _tagged_sense(span: Annotation) -> _Sense:
    return _Sense(span.category, _SIGNS[polarity_of(span.value)] * (span.label in ATTITUDES))


def _reaches_past(span: Annotation, extent: Extent) -> bool:
    """Whether the span is a phrase that would be matched in place of a term at this extent."""
    return span.start < extent[0] or (span.start == extent[0] and span.end > extent[1])


def _why_no_row(words: str, sense: _Sense) -> str | None:
    if not sense.category:
        return "no category"
    if LABEL_OF.get(sense.category) in ATTITUDES and not sense.sign:
        return "no polarity"
    if len(words.split()) > MAX_WORDS:
        return f"over {MAX_WORDS} words"
    # The one is a wildcard or emphasis, and CSV would put an apostrophe before the other.
    if "*" in words or could_be_formula(words):
        return "signs that a lexicon file would misread"
    return None


def _where_the_tagger_is_right(
    texts: Sequence[CheckedText], terms: set[_Term], categories: Sequence[str]
) -> dict[_Term, Counter[frozenset[_Sense]]]:
    """For each term, the senses of the places where it stands and no correction was needed."""
    by_first_word = defaultdict(list)
    for term in terms:
        by_first_word[term[0]].append(term)
    found: dict[_Term, Counter[frozenset[_Sense]]] = defaultdict(Counter)
    for text in texts:
        for term, tokens in _occurrences(text, by_first_word):
            extent = text.tagged.starts[tokens[0]], text.tagged.ends[tokens[-1]]
            tagged, corrected = text.spans_on(tokens)
            senses = frozenset(map(_tagged_sense, tagged))
            checked = {sense for sense in senses if sense.category in categories}
            is_hidden = any(_reaches_past(span, extent) for span in tagged)
            if checked == set(map(text.sense, corrected)) and not is_hidden:
                found[term][senses or frozenset([_NO_SENSE])] += 1
    return found


def _occurrences(
    text: CheckedText, by_first_word: dict[str, list[_Term]]
) -> Iterator[tuple[_Term, range]]:
    """The tagger matches a term's word to a token's form or its lemma."""
    spellings = list(zip(text.forms, text.tagged.lemmas, strict=True))
    for start, first in enumerate(spellings):
        for term in (term for word in set(first) for term in by_first_word.get(word, ())):
            tokens = range(start, start + len(term))
            if tokens.stop <= len(spellings) and all(
                word in spellings[index] for word, index in zip(term, tokens, strict=True)
            ):
                yield term, tokens


def _row(sense: _Sense, candidate: _Candidate, spoils: int) -> Row:
    details = candidate.details.most_common(1)[0][0]
    return {
        "term": candidate.words,
        "category": sense.category,
        "type": details.type,
        "value": _usual_value(sense, details.type) if details.value is None else details.value,
        "invoked": "yes" if details.invoked else "",
        "mends": candidate.details.total(),
        "spoils": spoils,
        "example": candidate.example,
    }


@cache
def _usual_value(sense: _Sense, type_: str) -> float:
    """The median in the packaged lexicon, for the type or else for the category."""
    entries = [entry for entry in packaged_lexicon().entries if entry.category == sense.category]
    values = [entry.value for entry in entries if entry.type == type_]
    values = values or [entry.value for entry in entries]
    return sense.sign * median_low(map(abs, values)) if sense.sign else median_low(values)

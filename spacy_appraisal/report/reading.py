"""Reading a Doc's extensions and span groups into the report's records."""

import re
from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_appraisal.analysis.results import TASKS, extension, has_targets
from spacy_appraisal.report.records import (
    SENTENCE_END,
    Appraised,
    Implication,
    PostResults,
    Remark,
    best_labels,
)
from spacy_appraisal.themes.record import ThemeHit, hits_of
from spacy_appraisal.themes.statements import statement_of
from spacy_appraisal.themes.wording import SIDES, Wording, grammar_of

_CLITIC = re.compile(r"n['’]?t\b", re.IGNORECASE)
# Asking a token for its standard form takes a while, and most words are standard as written.
_STANDARD: dict[str, str] = {}
_SHORT, _REMEMBERED = 30, 20_000
_THEME_PLACES = 6
_THEME_REACH = 120
_STEM = 5
_THEME_ATTITUDES = 2


def record_of(doc: Doc) -> PostResults:
    """A Doc's results."""
    probabilities = {task: scores for task in TASKS if (scores := extension(doc, f"{task}_scores"))}
    # `doc.cats` has a user's own labels as `task:label`.
    for key, probability in doc.cats.items():
        task, _, label = key.partition(":")
        if label and task not in TASKS:
            probabilities.setdefault(task, {})[label] = probability
    score = extension(doc, "appraisal_score")
    reader = _Reader(doc, [] if score is None else _with_results(doc, "appraisal", "appraisal"))
    found = [reader.target(*each) for each in _with_results(doc, "targets", "target")]
    targets = found if found or has_targets(doc) else None
    labels = best_labels(probabilities)
    record = PostResults(reader.text, labels, probabilities, score, reader.appraisals(), targets)
    return with_themes(record, grammar_of(doc), hits) if (hits := hits_of(doc)) else record


def _with_results(doc: Doc, key: str, attribute: str) -> list[tuple[Span, Any]]:
    """A group's spans and their results, without those that a user or another component added.

    Where a pipeline has set another key, the group is the one whose spans have such results.
    """
    groups = [doc.spans[key]] if key in doc.spans else doc.spans.values()
    for group in groups if Span.has_extension(attribute) else ():
        # `span._` would build an object for each span just to find this.
        getter: Any = Span.get_extension(attribute)[2]
        if found := [(span, result) for span in group if (result := getter(span)) is not None]:
            return found
    return []


class _Reader:
    """Turns one Doc's spans into plain values.

    spans: Its appraisal spans, each with `span._.appraisal`.
    """

    def __init__(self, doc: Doc, spans: Sequence[tuple[Span, Any]]) -> None:
        self.text = doc.text
        self._spans = spans
        self._indices = {_place(span): index for index, (span, _) in enumerate(spans)}

    def appraisals(self) -> list[Appraised]:
        """The appraisal spans."""
        wordings = [self._standard(span) for span, _ in self._spans]
        appraisals = []
        for (span, appraisal), wording in zip(self._spans, wordings, strict=True):
            start, modifiers = span.start_char, self._found(appraisal.modifiers)
            # Marking "n't working" would cut "aren't" in two.
            if self.text[start - 1 : start].isalpha() and _CLITIC.match(self.text, start):
                start = span.doc[span.start - 1].idx
            if appraisal.score * appraisal.value < 0 or appraisal.negated:
                turns = [wordings[at] for at in modifiers if _turns(self._spans[at][1], appraisal)]
                # "isn't very good" gives `not good`. Both can be in one hashtag.
                turn = turns[-1] if turns else "not" if appraisal.negated else wording
                wording = wording if turn == wording else f"{turn} {wording}"
            appraisals.append(
                Appraised(
                    *(start, span.end_char, span.label_, appraisal.category, appraisal.type),
                    *(appraisal.value, appraisal.score, appraisal.negated, modifiers, wording),
                    holder="" if (source := appraisal.source) is None else source.text,
                    invoked=appraisal.invoked,
                )
            )
        return appraisals

    def target(self, span: Span, target: Any) -> Remark:
        """A target's span with `span._.target`."""
        cues = [
            Implication(cue.start_char, cue.end_char, self._standard(cue)) for cue in target.cues
        ]
        return Remark(
            *(span.start_char, span.end_char, target.name, SIDES[target.sentiment]),
            *(abs(target.score), self._found(target.appraisals), tuple(cues), target.is_pronoun),
        )

    def _found(self, spans: Sequence[Span]) -> tuple[int, ...]:
        return tuple([self._indices[at] for at in map(_place, spans) if at in self._indices])

    def _standard(self, span: Span) -> str:
        """The words in standard spelling. Hashtags, emoticons and `lol` are not spelt out."""
        written = self.text[span.start_char : span.end_char]
        if not written[:1].isalpha():
            return written.lower() if written.startswith("#") else written
        # Alone, the "ca" of "can't" is no word.
        if span.end < len(span.doc) and _CLITIC.match(self.text, span.end_char):
            span = span.doc[span.start : span.end + 1]
            written = span.text
        if (known := _STANDARD.get(written)) is not None:
            return known
        words = written.lower().split()
        if Token.has_extension("normalized"):
            forms = ((token._.normalized or token.lower_) + token.whitespace_ for token in span)
            standard = "".join(forms).split()
            words = standard if len(standard) == len(words) else words
        wording = " ".join(["not" if word == "n't" else word for word in words])
        if wording == written.lower() and len(wording) < _SHORT and len(_STANDARD) < _REMEMBERED:
            _STANDARD[written] = wording
        return wording


def _place(span: Span) -> tuple[int, int, int]:
    return span.start_char, span.end_char, span.label


def _turns(modifier: Any, attitude: Any) -> bool:
    return modifier.category == "deny" if attitude.negated else modifier.type == "excess"


def with_themes(record: PostResults, post: Wording, hits: Sequence[ThemeHit]) -> PostResults:
    """The results with a remark for each place that shows a theme.

    A remark is the stronger for being on the post's main or only theme, and in its name's words.
    """
    remarks = []
    for hit in hits:
        side = hit.side or 0
        said = str(side and statement_of(post, hit.evidence, side) or "")
        for first, last in hit.evidence[:_THEME_PLACES]:
            start, end = post.starts[first], post.ends[last - 1]
            is_named = post.forms[first][:_STEM] in hit.name.lower()
            strength = (1 + is_named + 2 * (hit is hits[0]) + 2 / len(hits)) / 6
            grounds = _grounds(record, start, end, side) if side else ()
            remarks.append(Remark(start, end, hit.name, side, strength, grounds, statement=said))
    return record._replace(themes=remarks)


def _grounds(record: PostResults, start: int, end: int, side: int) -> tuple[int, ...]:
    """The attitudes of a target at a theme's words, or else the nearest in the same sentence."""
    for target in record.targets or ():
        if target.start < end and start < target.end and target.side == side and target.appraisals:
            return target.appraisals
    near = [
        (abs(span.start - start), index)
        for index, span in enumerate(record.appraisals)
        if span.score * side > 0
        and abs(span.start - start) <= _THEME_REACH
        and not SENTENCE_END.search(record.text, min(span.end, end), max(span.start, start))
    ]
    return tuple(sorted(index for _, index in sorted(near)[:_THEME_ATTITUDES]))

"""Reading a Doc's public results into the report's records."""

from collections.abc import Iterator, Sequence
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_appraisal.analysis.results import TASKS, extension, has_targets
from spacy_appraisal.report.records import (
    SENTENCE_END,
    SIDES,
    Appraised,
    Implication,
    PostResults,
    Remark,
)

_CLITICS = ("n't", "n’t", "nt")
_THEME_PLACES = 6
_THEME_REACH = 120
_STEM = 5
_THEME_ATTITUDES = 2

_Indices = dict[tuple[int, int, str], int]


def record_of(doc: Doc) -> PostResults:
    """A Doc's results."""
    probabilities = {task: scores for task in TASKS if (scores := extension(doc, f"{task}_scores"))}
    labels = {task: extension(doc, task) for task in probabilities}
    for task, scores in _own_tasks(doc).items():
        probabilities[task], labels[task] = scores, max(scores, key=scores.__getitem__)
    score = extension(doc, "appraisal_score")
    spans = [] if score is None else _with_results(doc, "appraisal", "appraisal")
    indices = {_place(span): index for index, (span, _) in enumerate(spans)}
    found = [_target(*each, indices) for each in _with_results(doc, "targets", "target")]
    targets = found if found or has_targets(doc) else None
    appraisals = [_appraised(*each, indices) for each in spans]
    record = PostResults(doc.text, labels, probabilities, score, appraisals, targets)
    return record._replace(themes=list(_themes(extension(doc, "themes") or (), record)))


def _own_tasks(doc: Doc) -> dict[str, dict[str, float]]:
    """The probabilities of a user's own labels, which `doc.cats` has as `task:label`."""
    tasks: dict[str, dict[str, float]] = {}
    for key, probability in doc.cats.items():
        task, _, label = key.partition(":")
        if label and task not in TASKS:
            tasks.setdefault(task, {})[label] = probability
    return tasks


def _with_results(doc: Doc, key: str, attribute: str) -> list[tuple[Span, Any]]:
    """A group's spans and their results, without those that a user or another component added.

    Where a pipeline has set another key, the group is the one whose spans have such results.
    """
    groups = [doc.spans[key]] if key in doc.spans else doc.spans.values()
    for group in groups if Span.has_extension(attribute) else ():
        spans = ((span, span._.get(attribute)) for span in group)
        if found := [(span, result) for span, result in spans if result is not None]:
            return found
    return []


def _place(span: Span) -> tuple[int, int, str]:
    return span.start_char, span.end_char, span.label_


def _found(spans: Sequence[Span], indices: _Indices) -> tuple[int, ...]:
    return tuple(indices[place] for place in map(_place, spans) if place in indices)


def _appraised(span: Span, appraisal: Any, indices: _Indices) -> Appraised:
    source = appraisal.source
    # Marking "n't working" would cut "aren't" in two.
    is_clitic = (
        span.start and span[0].lower_ in _CLITICS and not span.doc[span.start - 1].whitespace_
    )
    return Appraised(
        span.doc[span.start - 1].idx if is_clitic else span.start_char,
        *_place(span)[1:],
        appraisal.category,
        appraisal.type,
        appraisal.value,
        appraisal.score,
        appraisal.negated,
        _found(appraisal.modifiers, indices),
        _wording(span, appraisal),
        "" if source is None else source.text,
        appraisal.invoked,
    )


def _target(span: Span, target: Any, indices: _Indices) -> Remark:
    return Remark(
        span.start_char,
        span.end_char,
        target.name,
        SIDES[target.sentiment],
        abs(target.score),
        _found(target.appraisals, indices),
        tuple(Implication(cue.start_char, cue.end_char, _standard(cue)) for cue in target.cues),
        target.is_pronoun,
    )


def _themes(themes: Sequence[Any], record: PostResults) -> Iterator[Remark]:
    """A remark is the stronger for being on the post's main theme, and in the words of its name."""
    for theme in themes:
        side = SIDES.get(theme.sentiment, 0)
        places = [(span.start_char, span.end_char) for span in theme.evidence[:_THEME_PLACES]]
        for start, end in places or [(0, 0)]:
            is_named = record.text[start:end].lower()[:_STEM] in theme.name.lower()
            strength = (1 + is_named + (theme is themes[0])) / 3
            grounds = _grounds(record, start, end, side) if side else ()
            yield Remark(start, end, theme.name, side, strength, grounds)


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


def _wording(span: Span, appraisal: Any) -> str:
    """An attitude with whatever turned it round: "isn't very good" gives `not good`."""
    words = _standard(span)
    if appraisal.negated:
        denials = [cue for cue in appraisal.modifiers if cue._.appraisal.category == "deny"]
        denial = _standard(denials[-1]) if denials else "not"
        # Both can be in one hashtag.
        return words if denial == words else f"{denial} {words}"
    if appraisal.score * appraisal.value < 0:
        excess = [cue for cue in appraisal.modifiers if cue._.appraisal.type == "excess"]
        return " ".join([*map(_standard, excess[-1:]), words])
    return words


def _standard(span: Span) -> str:
    """The words in standard spelling. Hashtags, emoticons and `lol` are not spelt out."""
    # Alone, the "ca" of "can't" is no word.
    if span.end < len(span.doc) and span.doc[span.end].lower_ in _CLITICS:
        span = span.doc[span.start : span.end + 1]
    written = span.text
    if not written[:1].isalpha():
        return written.lower() if written.startswith("#") else written
    has_forms = Token.has_extension("normalized")
    words = "".join(
        ((has_forms and token._.normalized) or token.lower_) + token.whitespace_ for token in span
    ).split()
    wording = " ".join(words) if len(words) == len(written.split()) else written.lower()
    return "not" + wording[3:] if wording.startswith("n't") else wording

"""What a person's cells say of a span.

People change one cell and leave those that depend on it: the label, and not the category. The
`original` cell tells which one was changed, so the others can give way.
"""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.appraisal.entries import MAX_VALUE, TYPES
from spacy_appraisal.core.overlap import Extent
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.annotations import (
    INSCRIBED,
    INVOKED,
    NEGATIVE,
    POSITIVE,
    Annotation,
    polarity_of,
)
from spacy_appraisal.study.scheme import CATEGORIES_OF, LABEL_OF, named

NO_SPAN = "none"

_CATEGORY_OF = {name: category for category, names in TYPES.items() for name in names}
_SIGN = re.compile("([-+−–—])(?:ve)?", re.IGNORECASE)
_WRITER = re.compile(r"(?:the )?(?:writer|author|speaker)|self|none|n/a|[-–—]", re.IGNORECASE)
_ORIGINAL = re.compile(r"(\w+)(?:/(\w*)/(-?\d[\d.]*)?/(\d+)-(\d+))?")

_Branch = tuple[str, ...]
"""A label; a label and a category; or those and a type."""


class Original(NamedTuple):
    """What a row said when it was written, as in `reaction/positive/2/12-16`."""

    branch: _Branch
    polarity: str = ""
    value: float | None = None
    extent: Extent | None = None


def original_cell(span: Annotation) -> str:
    """The text that `read_original` reads."""
    value = "" if span.value is None else f"{span.value:g}"
    return f"{span.category or span.label}/{span.polarity}/{value}/{span.start}-{span.end}"


def read_original(cell: str) -> Original | None:
    """The `original` cell, which may hold only its first part; None if it is not one of ours."""
    match = _ORIGINAL.fullmatch(cell)
    if not match or not (match[1].lower() in LABEL_OF or match[1].upper() in CATEGORIES_OF):
        return None
    name, polarity, value, start, end = match.groups("")
    branch = _category_branch(name) if name.lower() in LABEL_OF else (name.upper(),)
    extent = (int(start), int(end)) if start else None
    return Original(branch, polarity.lower(), number("original", value), extent)


def read_coding(cells: Mapping[str, str], original: Original | None) -> Annotation | None:
    """The span that the cells describe, as yet with no offsets; None if they say `none`."""
    if NO_SPAN in (cells.get("label", "").lower(), cells.get("category", "").lower()):
        return None
    label, category, type_, *_ = (*_branch(cells, original), "", "")
    value, score = (number(name, cells.get(name, "")) for name in ("value", "score"))
    if value is not None and abs(value) > MAX_VALUE:
        raise AppraisalError(f"The value {cells['value']} is not from -{MAX_VALUE} to {MAX_VALUE}.")
    span = Annotation(
        0,
        0,
        label,
        category,
        type_,
        source=cells.get("source", ""),
        value=value,
        score=score,
        negated={"true": True, "false": False}.get(cells.get("negated", "").lower()),
        modifiers=cells.get("modifiers", ""),
        target=cells.get("target"),
    )
    # Attitude, engagement and graduation have values on different scales.
    if original and not {label, original.branch[0]} <= ATTITUDES and label != original.branch[0]:
        span = without_measures(span, original)
    if label not in ATTITUDES:
        return span
    polarity = _polarity(cells.get("polarity", ""), span, original)
    return span._replace(
        polarity=polarity,
        score=span.score if polarity_of(span.score) in ("", polarity) else None,
        realisation=named(
            "realisation", cells.get("realisation") or INSCRIBED, (INSCRIBED, INVOKED)
        ),
    )


def names_writer(source: str) -> bool:
    """Whether a `source` cell is a way to say what an empty one does."""
    return bool(_WRITER.fullmatch(source))


def without_measures(span: Annotation, original: Original) -> Annotation:
    """The span less what the tagger computed for another one. A value that was typed stays."""
    value = None if span.value == original.value else span.value
    return span._replace(value=value, score=None, negated=None, modifiers="")


def number(column: str, cell: str) -> float | None:
    """The number in a cell, with a decimal point or comma; None if the cell is empty."""
    if not cell:
        return None
    try:
        value = float(cell.replace("−", "-").replace(",", "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise AppraisalError(f'The {column} "{cell}" is not a number.')
    return value


def _category_branch(name: str) -> _Branch:
    category = named("category", name, LABEL_OF)
    return LABEL_OF[category], category


def _type_branch(name: str) -> _Branch:
    type_ = named("type", name, _CATEGORY_OF)
    return *_category_branch(_CATEGORY_OF[type_]), type_


def _branch(cells: Mapping[str, str], original: Original | None) -> _Branch:
    """The changed cells decide, and the others count where they agree with those."""
    given: list[_Branch] = []
    if label := cells.get("label"):
        given.append((named("label", label, CATEGORIES_OF),))
    if category := cells.get("category"):
        given.append(_category_branch(category))
    if type_ := cells.get("type"):
        given.append(_type_branch(type_))
    if not given:
        raise AppraisalError(f'There is no label. Give one, or "{NO_SPAN}" if this is no span.')
    changed = [each for each in given if not original or each[:2] != original.branch[: len(each)]]
    for branch in changed:
        if not _agree(branch, changed[-1]):
            raise AppraisalError(
                f"{changed[-1][-1]} belongs to {changed[-1][len(branch) - 1]}, "
                f"not to {branch[-1]}. Change or clear one of them."
            )
    return [branch for branch in given if not changed or _agree(branch, changed[-1])][-1]


def _agree(one: _Branch, other: _Branch) -> bool:
    return one[: len(other)] == other[: len(one)]


def _polarity(cell: str, span: Annotation, original: Original | None) -> str:
    """The cell's polarity or, where only the score or value was changed, the sign of that."""
    typed = "" if cell.lower() == "neutral" else cell
    if sign := _SIGN.fullmatch(cell):
        typed = POSITIVE if sign[1] == "+" else NEGATIVE
    polarity = typed and named("polarity", typed, (POSITIVE, NEGATIVE))
    if original is None:
        return polarity if cell else polarity_of(span.score or span.value)
    if polarity != original.polarity:
        return polarity
    if span.score and polarity_of(span.score) != polarity:
        return polarity_of(span.score)
    if span.value and original.value and span.value * original.value < 0:
        return {POSITIVE: NEGATIVE, NEGATIVE: POSITIVE}.get(polarity, "")
    return polarity or polarity_of(span.value if span.value != original.value else None)

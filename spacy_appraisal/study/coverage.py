"""Which documents a person checked.

A span with no row was deleted, unless nobody looked at it. A file cannot say which, so where its
gaps are too large to be deletions, the person is asked.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum

from spacy_appraisal.core.overlap import Extent
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.study.corpus import Document
from spacy_appraisal.study.edits import Edits
from spacy_appraisal.study.scheme import CATEGORIES_OF, Selection

# Even a poor tagger is seldom wrong so many times with no exception.
_MANY = 10
_LONG_RUN = 30
_LARGE_SHARE = 1 / 3

_IF_DELETED = "If you deleted them all, give --checked all."


class Checked(str, Enum):
    """What a person went through: all the texts, or those that their file mentions."""

    all = "all"
    listed = "listed"


def checked_documents(
    documents: Sequence[Document],
    edits: Edits,
    covered: Mapping[int, Sequence[Extent]],
    selection: Selection,
    checked: Checked | None,
) -> list[Document]:
    """The documents that the edits stand for.

    documents: All of them, with the tagger's spans of the selection.
    covered: By each listed document's row, the extents that the file says something of.
    """
    listed = [document for document in documents if document.row in covered]
    is_sample = edits.lists_documents or checked is Checked.listed
    chosen = listed if is_sample else list(documents)
    if checked is not Checked.all:
        seen = {document.row: _seen(document, covered.get(document.row, ())) for document in chosen}
        if not selection.is_stated:
            _check_categories(edits.name, listed, seen)
        if not is_sample:
            _check_unlisted(edits.name, documents, covered)
        _check_runs(edits.name, chosen, seen, covered)
    if not chosen:
        raise AppraisalError(f"{edits.name} has no corrections of any analysed text.")
    return chosen


def _seen(document: Document, extents: Sequence[Extent]) -> list[bool]:
    """For each of the tagger's spans, whether the file has anything at its place."""
    text = document.content
    tokens = {index for extent in extents for index in text.tokens(extent)}
    return [not tokens.isdisjoint(text.tokens(span.extent)) for span in text.annotations]


def _check_categories(name: str, listed: Sequence[Document], seen: dict[int, list[bool]]) -> None:
    tagged: Counter[str] = Counter()
    kept = set()
    for document in listed:
        for span, is_seen in zip(document.content.annotations, seen[document.row], strict=True):
            tagged[span.category] += 1
            if is_seen:
                kept.add(span.category)
    absent = Counter({category: n for category, n in tagged.items() if category not in kept})
    whole_labels = [label for label, own in CATEGORIES_OF.items() if kept.isdisjoint(own)]
    in_whole_labels = sum(absent[c] for label in whole_labels for c in CATEGORIES_OF[label])
    if in_whole_labels >= _MANY or absent.total() >= max(_MANY, _LARGE_SHARE * tagged.total()):
        raise AppraisalError(
            f"{name} has none of the tagger's {absent.total():,} spans of {', '.join(absent)}. "
            f"Say what was checked with --label or --category. {_IF_DELETED}"
        )


def _check_unlisted(
    name: str, documents: Sequence[Document], covered: Mapping[int, Sequence[Extent]]
) -> None:
    unlisted = [d for d in documents if d.row not in covered and d.content.annotations]
    sizes = [len(document.content.annotations) for document in unlisted]
    tagged = sum(len(document.content.annotations) for document in documents)
    if max(sizes, default=0) >= _MANY or sum(sizes) >= max(_MANY, _LARGE_SHARE * tagged):
        raise _unlisted_error(name, f"{len(unlisted):,} text(s), such as {unlisted[0].name}")


def _check_runs(
    name: str,
    documents: Sequence[Document],
    seen: dict[int, list[bool]],
    covered: Mapping[int, Sequence[Extent]],
) -> None:
    """Someone who stops halfway may delete the rest of the sheet."""
    run = 0
    for document in documents:
        for span, is_seen in zip(document.content.annotations, seen[document.row], strict=True):
            run = 0 if is_seen else run + 1
            if run >= _LONG_RUN and document.row not in covered:
                raise _unlisted_error(name, f"many texts in a row, such as {document.name}")
            if run >= _LONG_RUN:
                raise AppraisalError(
                    f"{name} has none of {run} spans in a row in {document.name}, up to character "
                    f"{span.end}. If only a part was checked, cut the text to it. {_IF_DELETED}"
                )


def _unlisted_error(name: str, texts: str) -> AppraisalError:
    return AppraisalError(
        f"{name} has no row for the tagger's spans in {texts}. If those were not checked, give "
        f"--checked listed. {_IF_DELETED}"
    )

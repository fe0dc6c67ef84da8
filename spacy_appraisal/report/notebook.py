"""Highlighted Docs for a notebook. The rest of the report is imported only when one is shown."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from spacy.tokens import Doc

from spacy_appraisal.errors import AppraisalError


@dataclass(frozen=True)
class Highlighted:
    """What a notebook displays. `html` is a fragment that brings its own styles."""

    html: str = field(repr=False)

    def _repr_html_(self) -> str:
        return self.html


def show(docs: Doc | Iterable[Doc]) -> Highlighted:
    """A Doc, or several, with the spans highlighted and the score explained."""
    from spacy_appraisal.pipeline import register_extensions
    from spacy_appraisal.report.explanations import explain
    from spacy_appraisal.report.pages import posts_html
    from spacy_appraisal.report.reading import record_of
    from spacy_appraisal.report.visible import as_seen

    # Docs from a .spacy file can be shown without loading a pipeline.
    register_extensions()
    posts = []
    for doc in [docs] if isinstance(docs, Doc | str) else docs:
        if not isinstance(doc, Doc):
            raise AppraisalError(f"show() takes a Doc, as in show(nlp(text)), not {type(doc)}.")
        record = record_of(doc)
        if record.is_empty:
            raise AppraisalError(
                "The Doc has no results to show. Make it with spacy_appraisal.load(), or with a "
                "pipeline that has appraisal_tagger."
            )
        posts.append(explain(as_seen(record)))
    return Highlighted(posts_html(posts))

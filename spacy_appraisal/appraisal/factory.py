"""Registers `appraisal_tagger`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.core.stage import Stage


@Language.factory(
    "appraisal_tagger",
    default_config={
        "lexicon": None,
        "use_packaged_lexicon": True,
        "scoring": "context",
        "spans_key": "appraisal",
    },
    assigns=["doc.spans", "span._.appraisal", "doc._.appraisal_score"],
    # It normalises and tags the words itself where no earlier component has.
    requires=[],
)
def make_appraisal_tagger(
    nlp: Language,
    name: str,
    lexicon: str | list[str] | None,
    use_packaged_lexicon: bool,
    scoring: str,
    spans_key: str,
) -> "Stage":
    from spacy_appraisal.appraisal.component import AppraisalTagger

    files = [lexicon] if isinstance(lexicon, str) else lexicon or []
    return AppraisalTagger(
        name,
        files=files,
        use_packaged_lexicon=use_packaged_lexicon,
        scoring=scoring,
        spans_key=spans_key,
    )

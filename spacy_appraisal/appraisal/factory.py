"""Registers `appraisal_tagger`. Every spaCy process imports this module, so it stays light."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.util import registry

if TYPE_CHECKING:
    from spacy_appraisal.core.stage import Stage


@Language.factory(
    "appraisal_tagger",
    default_config={
        "lexicon": None,
        "use_packaged_lexicon": True,
        "scoring": "context",
        "spans_key": "appraisal",
        "scorer": {"@scorers": "spacy_appraisal.SpanScorer.v1"},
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
    scorer: Callable[..., dict[str, Any]] | None,
) -> "Stage":
    from spacy_appraisal.appraisal.component import AppraisalTagger

    files = [lexicon] if isinstance(lexicon, str) else lexicon or []
    return AppraisalTagger(
        name,
        files=files,
        use_packaged_lexicon=use_packaged_lexicon,
        scoring=scoring,
        spans_key=spans_key,
        scorer=scorer,
    )


@registry.scorers("spacy_appraisal.SpanScorer.v1")
def make_span_scorer(exact: bool = False) -> Callable[..., dict[str, Any]]:
    """Scores spans that overlap a gold one of their label or, if `exact`, have its offsets."""
    from spacy_appraisal.appraisal.scorer import score_spans

    return partial(score_spans, exact=exact)

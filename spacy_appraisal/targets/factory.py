"""Registers `hybrid_target_matcher`. Every spaCy process imports this module, so it stays light."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from spacy_appraisal.model.architectures import PACKAGED_NETWORK

if TYPE_CHECKING:
    from spacy_appraisal.core.stage import Stage


@Language.factory(
    "hybrid_target_matcher",
    requires=["doc._.appraisal_score"],
    assigns=["doc.spans", "span._.target", "doc._.sentiment_towards"],
    default_config={
        "method": "syntax",
        "aliases": {},
        "max_targets": 3,
        "min_pmi": 7.0,
        "link_titles": None,
        "link_resolver": None,
        "spans_key": "targets",
        "model": PACKAGED_NETWORK,
        "scorer": {"@scorers": "spacy_appraisal.target_scorer.v1"},
    },
    default_score_weights={"spans_targets_f": 1.0},
)
def make_hybrid_target_matcher(
    nlp: Language,
    name: str,
    method: str,
    aliases: dict[str, list[str] | str],
    max_targets: int,
    min_pmi: float,
    link_titles: str | None,
    link_resolver: Callable[[str], str | None] | None,
    spans_key: str,
    model: Any,
    scorer: Callable | None,
) -> "Stage":
    """Make the component. `HybridTargetMatcher` describes the settings."""
    from spacy_appraisal.targets.component import HybridTargetMatcher

    return HybridTargetMatcher(
        nlp,
        name,
        model,
        scorer,
        method=method,
        aliases=aliases,
        max_targets=max_targets,
        min_pmi=min_pmi,
        link_titles=link_titles,
        link_resolver=link_resolver,
        spans_key=spans_key,
    )


def _score(examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
    from spacy_appraisal.targets.training import score_targets

    return score_targets(examples, **settings)


@registry.scorers("spacy_appraisal.target_scorer.v1")
def make_target_scorer() -> Callable:
    """See `score_targets`."""
    return _score


@registry.misc("spacy_appraisal.TitleFetcher.v1")
def make_title_fetcher(
    timeout: float = 3.0,
    max_bytes: int = 200_000,
    cache_size: int = 10_000,
    allowed_networks: Sequence[str] = (),
) -> Callable[[str], str | None]:
    """Make a link resolver that uses the network. `TitleFetcher` describes the settings."""
    from spacy_appraisal.targets.fetching import TitleFetcher

    return TitleFetcher(timeout, max_bytes, cache_size, allowed_networks)

"""Registers `hybrid_target_matcher`. Every spaCy process imports this module, so it stays light."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.util import registry

if TYPE_CHECKING:
    from spacy_appraisal.core.stage import Stage


@Language.factory(
    "hybrid_target_matcher",
    assigns=["doc.spans", "span._.target", "doc._.sentiment_towards"],
    default_config={
        "method": "syntax",
        "aliases": {},
        "max_targets": 4,
        "min_pmi": 7.0,
        "link_titles": None,
        "link_resolver": None,
    },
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
) -> "Stage":
    """Make the component. `HybridTargetMatcher` describes the settings."""
    from spacy_appraisal.targets.component import HybridTargetMatcher

    return HybridTargetMatcher(
        name,
        method=method,
        aliases=aliases,
        max_targets=max_targets,
        min_pmi=min_pmi,
        link_titles=link_titles,
        link_resolver=link_resolver,
    )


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

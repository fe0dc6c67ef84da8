"""Registers `pattern_resemblance`. Every spaCy process imports this module, so it stays light."""

from typing import TYPE_CHECKING

from spacy.language import Language

if TYPE_CHECKING:
    from spacy_appraisal.core.stage import Stage


@Language.factory(
    "pattern_resemblance",
    assigns=["doc._.pattern_features", "doc._.pattern_classes", "doc._.pattern_matches"],
    requires=["doc._.appraisal_score"],
    default_config={
        "task": "emotion",
        "content_tags": "CC DT EX IN MD PDT POS RB RBR RBS RP TO WDT WP WRB",
        "function_tags": "CD FW LS NNP NNPS PRP SYM UH",
        "emotional_tags": "JJ JJR JJS NN NNS VB VBD VBG VBN VBP VBZ",
        "min_occurrences": 2,
        "min_length": 3,
        "max_length": 10,
        "max_patterns": 8,
        "alpha": 0.03,
        "beta": None,
        "top_k": 5,
        "folds": 5,
        "max_matches": 3,
    },
)
def make_pattern_resemblance(
    nlp: Language,
    name: str,
    *,
    task: str,
    content_tags: str,
    function_tags: str,
    emotional_tags: str,
    min_occurrences: int,
    min_length: int,
    max_length: int,
    max_patterns: int | None,
    alpha: float,
    beta: list[float] | None,
    top_k: int,
    folds: int,
    max_matches: int,
) -> "Stage":
    """Build the component that compares a post with each class's writing patterns.

    task: Whose gold labels training reads: `emotion` for `emotion:anger` in `doc.cats`.
    content_tags: The Penn Treebank tags whose words become their lemma (the paper's CI).
    function_tags: The tags whose words become their word class (GFI).
    emotional_tags: The tags whose words become their word class with their polarity (EI).
    min_occurrences: How often a pattern must occur in its class (Nocc).
    min_length: The fewest words of a pattern (Lmin).
    max_length: The most (Lmax).
    max_patterns: How many patterns to keep for each class and length; None keeps all.
    alpha: The weight of a partial match, from 0 to 1.
    beta: A weight for each length; None gives (N - 1) / (N + 1).
    top_k: How many of the highest resemblances a feature sums (K).
    folds: The folds for cross-fitting the features of training posts.
    max_matches: How many exact matches to keep as evidence.
    """
    from spacy_appraisal.patterns.component import PatternResemblance
    from spacy_appraisal.patterns.resemblance import Settings
    from spacy_appraisal.patterns.vectors import TokenCategories

    return PatternResemblance(
        name,
        task=task,
        categories=TokenCategories(
            content_tags.split(), function_tags.split(), emotional_tags.split()
        ),
        settings=Settings(
            min_occurrences, min_length, max_length, max_patterns, alpha, beta, top_k, folds
        ),
        max_matches=max_matches,
    )

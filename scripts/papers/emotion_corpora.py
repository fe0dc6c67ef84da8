"""The corpora that stand in for Bouazizi and Ohtsuki's, which is private."""

from scripts import corpora
from scripts.corpora import Row, Split
from scripts.measures.classifier import scored_rows
from scripts.papers.published import EMOTIONS

SOURCES = dict.fromkeys(EMOTIONS, "crowdflower") | {"anger": "goemotions", "sarcasm": "ghosh"}
CROWDFLOWER_CLASSES = tuple(name for name, corpus in SOURCES.items() if corpus == "crowdflower")


def stand_in(split: Split) -> list[Row]:
    """Of each of the seven classes the first 3,000 training or 200 other rows, or all there are."""
    limit = 3000 if split == "train" else 200
    return [
        row
        for emotion, corpus in SOURCES.items()
        for row in [row for row in corpora.read(corpus, split) if row.label == emotion][:limit]
    ]


def crowdflower(split: Split) -> list[Row]:
    """All of CrowdFlower's rows of our classes. Its few angry ones count as hate."""
    return scored_rows(split)["crowdflower"]

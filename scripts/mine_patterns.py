"""Mine the packaged writing patterns of the seven emotions: `python -m scripts.mine_patterns`."""

import zlib
from collections.abc import Iterator
from typing import cast

import typer

import spacy_appraisal
from scripts import corpora
from spacy_appraisal.patterns.component import PatternResemblance
from spacy_appraisal.patterns.mining import PACKAGED, mine, most_telling, write_patterns

EMOTIONS = {
    "crowdflower": {name: name for name in ("happiness", "love", "sadness", "hate", "neutral")},
    "goemotions": {
        "joy": "happiness",
        "love": "love",
        "sadness": "sadness",
        "anger": "anger",
        "annoyance": "anger",
        "disgust": "hate",
        "neutral": "neutral",
    },
    "ghosh": {"sarcasm": "sarcasm"},
}
# Posts of no class of ours still count against a pattern, so that a corpus's style is not
# taken for the emotion that it supplies.
_BACKGROUND = ""


def is_mined(text: str) -> bool:
    """Whether a training post is in the third that the packaged patterns come from."""
    return zlib.crc32(text.encode()) % 3 == 0


def _posts() -> Iterator[tuple[str, str]]:
    for corpus, emotions in EMOTIONS.items():
        for row in corpora.read(corpus, "train"):
            if is_mined(row.text):
                yield row.text, emotions.get(row.label, _BACKGROUND)


def main() -> None:
    """Write the most telling patterns of each emotion and length to the package's data."""
    nlp = spacy_appraisal.load(exclude=["hybrid_target_matcher", "emotion_classifier"])
    component = cast(PatternResemblance, nlp.get_pipe("pattern_resemblance"))
    texts, labels = zip(*_posts(), strict=True)
    vectors = [component.vector(doc) for doc in nlp.pipe(texts, disable=[component.name])]
    settings = component.settings
    patterns = mine(vectors, labels, settings.lengths, settings.min_occurrences)
    telling = (p for p in patterns if p.label != _BACKGROUND and p.weight > 0)
    kept = most_telling(telling, settings.max_patterns)
    write_patterns(kept, PACKAGED)
    print(f"Kept {len(kept):,} patterns of {len(texts):,} posts in {PACKAGED}")


if __name__ == "__main__":
    typer.run(main)

"""Mine the packaged writing patterns of the seven emotions: `python -m scripts.mine_patterns`."""

import zlib
from collections import Counter, defaultdict
from typing import cast

import typer

import spacy_appraisal
from scripts import corpora
from spacy_appraisal.patterns.component import PatternResemblance
from spacy_appraisal.patterns.mining import PACKAGED, Pattern, mine, most_telling, write_patterns
from spacy_appraisal.patterns.vectors import Vector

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
_OTHER = ""
# Below this z-score a pattern is too likely to be chance to stand as evidence.
_MIN_WEIGHT = 2.0


def is_mined(text: str) -> bool:
    """Whether a training post is in the third that the packaged patterns come from."""
    return zlib.crc32(text.encode()) % 3 == 0


def main() -> None:
    """Write the most telling patterns of each emotion and length to the package's data.

    Each corpus is mined on its own, so that its style is not taken for the emotions that it
    supplies. A pattern's z-scores are then combined by Stouffer's method.
    """
    nlp = spacy_appraisal.load(exclude=["hybrid_target_matcher", "emotion_classifier"])
    component = cast(PatternResemblance, nlp.remove_pipe("pattern_resemblance")[1])
    settings = component.settings
    sources = Counter(label for emotions in EMOTIONS.values() for label in set(emotions.values()))
    weights: dict[tuple[str, Vector], float] = defaultdict(float)
    for corpus, emotions in EMOTIONS.items():
        rows = [row for row in corpora.read(corpus, "train") if is_mined(row.text)]
        # GoEmotions masks names with brackets that no real post has.
        docs = nlp.pipe(row.text.replace("[NAME]", "@name") for row in rows)
        vectors = [component.vector(doc) for doc in docs]
        labels = [emotions.get(row.label, _OTHER) for row in rows]
        for label, symbols, z in mine(vectors, labels, settings.lengths, settings.min_occurrences):
            if label != _OTHER:
                weights[label, symbols] += z / sources[label] ** 0.5
    telling = (Pattern(*key, weight) for key, weight in weights.items() if weight >= _MIN_WEIGHT)
    kept = most_telling(telling, settings.max_patterns)
    write_patterns(kept, PACKAGED)
    print(f"Wrote {len(kept):,} patterns to {PACKAGED}")


if __name__ == "__main__":
    typer.run(main)

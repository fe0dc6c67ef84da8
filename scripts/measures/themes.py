"""How well found themes, a short codebook and a user's own labels agree with people's categories.

The test figures are on the hotel sentences of MEMD, of all its splits, and the development
figures on its restaurant sentences for training. A sentence counts if it has one entity.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from random import Random
from statistics import mean

import srsly
from spacy.language import Language

from scripts.corpora import Split, asset
from spacy_appraisal.analysis.labelled import LabelledPost
from spacy_appraisal.classifier.own_labels import NO_LABEL
from spacy_appraisal.themes.codebook import Codebook, as_codebook
from spacy_appraisal.themes.discovery import discover_themes
from spacy_appraisal.themes.matching import match_themes
from spacy_appraisal.themes.wording import Wording, wording_of
from spacy_appraisal.training.fitting import fit
from spacy_appraisal.training.held_out import confusions, predicted
from spacy_appraisal.training.score_table import accuracy

_FILES = {
    "test": ("Hotel/Train", "Hotel/Dev", "Hotel/Test"),
    "dev": ("Restaurant/Train",),
}
# The codebook is measured on laptops, of which the subject vectors' glossary says next to nothing.
_LAPTOP_CODEBOOK = {
    "keyboard": "keyboard, keys, typing",
    "display": "screen, display, resolution",
    "battery": "battery, charge, hours",
    "software": "software, apps, programs",
    "support": "support, warranty, repair",
    "multimedia devices": "speakers, sound, webcam",
    "os": "windows, operating system, chrome os",
    "ports": "ports, usb, hdmi",
    "memory": "ram, memory, storage",
    "shipping": "shipping, delivery, arrived",
}
_DRAWS = 5


def read_entities(*names: str) -> list[tuple[str, str]]:
    """The sentences whose categories have one entity, each with it."""
    rows = []
    for name in names:
        for sentence in srsly.read_json(asset(f"memd/{name}.json")):
            entities = {opinion["category"].split("#")[0] for opinion in sentence["quadruples"]}
            if len(entities) == 1:
                rows.append((sentence["raw_words"], entities.pop().lower().replace("_", " ")))
    return rows


def purity(groups: Sequence[Hashable], labels: Sequence[str]) -> float:
    """The percentage of items that have the commonest label of their group."""
    counts: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for group, label in zip(groups, labels, strict=True):
        counts[group][label] += 1
    return 100 * sum(max(found.values()) for found in counts.values()) / len(labels)


def _main_themes(codebook: Codebook, posts: Sequence[Wording]) -> list[str | None]:
    return [hits[0].name if hits else None for hits in match_themes(codebook, posts)]


def _codebook_accuracy(nlp: Language, split: Split) -> float:
    rows = read_entities("Laptop/Test" if split == "test" else "Laptop/Train")
    texts, labels = zip(*(row for row in rows if row[1] in _LAPTOP_CODEBOOK), strict=True)
    found = _main_themes(as_codebook(_LAPTOP_CODEBOOK), list(map(wording_of, nlp.pipe(texts))))
    return 100 * mean(theme == label for theme, label in zip(found, labels, strict=True))


def _own_labels_accuracy(rows: Sequence[tuple[str, str]], size: int, seed: int) -> float:
    """Of the pipeline that `spacy-appraisal train` would save."""
    posts = [LabelledPost(text, {"entity": label}) for text, label in rows]
    Random(seed).shuffle(posts)
    examples = predicted(fit(posts[:size]).nlp, posts[size:])
    return 100 * accuracy(confusions(examples, NO_LABEL)["entity"])


def measure(nlp: Language, split: Split) -> dict[str, float]:
    """The theme measures, in percent. Own labels give the mean of five random draws."""
    rows = read_entities(*_FILES[split])
    texts, labels = zip(*rows, strict=True)
    posts = list(map(wording_of, nlp.pipe(texts)))
    figures = {
        "purity of found themes": purity(_main_themes(discover_themes(posts), posts), labels),
        "codebook of three keywords": _codebook_accuracy(nlp, split),
    }
    for size in (200, 1000):
        draws = (_own_labels_accuracy(rows, size, seed) for seed in range(_DRAWS))
        figures[f"own labels from {size:,} rows"] = mean(draws)
    return figures

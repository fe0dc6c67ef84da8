"""Train the student. It resumes from the last whole epoch."""

import pickle
from pathlib import Path
from typing import Any

import numpy as np
import srsly
import typer
from thinc.api import Model, fix_random_seed, set_dropout_rate

from scripts.student.examples import Arrays, Dataset
from scripts.student.losses import Losses
from scripts.student.muon import Muon
from scripts.student.noise import Noise
from scripts.student.table import TrainedTable
from spacy_appraisal.core import storage
from spacy_appraisal.model import layers, weights
from spacy_appraisal.model.batches import Findings, WordBatch
from spacy_appraisal.model.network import Shape, build_network
from spacy_appraisal.model.word_rows import WordRows

SHAPE = Shape(width=80, reaches=[1, 2, 3, 1], clause_width=128)
# How many times an epoch a source's texts are shown, on average, if not once.
SHOWINGS = {
    **dict.fromkeys([b"laptops", b"restaurants", b"mams", b"opener", b"written targets"], 2.0),
    **dict.fromkeys([b"dmaste", b"tombert", b"isarcasm", b"ait_emotions", b"complaints"], 1.5),
    **dict.fromkeys([b"dynasent_1", b"dynasent_2", b"written", b"newsmtsc", b"dong"], 1.5),
    **dict.fromkeys([b"semeval2017_a", b"goemotions", b"crowdflower"], 1.2),
    **dict.fromkeys([b"amazon_reviews", b"play_reviews", b"generated", b"spliced"], 0.6),
    b"yelp": 0.8,
}
_OPINION_HEADS = ("readings", "words")
_BATCH_WORDS = 4_000
_LEARN_RATE, _WARM_UP = 2e-3, 0.02


def _batches(examples: Dataset, rng: np.random.Generator) -> list[Any]:
    sources, places = np.unique(examples.arrays["post source"], return_inverse=True)
    showings = np.array([SHOWINGS.get(source, 1.0) for source in sources])[places]
    times = (showings + rng.random(len(places))).astype(int)
    order = rng.permutation(np.arange(len(places)).repeat(times))
    numbers = examples.arrays["post words"][order].cumsum() // _BATCH_WORDS
    return np.split(order, np.flatnonzero(np.diff(numbers)) + 1)


def _step(
    network: Model, table: TrainedTable, losses: Losses, batch: Arrays, optimizer: Any
) -> Any:
    """Learn from a batch, and return the squared errors of its tags, words and posts."""
    used, rows = np.unique(batch["word row"], return_inverse=True)
    vectors, learn_rows = table.begin_update(used)
    layer: Any = network.get_ref("table")
    layer.set_param("table", vectors)
    words = WordBatch(rows, batch["word style"], batch["post words"], None)
    counts = (
        batch[name] for name in ("clause words", "sentence clauses", "post clauses", "post words")
    )
    findings = Findings(None, batch["word marks"].T, batch["clause code"], *counts)
    (tags, opinions), backprop = network.begin_update((words, findings))
    d_tags, d_opinions = losses(batch, tags, opinions)
    backprop((d_tags, d_opinions))
    network.finish_update(optimizer)
    learn_rows(layer.attrs["gradients"].pop()[1], optimizer)
    return [np.square(errors).sum() for errors in (d_tags, d_opinions.words, d_opinions.posts)]


def train(
    vocabulary: Path, vectors: Path, examples: Path, output: Path, epochs: int = 8, seed: int = 0
) -> None:
    """Write the network to OUTPUT. VECTORS are the teacher's for the words of VOCABULARY."""
    fix_random_seed(seed)
    words, data = srsly.read_msgpack(vocabulary), Dataset(examples)
    word_rows = WordRows.from_state(words["word_rows"])
    network = build_network(SHAPE, word_rows, data.tags)
    layers.randomise(network)
    set_dropout_rate(network, 0.0)
    table = TrainedTable([words["vectors"], srsly.read_msgpack(vectors)], SHAPE.width)
    heads = [network.get_ref("tags"), *map(network.get_ref("opinions").get_ref, _OPINION_HEADS)]
    optimizer = Muon({head.id for head in heads})
    done = 0
    checkpoint = output.with_suffix(".checkpoint")
    if checkpoint.exists() and checkpoint.stat().st_mtime > examples.stat().st_mtime:
        network, table, optimizer, done = pickle.loads(checkpoint.read_bytes())

    losses, noise = Losses(data), Noise(data, word_rows, words["forms"], seed + done)
    for epoch in range(done, epochs):
        batches = _batches(data, np.random.default_rng([seed, epoch]))
        errors = []
        for step, chosen in enumerate(batches):
            progress = (epoch + (step + 0.5) / len(batches)) / epochs
            optimizer.learn_rate = _LEARN_RATE * min(progress / _WARM_UP, 1, 1.25 * (1 - progress))
            batch = data.take(chosen)
            noise(batch)
            errors.append(_step(network, table, losses, batch, optimizer))
        print(f"epoch {epoch + 1}: errors of tags, words, posts", np.mean(errors, 0), flush=True)
        checkpoint.write_bytes(pickle.dumps((network, table, optimizer, epoch + 1)))
    filled: Any = weights.on_grid(table.filled())
    network.get_ref("table").set_param("table", filled)
    output.write_bytes(storage.pack(weights.get_state(network)))
    checkpoint.unlink()


if __name__ == "__main__":
    typer.run(train)

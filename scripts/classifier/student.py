"""Train the packaged network on the teacher's answers and the gold labels."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import srsly
import typer
from numpy.typing import NDArray
from thinc.api import Adam, fix_random_seed, set_dropout_rate

import spacy_appraisal
from scripts.classifier.calibration import Development, calibrate, development_set
from scripts.classifier.examples import HEAD, Examples, training_set
from scripts.classifier.readout import Teaching, corrected, read_teaching
from scripts.classifier.templates import word_lists
from spacy_appraisal.classifier.encoding import COLUMNS, STAND_INS, WORD_FEATURES, Batch
from spacy_appraisal.classifier.layers import update_rows
from spacy_appraisal.classifier.network import Network
from spacy_appraisal.classifier.readings import Floats, given
from spacy_appraisal.classifier.weights import on_grid
from spacy_appraisal.core.storage import pack
from spacy_appraisal.text.words import WORD

SHAPE = {"width": 64, "reaches": [1, 2], "hidden": 256}
BATCH_SIZE, LEARN_RATE, DROPOUT = 128, 4e-3, 0.15
# Word rows take steps this many times the learning rate. More makes rare words overfit.
ROW_RATE = 4.0
# Hiding a word now and then teaches the network to trust the lexicon on words it does not know.
WORD_DROPOUT = 0.06
# Hiding names more often keeps it from learning how people felt about each topic of the corpora.
NAME_DROPOUT = 0.2
# How often an epoch shows each source's examples, where that is not once.
REPEATS = {"semeval2017_a": 2, "goemotions": 2, "isarcasm": 4, "written": 4}
# GoEmotions calls many opinions emotionless. Outside that corpus such readings count for less.
UNFELT_IN_TWEETS = 0.4
_UNFELT = HEAD.allowed({"sentiment": ["positive", "negative"], "emotion": ["neutral"]})
# How often a word for a group of people is swapped for another, to unlearn the teacher's biases.
# In the end they all share one row.
IDENTITY_SWAPS = 0.7
# How far a source's labels overrule the teacher.
TRUST = {"semeval2017_a": 0.3, "crowdflower": 0.3, "goemotions": 0.9, "ghosh": 0.6, "isarcasm": 0.7}


class Targets(NamedTuple):
    """What the student should give for each example.

    taught: Whether the teacher has seen it, as a column. If not, its labels alone teach.
    readings: The teacher's readings, moved towards those that the labels leave.
    """

    taught: NDArray[np.bool_]
    readings: Floats


def targets_for(examples: Examples, teaching: Teaching) -> Targets:
    """Join the teacher's view with the labels."""
    rows = np.array([teaching.rows.get(text, -1) for text in examples.texts])
    weights = np.array([REPEATS.get(name, 1) for name in examples.sources], np.float32)
    weights[(rows < 0) | examples.allowed.all(1)] = 0
    readings = corrected(teaching.logits[rows], teaching.axes[rows], examples.allowed, weights)
    readings[np.ix_(examples.sources != "goemotions", _UNFELT)] *= UNFELT_IN_TWEETS
    readings /= readings.sum(1, keepdims=True)
    trust = np.array([[TRUST.get(source, 1.0)] for source in examples.sources], np.float32)
    readings = trust * given(readings, examples.allowed) + (1 - trust) * readings
    return Targets(rows[:, None] >= 0, readings)


def train(
    words: list[str], table: Floats, examples: Examples, targets: Targets, epochs: float, seed: int
) -> Network:
    """A new network, trained with a learning rate that falls to zero."""
    fix_random_seed(seed)
    rng = np.random.default_rng(seed)
    shape = SHAPE | {"post_width": examples.batch.posts.shape[1]}
    network = Network(words, table.copy(), shape, [HEAD])
    model = network.model
    set_dropout_rate(model, DROPOUT)

    epoch = np.repeat(np.arange(len(examples.texts)), [REPEATS.get(s, 1) for s in examples.sources])
    order = np.concatenate([rng.permutation(epoch) for _ in range(int(np.ceil(epochs)))])
    steps = int(epochs * len(epoch) / BATCH_SIZE)
    identities = [network.vocabulary.get(term.lower()) for term in word_lists()["identity"]]
    groups = np.array([row for row in identities if row], np.int32)
    optimizer = Adam(LEARN_RATE)
    for step in range(steps):
        chosen = order[step * BATCH_SIZE : (step + 1) * BATCH_SIZE]
        batch = examples.take(chosen)
        rates = np.where(batch.words[:, COLUMNS["PROPN"]], NAME_DROPOUT, WORD_DROPOUT)
        hidden = (rng.random(len(rates)) < rates) & (batch.rows > len(STAND_INS))
        batch.rows[hidden] = network.vocabulary[STAND_INS[WORD]]
        swapped = np.isin(batch.rows, groups) & (rng.random(len(hidden)) < IDENTITY_SWAPS)
        batch.rows[swapped] = rng.choice(groups, swapped.sum())
        outputs, backprop = model.begin_update(batch)
        (readings,) = network.softmax(outputs, batch)
        taught = targets.taught[chosen]
        wanted = np.where(
            taught, targets.readings[chosen], given(readings, examples.allowed[chosen])
        )
        backprop(readings - wanted)
        optimizer.learn_rate = LEARN_RATE * min((step + 1) / 100, 1 - step / steps)
        model.finish_update(optimizer)
        update_rows(network.embed, ROW_RATE * optimizer.learn_rate)
        if step % 2_000 == 0:
            print(f"step {step} of {steps}", flush=True)
    network.table[:] = on_grid(network.table)
    network.table[groups] = on_grid(network.table[groups].mean(0))
    return network


def without(stage: str, batch: Batch) -> Batch:
    """The batch with a stage's features set to zero."""
    words, posts = batch.words.copy(), batch.posts.copy()
    words[:, [COLUMNS[name] for name in WORD_FEATURES.get(stage, ())]] = 0
    if stage == "appraisal":
        posts[:, 0] = 0
    if stage == "patterns":
        posts[:, 1:] = 0
    return batch._replace(words=words, posts=posts)


def ablate(
    words: list[str],
    table: Floats,
    examples: Examples,
    targets: Targets,
    development: Development,
    seed: int,
) -> dict[str, dict[str, float]]:
    """Development figures of short runs that add the earlier stages' features one by one."""
    results = {}
    for stage in ("patterns", "targets", "appraisal", "tagger", "normalizer", "words"):
        results[stage] = calibrate(train(words, table, examples, targets, 0.5, seed), development)
        examples = examples._replace(batch=without(stage, examples.batch))
        development = {name: (without(stage, b), gold) for name, (b, gold) in development.items()}
    return results


def main(
    vectors: Path,
    shards: Path,
    output: Path,
    epochs: float = 5,
    seed: int = 0,
    ablation: Path | None = None,
) -> None:
    """Write the network's weights to OUTPUT and, if asked, the ablation's figures as JSON."""
    first = srsly.read_msgpack(vectors)
    words, table = first["words"], first["table"]
    vocabulary = {word: row for row, word in enumerate(words)}
    nlp = spacy_appraisal.load(exclude=["emotion_classifier"])
    teaching = read_teaching(shards)
    examples = training_set(nlp, vocabulary, teaching.rows, Random(seed))
    targets = targets_for(examples, teaching)
    development = development_set(nlp, vocabulary)
    network = train(words, table, examples, targets, epochs, seed)
    print(srsly.json_dumps(calibrate(network, development), indent=2), flush=True)
    output.write_bytes(pack(network.get_state()))
    if ablation:
        srsly.write_json(ablation, ablate(words, table, examples, targets, development, seed))


if __name__ == "__main__":
    typer.run(main)

"""Train the packaged network on the teacher's answers and the gold labels."""

from pathlib import Path
from random import Random

import numpy as np
import srsly
import typer
from thinc.api import Adam, fix_random_seed, set_dropout_rate

import spacy_appraisal
from scripts.classifier.calibration import Development, calibrate, development_set
from scripts.classifier.examples import HEAD, Examples, teacher_readings, training_set
from spacy_appraisal.classifier.encoding import COLUMNS, STAND_INS, WORD_FEATURES, Batch
from spacy_appraisal.classifier.layers import update_rows
from spacy_appraisal.classifier.network import Network
from spacy_appraisal.classifier.readings import Floats, given
from spacy_appraisal.classifier.weights import on_grid
from spacy_appraisal.normalization.words import WORD
from spacy_appraisal.storage import pack

SHAPE = {"width": 96, "reaches": [1, 2, 4], "hidden": 160}
BATCH_SIZE, LEARN_RATE, DROPOUT = 128, 2e-3, 0.1
# Hiding a word now and then teaches the network to trust the lexicon on words it does not know.
WORD_DROPOUT = 0.04
# How often an epoch shows each source's examples, where that is not once.
REPEATS = {"semeval2017_a": 2, "goemotions": 2, "isarcasm": 3, "written": 4}
# How far a source's labels overrule the teacher.
TRUST = {"semeval2017_a": 0.4, "crowdflower": 0.3, "goemotions": 0.7, "ghosh": 0.3, "isarcasm": 0.5}


def train(words: list[str], table: Floats, examples: Examples, epochs: float, seed: int) -> Network:
    """A new network, trained with a learning rate that falls to zero."""
    fix_random_seed(seed)
    rng = np.random.default_rng(seed)
    shape = SHAPE | {"post_width": examples.batch.posts.shape[1]}
    network = Network(words, table.copy(), shape, [HEAD])
    set_dropout_rate(network.model, DROPOUT)

    taught = ~np.isnan(examples.logits[:, :1])
    teacher = teacher_readings(np.nan_to_num(examples.logits))
    trust = np.array([[TRUST.get(source, 1.0)] for source in examples.sources], np.float32)
    targets = trust * given(teacher, examples.allowed) + (1 - trust) * teacher

    epoch = np.repeat(np.arange(len(trust)), [REPEATS.get(name, 1) for name in examples.sources])
    order = np.concatenate([rng.permutation(epoch) for _ in range(int(np.ceil(epochs)))])
    steps = int(epochs * len(epoch) / BATCH_SIZE)
    optimizer = Adam(LEARN_RATE)
    for step in range(steps):
        chosen = order[step * BATCH_SIZE : (step + 1) * BATCH_SIZE]
        batch = examples.take(chosen)
        hidden = (rng.random(len(batch.rows)) < WORD_DROPOUT) & (batch.rows > len(STAND_INS))
        batch.rows[hidden] = network.vocabulary[STAND_INS[WORD]]
        logits, backprop = network.model.begin_update(batch)
        (readings,) = network.softmax(logits)
        own = given(readings, examples.allowed[chosen])
        backprop(readings - np.where(taught[chosen], targets[chosen], own))
        optimizer.learn_rate = LEARN_RATE * min((step + 1) / 100, 1 - step / steps)
        network.model.finish_update(optimizer)
        update_rows(network.embed, optimizer.learn_rate)
        if step % 2_000 == 0:
            print(f"step {step} of {steps}", flush=True)
    network.embed.set_param("table", on_grid(network.table))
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
    words: list[str], table: Floats, examples: Examples, development: Development, seed: int
) -> dict[str, dict[str, float]]:
    """Development figures of short runs that add the earlier stages' features one by one."""
    results = {}
    for stage in ("patterns", "targets", "appraisal", "tagger", "normalizer", "words"):
        results[stage] = calibrate(train(words, table, examples, 0.5, seed), development)
        examples = examples._replace(batch=without(stage, examples.batch))
        development = {name: (without(stage, b), gold) for name, (b, gold) in development.items()}
    return results


def main(
    vectors: Path,
    shards: Path,
    output: Path,
    epochs: float = 4,
    seed: int = 0,
    ablation: Path | None = None,
) -> None:
    """Write the network's weights to OUTPUT and, if asked, the ablation's figures as JSON."""
    start = srsly.read_msgpack(vectors)
    words, table = start["words"], start["table"]
    vocabulary = {word: row for row, word in enumerate(words)}
    nlp = spacy_appraisal.load(exclude=["emotion_classifier"])
    examples = training_set(nlp, vocabulary, shards, Random(seed))
    development = development_set(nlp, vocabulary)
    network = train(words, table, examples, epochs, seed)
    print(srsly.json_dumps(calibrate(network, development), indent=2), flush=True)
    output.write_bytes(pack(network.get_state()))
    if ablation:
        srsly.write_json(ablation, ablate(words, table, examples, development, seed))


if __name__ == "__main__":
    typer.run(main)

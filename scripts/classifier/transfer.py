"""Have the teacher label the texts that the student learns from.

The result is a folder of shards, each a fair sample of the whole, so an interrupted run goes
on where it stopped. Needs the `teacher` extra.
"""

import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import emoji
import numpy as np
import srsly
import torch
import typer
from spacy.util import minibatch

from scripts import corpora
from scripts.classifier.supervision import CORPORA
from scripts.classifier.teacher import Teacher
from scripts.classifier.templates import written
from scripts.measures.classifier import scored_rows

SHARD_SIZE = 10_000
# Every unlabelled tweet has an emoji and most real posts have none.
SHARE_WITHOUT_EMOJI = 0.6

_WORD = re.compile(r"(?<![@#\w/.])[a-z][a-z']*")


def load(weights: Path) -> Teacher:
    """The trained teacher, in bfloat16: 8-bit products change a sixth of its answers."""
    teacher = Teacher().eval()
    teacher.load_state_dict(torch.load(weights))
    teacher.encoder.to(torch.bfloat16)
    return teacher


@torch.inference_mode()
def vectors(teacher: Teacher, texts: Sequence[str]) -> torch.Tensor:
    """The teacher's vector for each text."""
    pieces = teacher.pieces(texts)
    result = torch.empty(len(texts), teacher.output.in_features)
    order = sorted(range(len(texts)), key=lambda i: len(pieces[i]))
    for batch in minibatch(order, 48):
        result[batch] = teacher.encode([pieces[i] for i in batch]).float()
    return result


def chosen_tweets(count: int, rng: random.Random) -> list[str]:
    """Unlabelled tweets in English prose, favouring those worded like the labelled tweets.

    That passes over the greetings, giveaways and fan chatter that fill much of the corpus.
    """
    tweets = list({corpora.fingerprint(text): text for text in corpora.unlabelled()}.values())
    worded = [_WORD.findall(tweet.lower()) for tweet in tweets]
    here = Counter(word for words in worded for word in words)
    labelled = (row for name in CORPORA for row in corpora.read(name, "train"))
    there = Counter(word for row in labelled for word in _WORD.findall(row.text.lower()))
    scale = here.total() / there.total()
    fit = {word: np.log((there[word] * scale + 2) / (seen + 2)) for word, seen in here.items()}
    ranks = [
        sum(map(fit.__getitem__, words)) / (len(words) + 3) + rng.gauss(0, 0.15)
        if 3 <= len(words) <= 40
        else -np.inf
        for words in worded
    ]
    chosen = [tweets[i] for i in np.argsort(ranks)[-count:]]
    return [
        " ".join(emoji.replace_emoji(tweet, " ").split())
        if rng.random() < SHARE_WITHOUT_EMOJI
        else tweet
        for tweet in chosen
    ]


def spliced_tweets(count: int, rng: random.Random) -> list[str]:
    """Stretches of two SemEval tweets joined, which put their words in new company.

    They stand in for unlabelled tweets on news and politics, of which there are few. Negative
    tweets, the scarcest, are drawn twice as often.
    """
    rows = corpora.read("semeval2017_a", "train")
    tweets = [row.text.split() for row in rows + [row for row in rows if row.label == "negative"]]

    def stretch() -> list[str]:
        words, size = rng.choice(tweets), rng.randint(4, 10)
        start = rng.choice([0, max(len(words) - size, 0), rng.randrange(max(len(words) - size, 1))])
        return words[start : start + size]

    return [" ".join(stretch() + stretch()) for _ in range(count)]


def label(
    weights: Path, output: Path, tweets: int = 170_000, spliced: int = 70_000, seed: int = 0
) -> None:
    """Write the teacher's logits and vectors for labelled and unlabelled posts to OUTPUT."""
    rng = random.Random(seed)
    labelled = [row.text for name in CORPORA for row in corpora.read(name, "train")]
    texts = list(dict.fromkeys(labelled + chosen_tweets(tweets, rng)))
    rng.shuffle(texts)
    shards = {"dev": [row.text for rows in scored_rows("dev").values() for row in rows]}
    shards["train-written"] = [row.text for row in written()]
    shards |= {f"train-{i:02}": shard for i, shard in enumerate(minibatch(texts, SHARD_SIZE))}
    for i, shard in enumerate(minibatch(spliced_tweets(spliced, rng), SHARD_SIZE)):
        shards[f"train-spliced-{i}"] = shard
    teacher = load(weights)
    output.mkdir(parents=True, exist_ok=True)
    for name, shard in shards.items():
        path = output / f"{name}.msgpack"
        if not path.exists() or path.stat().st_mtime < weights.stat().st_mtime:
            states = vectors(teacher, shard)
            with torch.inference_mode():
                answers = {
                    "logits": teacher.output(states).numpy(),
                    "vectors": states.half().numpy(),
                }
            srsly.write_msgpack(path.with_suffix(".part"), {"texts": shard} | answers)
            path.with_suffix(".part").rename(path)
            print(f"labelled {name}", flush=True)


if __name__ == "__main__":
    typer.run(label)

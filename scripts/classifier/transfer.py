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

SHARD_SIZE = 10_000
# Every unlabelled tweet has an emoji and most real posts have none.
SHARE_WITHOUT_EMOJI = 0.6

_WORD = re.compile(r"(?<![@#\w/.])[a-z][a-z']*")


def load(weights: Path) -> Teacher:
    """The trained teacher, with 8-bit products in its encoder: half as fast again."""
    teacher = Teacher().eval()
    teacher.load_state_dict(torch.load(weights))
    torch.ao.quantization.quantize_dynamic(
        teacher.encoder,
        {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig},
        inplace=True,
    )
    return teacher


@torch.inference_mode()
def vectors(teacher: Teacher, texts: Sequence[str]) -> torch.Tensor:
    """The teacher's vector for each text."""
    pieces = teacher.pieces(texts)
    result = torch.empty(len(texts), teacher.output.in_features)
    order = sorted(range(len(texts)), key=lambda i: len(pieces[i]))
    for batch in minibatch(order, 48):
        result[batch] = teacher.encode([pieces[i] for i in batch])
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


def label(weights: Path, output: Path, tweets: int = 280_000, seed: int = 0) -> None:
    """Write the teacher's logits for the labelled corpora and unlabelled tweets to OUTPUT."""
    rng = random.Random(seed)
    labelled = [row.text for name in CORPORA for row in corpora.read(name, "train")]
    texts = list(dict.fromkeys(labelled + chosen_tweets(tweets, rng)))
    rng.shuffle(texts)
    shards = {"dev": [row.text for name in CORPORA for row in corpora.read(name, "dev")]}
    shards |= {f"train-{i:02}": shard for i, shard in enumerate(minibatch(texts, SHARD_SIZE))}
    teacher = load(weights)
    output.mkdir(parents=True, exist_ok=True)
    for name, shard in shards.items():
        path = output / f"{name}.msgpack"
        if not path.exists():
            with torch.inference_mode():
                logits = teacher.output(vectors(teacher, shard)).numpy()
            srsly.write_msgpack(path.with_suffix(".part"), {"texts": shard, "logits": logits})
            path.with_suffix(".part").rename(path)
            print(f"labelled {name}", flush=True)


if __name__ == "__main__":
    typer.run(label)

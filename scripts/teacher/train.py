"""Fine-tune the teacher on the labelled corpora. Training resumes from its last checkpoint."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
import typer
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from scripts import sixteen_bit
from scripts.lessons.lesson import SARCASM, SENTIMENTS, SINCERE_EMOTIONS, Lesson, leaning
from scripts.lessons.splices import spliced
from scripts.lessons.supervision import CORPORA, capped, lessons, teaches
from scripts.lessons.templates import generated
from scripts.lessons.written import written
from scripts.teacher import heads
from scripts.teacher.model import Pieces, Teacher, batches_by_length
from spacy_appraisal.model.batches import OPINION, SPAN, TOWARDS

BATCH_PIECES = 1_200
# The most rows of each label that an epoch draws from a corpus. It takes all of the others.
CAPS = {
    "semeval2017_a": 4_200,
    "crowdflower": 700,
    "goemotions": 7_000,
    "ait_emotions": 550,
    "xed": 150,
    "ghosh": 1_600,
    "complaints": 800,
    "sst": 1_800,
    "yelp": 100,
    "play_reviews": 500,
    "amazon_reviews": 150,
    "cebab": 400,
    "aste_v2": 700,
    "memd": 3_500,
    "dmaste": 1_500,
    "oats": 800,
    "aware": 1_300,
    "dong": 3_000,
    "mitchell": 1_000,
    "newsmtsc": 3_800,
    "sentfin": 600,
}
WRITTEN, GENERATED, SPLICED = 7_000, 1_200, 800
# The student learns a long review's verdict from its stars.
MAX_CHARACTERS = 450
_WHOLE_TEXT = (
    ("sentiment", SENTIMENTS, heads.SENTIMENT, 1.0),
    ("emotion", SINCERE_EMOTIONS, heads.EMOTION, 0.7),
    ("sarcasm", SARCASM, heads.SARCASM, 1.0),
)
_SPAN_WEIGHT, _OPINION_WEIGHT = 0.3, 0.06
_WARM_UP = 0.04
_CHECKPOINT_SECONDS = 300


def drawn(rng: random.Random) -> list[Lesson]:
    """The lessons of one epoch."""
    rows = rng.sample(written(), WRITTEN) + generated(GENERATED, rng) + spliced(SPLICED, rng)
    for corpus in CORPORA:
        short = (row for row in lessons(corpus) if row.targets or len(row.text) <= MAX_CHARACTERS)
        usable = [row for row in short if teaches(row)]
        rows += capped(usable, CAPS.get(corpus, len(usable)), rng)
    return rows


def leanings(labels: Iterable[tuple[str, str]]) -> dict[str, torch.Tensor]:
    """The `leaning` of each source, from pairs of a source and a sentiment."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for source, label in labels:
        counts[source][label] += 1
    found: dict[str, torch.Tensor] = defaultdict(lambda: torch.zeros(len(SENTIMENTS)))
    for source, seen in counts.items():
        found[source] = torch.from_numpy(leaning(np.array([seen[label] for label in SENTIMENTS])))
    return found


class Loss:
    """The loss of a batch of an epoch's lessons, summed over its texts."""

    def __init__(self, rows: Sequence[Lesson]) -> None:
        single = (row for row in rows if len(row.sentiment) == 1)
        self._sentiment = leanings((row.source, row.sentiment[0]) for row in single)
        self._towards = leanings((row.source, t.sentiment) for row in rows for t in row.targets)

    def __call__(
        self, teacher: Teacher, rows: Sequence[Lesson], pieces: Sequence[Pieces]
    ) -> torch.Tensor:
        with sixteen_bit.where_fast():
            words, whole = teacher(pieces)
        return self._of_words(words, rows, pieces) + self._of_texts(whole, rows)

    def _of_words(
        self, logits: torch.Tensor, rows: Sequence[Lesson], pieces: Sequence[Pieces]
    ) -> torch.Tensor:
        labels = map(heads.word_labels, rows, [text.extents for text in pieces])
        span, towards, opinion, share = (
            pad_sequence(list(map(torch.from_numpy, column)), True, heads.UNKNOWN)
            for column in zip(*labels, strict=True)
        )

        def losses(scores: torch.Tensor, gold: torch.Tensor) -> torch.Tensor:
            return cross_entropy(
                scores.transpose(1, 2), gold.long(), ignore_index=heads.UNKNOWN, reduction="none"
            )

        leant = torch.stack([self._towards[row.source] for row in rows]).unsqueeze(1)
        trust = torch.tensor([[1.0 if row.all_marked else 0.3] for row in rows])
        return (
            _SPAN_WEIGHT * (trust * losses(logits[..., SPAN], span)).sum()
            + (share * losses(logits[..., TOWARDS] + leant, towards)).sum()
            + _OPINION_WEIGHT * losses(logits[..., OPINION], opinion).sum()
        )

    def _of_texts(self, logits: torch.Tensor, rows: Sequence[Lesson]) -> torch.Tensor:
        """The negative log of the probability of the allowed labels."""
        total = torch.zeros(())
        for task, labels, columns, weight in _WHOLE_TEXT:
            scores = logits[:, columns]
            if task == "sentiment":
                scores = scores + torch.stack([self._sentiment[row.source] for row in rows])
            known = [getattr(row, task) or labels for row in rows]
            allowed = torch.tensor([[label in some for label in labels] for some in known])
            kept = scores.masked_fill(~allowed, -1e9).logsumexp(1)
            total = total + weight * (scores.logsumexp(1) - kept).sum()
        return total


def train(
    output: Path,
    encoder: str = "FacebookAI/roberta-base",
    layers: int = 10,
    frozen_layers: int = 2,
    learning_rate: float = 4e-5,
    epochs: int = 2,
) -> None:
    """Train the teacher and write it to OUTPUT."""
    torch.manual_seed(0)
    teacher = Teacher(encoder, layers).train()
    for part in (teacher.encoder.embeddings, *teacher.encoder.encoder.layer[:frozen_layers]):
        part.requires_grad_(False)
    weights = [weight for weight in teacher.parameters() if weight.requires_grad]
    body = [weight for weight in teacher.encoder.parameters() if weight.requires_grad]
    groups = [{"params": body}, {"params": list(teacher.output.parameters())}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    checkpoint = output.with_suffix(".checkpoint")
    output.parent.mkdir(parents=True, exist_ok=True)
    done = (0, 0)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        teacher.load_state_dict(saved["teacher"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]

    for epoch in range(done[0], epochs):
        rng = random.Random(epoch)
        rows = drawn(rng)
        pieces = teacher.pieces([row.text for row in rows])
        # The jitter keeps the corpora mixed.
        batches = batches_by_length([len(p.ids) + rng.random() for p in pieces], BATCH_PIECES)
        rng.shuffle(batches)
        loss_of = Loss(rows)
        recent, due = [], time.monotonic() + _CHECKPOINT_SECONDS
        for step in range(done[1] if epoch == done[0] else 0, len(batches)):
            progress = (epoch + (step + 1) / len(batches)) / epochs
            rate = learning_rate * min(progress / _WARM_UP, 1, 1.5 * (1 - progress))
            optimizer.param_groups[0]["lr"], optimizer.param_groups[1]["lr"] = rate, 10 * rate
            batch = batches[step]
            loss = loss_of(teacher, [rows[i] for i in batch], [pieces[i] for i in batch]) / 32
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights, 2.0)
            optimizer.step()
            optimizer.zero_grad()
            recent.append(loss.item())
            if time.monotonic() > due:
                state = {"teacher": teacher.state_dict(), "optimizer": optimizer.state_dict()}
                torch.save(state | {"done": (epoch, step + 1)}, checkpoint.with_suffix(".part"))
                checkpoint.with_suffix(".part").replace(checkpoint)
                print(f"{progress:.1%} done, loss {np.mean(recent):.3f}", flush=True)
                recent, due = [], time.monotonic() + _CHECKPOINT_SECONDS
    teacher.save(output)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    typer.run(train)

"""Fine-tune RoBERTa on the labelled corpora, to teach the packaged classifier.

Needs the `teacher` extra. Training resumes from its last checkpoint.
"""

import html
import random
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import emoji
import torch
import typer
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from scripts.classifier.supervision import TASKS, Lesson, capped, lessons

ENCODER = "FacebookAI/roberta-base"
# The top layers serve masked-word prediction and the bottom ones barely move in
# fine-tuning: dropping and freezing them saves a third of the time.
LAYERS, FROZEN_LAYERS = 10, 3
BATCH_SIZE, MAX_PIECES = 32, 64
TASK_WEIGHTS = (1.0, 0.8, 0.5)
# The most rows of each label to take from a corpus.
CAPS = {
    "semeval2017_a": 17_000,
    "crowdflower": 2_800,
    "goemotions": 2_200,
    "ghosh": 4_500,
    "isarcasm": 3_000,
}

_URL = re.compile(r"https?://\S+")
_MENTIONS = re.compile(r"@\w+(?:\s+@\w+)*")
_REPEAT = re.compile(r"(.)\1{3,}")


def readable(text: str) -> str:
    """A post in few pieces, with its emoji as words: the labelled corpora have few emoji."""
    text = _MENTIONS.sub("@user", _URL.sub("http", html.unescape(text)))
    seen: set[str] = set()

    def name(symbol: str, data: dict[str, str]) -> str:
        words = re.sub(r"_(light|medium|dark).*skin_tone", "", data["en"].strip(":"))
        repeated = words in seen
        seen.add(words)
        return "" if repeated else f" ({words.replace('_', ' ')}) "

    text = unicodedata.normalize("NFKC", emoji.replace_emoji(text, name)).replace("’", "'")
    return " " + " ".join(_REPEAT.sub(r"\1\1\1", text).split())


class Teacher(torch.nn.Module):
    """The encoder, mean pooling and one linear layer with every task's logits."""

    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(ENCODER)
        self.encoder = AutoModel.from_pretrained(
            ENCODER, num_hidden_layers=LAYERS, add_pooling_layer=False
        )
        self.output = torch.nn.Linear(self.encoder.config.hidden_size, sum(map(len, TASKS)))

    def pieces(self, texts: Sequence[str]) -> list[list[int]]:
        """The piece ids of each text."""
        cleaned = [readable(text) for text in texts]
        return list(self.tokenizer(cleaned, truncation=True, max_length=MAX_PIECES)["input_ids"])

    def encode(self, pieces: Sequence[list[int]]) -> torch.Tensor:
        """One vector a text."""
        batch = self.tokenizer.pad({"input_ids": list(pieces)}, return_tensors="pt")
        mask = batch["attention_mask"].unsqueeze(-1)
        return (self.encoder(**batch).last_hidden_state * mask).sum(1) / mask.sum(1)

    def forward(self, pieces: Sequence[list[int]]) -> torch.Tensor:
        return self.output(self.encode(pieces))


def _loss(logits: torch.Tensor, batch: Sequence[Lesson]) -> torch.Tensor:
    """The negative log of the probability of the allowed labels, summed over tasks."""
    total = torch.zeros(())
    for task, scores in enumerate(logits.float().split([len(labels) for labels in TASKS], 1)):
        allowed = torch.tensor(
            [[label in (row[task + 1] or TASKS[task]) for label in TASKS[task]] for row in batch]
        )
        kept = scores.masked_fill(~allowed, -1e9).logsumexp(1)
        total = total + TASK_WEIGHTS[task] * (scores.logsumexp(1) - kept).mean()
    return total


def train(output: Path, seed: int = 0) -> None:
    """Train for one epoch and write the weights to OUTPUT."""
    rng = random.Random(seed)
    torch.manual_seed(seed)
    rows = [row for name, cap in CAPS.items() for row in capped(lessons(name, "train"), cap, rng)]
    rows += [row for row in lessons("isarcasm", "train") if row.sarcasm == ("sarcasm",)]
    rng.shuffle(rows)
    teacher = Teacher().train()
    pieces = teacher.pieces([row.text for row in rows])
    # Batches of like length waste little on padding; the jitter keeps the corpora mixed.
    order = sorted(range(len(rows)), key=lambda i: len(pieces[i]) + rng.random() * 2)
    batches = [order[i : i + BATCH_SIZE] for i in range(0, len(order), BATCH_SIZE)]
    rng.shuffle(batches)

    for part in (teacher.encoder.embeddings, *teacher.encoder.encoder.layer[:FROZEN_LAYERS]):
        part.requires_grad_(False)
    weights = [weight for weight in teacher.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=5e-5, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(batches) // 20, len(batches))
    parts = (teacher, optimizer, schedule)
    checkpoint = output.with_suffix(".checkpoint")
    output.parent.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)

    recent = 0.0
    for step in range(schedule.last_epoch, len(batches)):
        with torch.autocast("cpu", dtype=torch.bfloat16):
            logits = teacher([pieces[i] for i in batches[step]])
        loss = _loss(logits, [rows[i] for i in batches[step]])
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        recent += loss.item()
        if step % 50 == 49:
            print(f"step {step + 1} of {len(batches)}: loss {recent / 50:.3f}", flush=True)
            recent = 0.0
        if step % 400 == 399:
            torch.save([part.state_dict() for part in parts], checkpoint)
    torch.save(teacher.state_dict(), output)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    typer.run(train)

"""Fit word vectors whose sum over a sentence points where the encoder's vector of it does."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import spacy
import torch
import typer
from torch.nn import functional

from scripts.themes.glossary import with_glossary
from spacy_appraisal.core import storage
from spacy_appraisal.core.subject_vectors import VECTORS, SubjectVectors
from spacy_appraisal.text.tokenizer import PostTokenizer
from spacy_appraisal.text.words import words_of

_WIDTH = 192
_BATCH = 1024
_HELD_OUT = 2048


class Student(torch.nn.Module):
    """A word's vector is a shared function of what two models know of it, plus a part of its own.

    The shared function carries what the sentences teach to the words that they lack.
    """

    def __init__(self, alone: torch.Tensor, on_web: torch.Tensor, counts: torch.Tensor) -> None:
        super().__init__()
        self.alone = alone
        self.known = torch.cat([alone, on_web, torch.log1p(counts)[:, None] / 10], dim=1)
        self.shared = torch.nn.Linear(self.known.shape[1], _WIDTH)
        torch.nn.init.zeros_(self.shared.weight)
        torch.nn.init.zeros_(self.shared.bias)
        self.weigh = torch.nn.Sequential(
            torch.nn.Linear(self.known.shape[1], 32), torch.nn.ReLU(), torch.nn.Linear(32, 1)
        )
        self.prior = -torch.log1p(counts / 3000)[:, None]
        self.own = torch.nn.Embedding(len(alone), _WIDTH + 1, sparse=True)
        torch.nn.init.zeros_(self.own.weight)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        known, own = self.known[rows], self.own(rows)
        direction = functional.normalize(self.alone[rows] + self.shared(known) + own[:, 1:])
        return direction * torch.exp(self.prior[rows] + self.weigh(known) + 5 * own[:, :1])

    def likeness(self, texts: Sequence[Sequence[int]], wanted: torch.Tensor) -> torch.Tensor:
        """The mean cosine between the texts' sums and the wanted vectors."""
        rows, places = torch.tensor(list(chain(*texts))).unique(return_inverse=True)
        offsets = torch.tensor([0, *map(len, texts[:-1])]).cumsum(0)
        sums = functional.embedding_bag(places, self(rows), offsets, mode="sum")
        return functional.cosine_similarity(sums, wanted).mean()


def main(encoded: Path, output: Path = VECTORS, epochs: int = 3, rate: float = 0.01) -> None:
    """Fit the vectors to ENCODED, which scripts.themes.encode wrote."""
    torch.manual_seed(0)
    data = np.load(encoded)
    words = str(data["words"]).split("\n")
    rows = {word: row for row, word in enumerate(words)}
    nlp = spacy.blank("en")
    nlp.tokenizer = PostTokenizer(nlp.vocab)
    nlp.add_pipe("slang_normalizer")
    docs = nlp.pipe(str(data["sentences"]).split("\n"))
    texts = [[rows[form] for form in words_of(doc).forms if form in rows] for doc in docs]
    seen = Counter(chain(*texts))

    wanted, alone, on_web = (
        torch.from_numpy(data[f"{name}_vectors"]).float() for name in ("sentence", "word", "web")
    )
    # What all sentences share, or all lone words, is no part of a subject.
    wanted, alone = wanted - wanted.mean(0), alone - alone.mean(0)
    axes = torch.linalg.eigh(wanted.T @ wanted + alone.T @ alone / 2).eigenvectors[:, -_WIDTH:]
    wanted = wanted @ axes
    student = Student(
        functional.normalize(alone @ axes),
        functional.normalize(on_web),
        torch.tensor([float(seen[row]) for row in range(len(words))]),
    )

    shared = torch.optim.Adam([*student.shared.parameters(), *student.weigh.parameters()], 2e-3)
    # From this start a word moves as far as its evidence goes. Adam would overfit the rare ones.
    own = torch.optim.Adagrad(student.own.parameters(), rate, initial_accumulator_value=1e-9)
    held_out, learnt = torch.randperm(len(texts)).split([_HELD_OUT, len(texts) - _HELD_OUT])
    for epoch in range(epochs):
        shared.param_groups[0]["lr"] = 2e-3 * (1 - epoch / epochs)
        for batch in learnt[torch.randperm(len(learnt))].split(_BATCH):
            student.zero_grad()
            (-student.likeness([texts[at] for at in batch], wanted[batch])).backward()
            shared.step()
            own.step()
        with torch.no_grad():
            likeness = student.likeness([texts[at] for at in held_out], wanted[held_out])
        print(f"Epoch {epoch + 1}: cosine {likeness:.3f} on held-out sentences", flush=True)

    with torch.no_grad():
        vectors = student(torch.arange(len(words)))
        vectors /= vectors.norm(dim=1).median()
    table = with_glossary(words, vectors.numpy())
    state = SubjectVectors.pack(list(table), np.array(list(table.values()), np.float32))
    output.write_bytes(storage.pack(state))


if __name__ == "__main__":
    typer.run(main)

"""List the lexicon's attitudes to which the teacher gives the opposite sign."""

from pathlib import Path

import torch
import typer

from scripts.teacher.heads import SENTIMENT
from scripts.teacher.model import Teacher, batches_by_length
from spacy_appraisal.appraisal.analysis import ATTITUDES
from spacy_appraisal.appraisal.entries import LABELS
from spacy_appraisal.appraisal.lexicon import packaged_lexicon

_FRAMES = {"ADJ": "It is {}.", "ADV": "They did it {}.", "NOUN": "Such {}.", "VERB": "They {} it."}
_BATCH_PIECES = 1_000


@torch.inference_mode()
def main(weights: Path, margin: float = 0.3) -> None:
    """Print each row whose other sign is more probable by MARGIN, the worst first."""
    teacher = Teacher.load(weights)
    entries = [
        entry
        for entry in packaged_lexicon().entries
        if LABELS[entry.category] in ATTITUDES and entry.value and "*" not in entry.term
    ]
    pieces = teacher.pieces([_FRAMES.get(entry.pos, "{}").format(entry.term) for entry in entries])
    leanings = torch.empty(len(entries))
    for batch in batches_by_length([len(text.ids) for text in pieces], _BATCH_PIECES):
        _, logits = teacher([pieces[index] for index in batch])
        positive, negative, _ = logits[:, SENTIMENT].softmax(1).T
        leanings[batch] = positive - negative
    agreements = leanings * torch.tensor([entry.value for entry in entries]).sign()
    for agreement, entry in sorted(zip(agreements.tolist(), entries, strict=True)):
        if agreement < -margin:
            print(f"{entry.term},{entry.pos},{entry.when},{entry.value:g},{agreement:.2f}")


if __name__ == "__main__":
    typer.run(main)

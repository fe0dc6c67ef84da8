"""What the teacher makes of each of the student's words alone, which knows their sentiment."""

from pathlib import Path

import srsly
import torch
import typer

from scripts import sixteen_bit
from scripts.teacher.model import Teacher, batches_by_length

_BATCH_PIECES = 2_000


@torch.inference_mode()
@sixteen_bit.where_fast()
def main(weights: Path, vocabulary: Path, output: Path) -> None:
    """Write the mean of the top layer for each word of VOCABULARY to OUTPUT."""
    teacher = Teacher.load(weights)
    teacher.output = torch.nn.Identity()  # type: ignore[assignment]
    pieces = teacher.pieces(srsly.read_msgpack(vocabulary)["forms"])
    vectors = torch.empty(len(pieces), teacher.encoder.config.hidden_size)
    for batch in batches_by_length([len(word.ids) for word in pieces], _BATCH_PIECES):
        vectors[batch] = teacher([pieces[index] for index in batch])[1]
    srsly.write_msgpack(output, vectors.half().numpy())


if __name__ == "__main__":
    typer.run(main)

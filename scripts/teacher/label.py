"""Have the teacher label the student's texts.

The answers go to a folder in shards, so an interrupted run goes on where it stopped.
"""

import random
import re
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

import numpy as np
import srsly
import torch
import typer
from spacy.util import minibatch

from scripts.corpora import Extent
from scripts.lessons.lesson import Lesson
from scripts.student.syllabus import read_syllabus
from scripts.teacher import eight_bit
from scripts.teacher.answers import Answer, Stretch, read_answers
from scripts.teacher.heads import SENTIMENT
from scripts.teacher.model import Teacher, batches_by_length

_SHARD_TEXTS, _SAMPLE_TEXTS, _BATCH_PIECES = 4_000, 200, 1_000
_SENTENCE = re.compile(r"\S.*?(?:[.!?]+[\"')]*(?=\s+[^a-z\s]|\s*$)|(?=\n)|$)")
_LONG = 420
# Some short reviews are read sentence by sentence too, to teach a sentence's label in context.
_BY_SENTENCE = {"amazon_reviews": 0.4, "play_reviews": 0.3, "cebab": 0.5, "yelp": 1.0}


def parts_of(lesson: Lesson) -> list[Extent]:
    """The whole text, or its sentences."""
    text = lesson.text
    chosen = random.Random(text[::-1]).random() < _BY_SENTENCE.get(lesson.source, 0)
    if chosen or (len(text) > _LONG and not lesson.all_marked):
        return [match.span() for match in _SENTENCE.finditer(text)] or [(0, len(text))]
    return [(0, len(text))]


@torch.inference_mode()
def answers(teacher: Teacher, lessons: Sequence[Lesson]) -> dict[str, Answer]:
    """The teacher's logits for each text's pieces, and for its whole or its sentences."""
    places = [(lesson.text, *extent) for lesson in lessons for extent in parts_of(lesson)]
    pieces = teacher.pieces([text[start:end] for text, start, end in places])
    parts: dict[int, Stretch] = {}
    for batch in batches_by_length([len(part.ids) for part in pieces], _BATCH_PIECES):
        words, wholes = teacher([pieces[index] for index in batch])
        for index, logits, whole in zip(batch, words.half().numpy(), wholes.numpy(), strict=True):
            _, start, end = places[index]
            extents = pieces[index].extents + start
            real = np.flatnonzero(extents[:, 0] < extents[:, 1])
            parts[index] = Stretch(
                start, end, extents[real], logits[real, : SENTIMENT.start], whole
            )
    found: dict[str, Answer] = {}
    for index, (text, _, _) in enumerate(places):
        found.setdefault(text, []).append(parts[index])
    return found


def label(
    weights: Path,
    syllabus: Path,
    output: Path,
    worker: int = 0,
    workers: int = 1,
) -> None:
    """Write the answers to OUTPUT. Several WORKERS can share the work, each with its number."""
    output.mkdir(parents=True, exist_ok=True)
    for shard in output.glob("*.msgpack"):
        if shard.stat().st_mtime < weights.stat().st_mtime:
            shard.unlink(missing_ok=True)
    done = set(read_answers(output))
    taught = {lesson.text: lesson for lesson, chosen in read_syllabus(syllabus) if chosen}
    mine = [lesson for lesson in list(taught.values())[worker::workers] if lesson.text not in done]
    teacher = Teacher.load(weights)
    if eight_bit.IS_FAST:
        sample = list(taught.values())[:_SAMPLE_TEXTS]
        eight_bit.quantise(teacher.encoder, lambda: answers(teacher, sample))
    for number, lessons in enumerate(minibatch(mine, _SHARD_TEXTS), 1):
        path = output / f"{blake2b(lessons[0].text.encode(), digest_size=8).hexdigest()}.part"
        srsly.write_msgpack(path, answers(teacher, lessons))
        path.replace(path.with_suffix(".msgpack"))
        print(f"{min(number * _SHARD_TEXTS, len(mine)):,} of {len(mine):,} texts", flush=True)


if __name__ == "__main__":
    typer.run(label)

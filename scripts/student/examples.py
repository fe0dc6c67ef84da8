"""The student's examples as arrays: the network's input, and all that is known of each text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import srsly
import typer
from spacy.util import minibatch

import spacy_appraisal
from scripts.lessons.lesson import SENTIMENTS, SINCERE_EMOTIONS, Lesson
from scripts.student.syllabus import read_syllabus
from scripts.student.tags import UNSURE
from scripts.teacher.answers import Answer, as_readings, read_answers, word_beliefs
from scripts.teacher.heads import UNKNOWN, WIDTH, word_labels
from spacy_appraisal.model.batches import WORD_LOGITS
from spacy_appraisal.model.readings import LABELS, allowed
from spacy_appraisal.model.word_rows import WordRows
from spacy_appraisal.targets.findings import findings_of
from spacy_appraisal.targets.post import AppraisedPost, post_of
from spacy_appraisal.text.words import QUOTED, WORD

Arrays = dict[str, Any]
"""Arrays whose rows are words, clauses, sentences or posts, by a name that starts with which."""

UNITS = ("word", "clause", "sentence")
_MIN_TAG_COUNT = 20
_MAX_WORDS = 400
_SAME_SENTENCE = 0.8
_LATER = ("hybrid_target_matcher", "pattern_resemblance", "emotion_classifier")


def possible_readings(lesson: Lesson) -> list[bool]:
    """The readings that a lesson's labels leave."""
    by_sarcasm: dict[Sequence[str], Sequence[str]] = {
        ("sarcasm",): ("sarcasm",),
        ("plain",): SINCERE_EMOTIONS,
    }
    emotions = lesson.emotion or by_sarcasm.get(lesson.sarcasm, LABELS["emotion"])
    return allowed({"sentiment": lesson.sentiment or SENTIMENTS, "emotion": emotions})


def _teachings(post: AppraisedPost, extents: Any, answer: Answer) -> Arrays:
    """The teacher's logits for a post, and for those of its sentences that it read alone."""
    starts = post.tags.sentence_starts
    sentences = np.full((len(starts), WIDTH), np.nan, np.float16)
    whole = np.full((1, WIDTH), np.nan, np.float16)
    if len(answer) == 1:
        whole[0] = answer[0].whole
    elif answer:
        parts = np.array([(part.start, part.end) for part in answer])
        for number, (first, last) in enumerate(
            zip(starts, [*starts[1:], len(extents)], strict=True)
        ):
            start, end = extents[first, 0], extents[last - 1, 1]
            shared = np.minimum(parts[:, 1], end) - np.maximum(parts[:, 0], start)
            overlaps = shared / (np.maximum(parts[:, 1], end) - np.minimum(parts[:, 0], start))
            if overlaps.max() > _SAME_SENTENCE:
                sentences[number] = answer[overlaps.argmax()].whole
    beliefs = np.full((len(extents), WORD_LOGITS), np.nan, np.float16)
    if any(len(part.pieces) for part in answer):
        found, known = word_beliefs(answer, extents)
        beliefs[known] = found[known]
    return {"word teacher": beliefs, "sentence teacher": sentences, "post teacher": whole}


def _labels(lesson: Lesson, post: AppraisedPost, answer: Answer, tags: Sequence[int]) -> Arrays:
    words = post.words
    extents = np.array([words.starts, words.ends], np.int32).T
    gold = word_labels(lesson, extents)
    nouns = [t == "NOUN" and k == WORD for t, k in zip(post.tags.coarse, words.kinds, strict=True)]
    return _teachings(post, extents, answer) | {
        "word span": gold.span,
        "word towards": gold.towards,
        "word opinion": gold.opinion,
        "word share": gold.share.astype(np.float16),
        "word tag": np.array(tags or [UNKNOWN] * len(extents), np.int8),
        "word noun": np.array(nouns),
        "word proper": np.array([tag == "PROPN" for tag in post.tags.coarse]),
    }


def _arrays(
    pairs: Sequence[tuple[Lesson, AppraisedPost]],
    word_rows: WordRows,
    answers: Mapping[str, Answer],
    tags: Mapping[tuple[str, ...], Sequence[int]],
) -> Arrays:
    lessons, posts = zip(*pairs, strict=True)
    batch, findings = word_rows([post.words for post in posts]), findings_of(posts)
    labels = [
        _labels(lesson, post, answers.get(lesson.text, []), tags.get(tuple(post.words.forms), ()))
        for lesson, post in pairs
    ]
    return {name: np.concatenate([one[name] for one in labels]) for name in labels[0]} | {
        "word row": batch.rows.astype(np.int32),
        "word style": batch.styles.astype(np.uint8),
        "word marks": findings.marks.T.copy(),
        "clause code": findings.clauses,
        "clause words": findings.clause_words,
        "sentence clauses": findings.sentence_clauses,
        "post words": batch.lengths,
        "post clauses": findings.post_clauses,
        "post sentences": np.array([len(post.tags.sentence_starts) for post in posts]),
        "post possible": np.array(list(map(possible_readings, lessons))),
        "post all marked": np.array([lesson.all_marked for lesson in lessons]),
        "post source": np.array([lesson.source.encode() for lesson in lessons], "S16"),
    }


def _is_usable(post: AppraisedPost) -> bool:
    words = post.words
    return 0 < len(words.forms) <= _MAX_WORDS and not any(s & QUOTED for s in words.styles)


def prepare(syllabus: Path, vocabulary: Path, tags: Path, answers: Path, output: Path) -> None:
    """Run the appraisal rules over the lessons, and write the arrays to OUTPUT.

    The rules read the tags of the packaged network, which a new one barely changes.
    """
    word_rows = WordRows.from_state(srsly.read_msgpack(vocabulary)["word_rows"])
    tagged = list(srsly.read_msgpack(tags, use_list=False).values())
    seen = Counter(label for _, labels in tagged for label in labels if label != UNSURE)
    tag_set = [label for label, count in seen.most_common() if count >= _MIN_TAG_COUNT]
    ids = {label: number for number, label in enumerate(tag_set)}
    tag_ids = {forms: [ids.get(label, UNKNOWN) for label in labels] for forms, labels in tagged}
    taught = read_answers(answers)
    nlp = spacy_appraisal.load(exclude=_LATER)
    parts = []
    for lessons in minibatch((lesson for lesson, _ in read_syllabus(syllabus)), 2_000):
        with nlp.memory_zone():
            posts = list(map(post_of, nlp.pipe(lesson.text for lesson in lessons)))
        pairs = [pair for pair in zip(lessons, posts, strict=True) if _is_usable(pair[1])]
        parts.append(_arrays(pairs, word_rows, taught, tag_ids))
    arrays: Arrays = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    for name in ("sentence teacher", "post teacher"):
        arrays[name] = as_readings(arrays[name].astype(np.float32))
    np.savez(output, tags=np.array(tag_set), **arrays)


class Dataset:
    """The result of `prepare`. What the teacher did not label is NaN."""

    def __init__(self, path: Path) -> None:
        self.arrays: Arrays = dict(np.load(path))
        self.tags = tuple(map(tuple, self.arrays.pop("tags").tolist()))
        self._ends = {unit: self.arrays[f"post {unit}s"].cumsum() for unit in UNITS}

    def take(self, chosen: Any) -> Arrays:
        """The arrays of some of the posts."""
        places = {"post": chosen}
        for unit in UNITS:
            lengths = self.arrays[f"post {unit}s"][chosen]
            shifts = self._ends[unit][chosen] - lengths.cumsum()
            places[unit] = shifts.repeat(lengths) + np.arange(lengths.sum())
        return {name: array.take(places[name.split()[0]], 0) for name, array in self.arrays.items()}


if __name__ == "__main__":
    typer.run(prepare)

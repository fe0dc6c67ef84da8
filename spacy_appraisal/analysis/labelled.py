"""Labelled rows as Docs for training."""

import random
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_appraisal.analysis.posts import Post
from spacy_appraisal.analysis.results import TASKS
from spacy_appraisal.analysis.texts import Skipped, post_text, without_surrogates
from spacy_appraisal.classifier.own_labels import NO_LABEL
from spacy_appraisal.model.readings import LABELS
from spacy_appraisal.tables.cells import as_text
from spacy_appraisal.tables.columns import value_at
from spacy_appraisal.text.tokenizer import PostTokenizer


class LabelledPost(NamedTuple):
    """A text and its label for each task that has one."""

    text: str
    labels: Mapping[str, str]


def read_labelled(
    posts: Iterable[Post], columns: Mapping[str, str]
) -> tuple[list[LabelledPost], Counter[str]]:
    """The posts with a text and a label, and the others counted by reason.

    columns: The column of each task. In a task of the user's own, an empty cell is `NO_LABEL`,
        and labels that differ in letter case take their commonest spelling.
    """
    rows = []
    left_out: Counter[str] = Counter()
    spellings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for post in posts:
        text = post_text(post.text)
        labels = {}
        for task, column in columns.items():
            cell = " ".join(without_surrogates(as_text(value_at(post.row, column))).split())
            label = _plain(cell)
            if task not in TASKS:
                spellings[task, label][cell if label else NO_LABEL] += 1
            if label or task not in TASKS:
                labels[task] = label
        if isinstance(text, Skipped):
            left_out[text.value] += 1
        elif not labels:
            left_out["no label"] += 1
        else:
            rows.append((text, labels))
    usual = {key: counts.most_common(1)[0][0] for key, counts in spellings.items()}
    return [
        LabelledPost(
            text, {task: usual.get((task, label), label) for task, label in labels.items()}
        )
        for text, labels in rows
    ], left_out


def without_labels(posts: Iterable[LabelledPost], task: str, *labels: str) -> list[LabelledPost]:
    """The posts less these labels of a task. A post that is left with no label goes."""
    unwanted = {(task, label) for label in labels}
    kept = (
        LabelledPost(text, dict(pair for pair in given.items() if pair not in unwanted))
        for text, given in posts
    )
    return [post for post in kept if post.labels]


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", without_surrogates(text))
    return " ".join(text.lower().split()).rstrip(".")


def label_counts(posts: Iterable[LabelledPost]) -> dict[str, Counter[str]]:
    """How often each label of each task is used."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for post in posts:
        for task, label in post.labels.items():
            counts[task][label] += 1
    return dict(counts)


def are_packaged(task: str, labels: Iterable[str]) -> bool:
    """Whether the packaged classifier has the task and all these labels for it."""
    return set(labels) <= set(_packaged_labels(task))


def label_sets(counts: Mapping[str, Counter[str]]) -> dict[str, Sequence[str]]:
    """Each task's labels: the packaged ones if the posts use no others, and else their own."""
    return {
        task: _packaged_labels(task) if are_packaged(task, used) else sorted(used)
        for task, used in counts.items()
    }


def _packaged_labels(task: str) -> Sequence[str]:
    return LABELS.get(task, ())


def split_off(
    posts: Sequence[LabelledPost], share: float, seed: int
) -> tuple[list[LabelledPost], list[LabelledPost]]:
    """Training and development posts, with about the same mix of labels and no text in both.

    Texts that differ only in letter case or spacing count as the same. Every combination of
    labels keeps a post for training.
    """
    texts = [_plain(post.text) for post in posts]
    strata: dict[tuple[tuple[str, str], ...], list[str]] = defaultdict(list)
    for text, post in dict(zip(texts, posts, strict=True)).items():
        strata[tuple(post.labels.items())].append(text)
    generator = random.Random(seed)
    held_out: set[str] = set()
    seen = 0
    for _, stratum in sorted(strata.items()):
        # Rounding the running total keeps many small strata from all rounding down.
        seen += len(stratum)
        count = max(0, min(round(seen * share) - len(held_out), len(stratum) - 1))
        held_out.update(generator.sample(stratum, count))
    return (
        [post for text, post in zip(texts, posts, strict=True) if text not in held_out],
        [post for text, post in zip(texts, posts, strict=True) if text in held_out],
    )


def deal(posts: Sequence[LabelledPost], parts: int, seed: int) -> list[int]:
    """A part's number for each post, like `split_off` for parts of one size."""
    texts = [_plain(post.text) for post in posts]
    labels = {text: sorted(post.labels.items()) for text, post in zip(texts, posts, strict=True)}
    shuffled = random.Random(seed).sample(sorted(labels), len(labels))
    in_order = sorted(shuffled, key=labels.__getitem__)
    part_of = {text: place % parts for place, text in enumerate(in_order)}
    return [part_of[text] for text in texts]


def to_docbin(posts: Iterable[LabelledPost], labels: Mapping[str, Sequence[str]]) -> DocBin:
    """Tokenised Docs whose `cats` hold 1.0 for a post's label and 0.0 for the task's others."""
    tokenizer = PostTokenizer(Vocab())
    docs = DocBin(attrs=["ORTH"])
    for post in posts:
        doc = tokenizer(post.text)
        doc.cats = {
            f"{task}:{label}": float(label == given)
            for task, given in post.labels.items()
            for label in labels[task]
        }
        docs.add(doc)
    return docs

"""Scores on rows that the scored model never saw."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from spacy.language import Language
from spacy.training import Example

from spacy_appraisal.analysis.labelled import LabelledPost, are_packaged, deal, label_counts
from spacy_appraisal.core.examples import gold_of
from spacy_appraisal.errors import AppraisalError
from spacy_appraisal.training.fitting import examples_of, fit

Confusion = Counter[tuple[str, str]]
"""How many posts have each pair of a given and a predicted label."""

_PARTS = 5
_ENOUGH_ROWS = 600


def predict_held_out(posts: Sequence[LabelledPost], seed: int) -> list[Example]:
    """A fifth of the posts, each annotated by a pipeline that was trained on the others.

    Where training is quick and a fifth is few, further fifths take their turn.
    """
    parts = deal(posts, _PARTS, seed)
    new = [task for task, used in label_counts(posts).items() if not are_packaged(task, used)]
    examples: list[Example] = []
    for part in range(_PARTS):
        learnt = [post for post, own in zip(posts, parts, strict=True) if own != part]
        tested = [post for post, own in zip(posts, parts, strict=True) if own == part]
        counts = label_counts(learnt)
        if tested and learnt and all(len(counts.get(task, ())) > 1 for task in new):
            nlp, took_steps = fit(learnt, seed)
            examples += predicted(nlp, tested)
            if len(examples) >= _ENOUGH_ROWS or (took_steps and len(examples) >= _ENOUGH_ROWS / 10):
                break
    if not examples:
        raise AppraisalError("There are too few different posts to hold any out for testing.")
    return examples


def predicted(nlp: Language, posts: Sequence[LabelledPost]) -> list[Example]:
    """The posts with the pipeline's results beside their labels."""
    examples = examples_of(nlp, posts)
    docs = nlp.pipe(example.predicted for example in examples)
    return [Example(doc, example.reference) for doc, example in zip(docs, examples, strict=True)]


def confusions(examples: Iterable[Example], missing: str) -> dict[str, Confusion]:
    """Each task's counts. `missing` stands for a label that the pipeline did not give."""
    counts: dict[str, Confusion] = defaultdict(Counter)
    for example in examples:
        given = gold_of(example.predicted)
        for task, label in gold_of(example.reference).items():
            counts[task][label, given.get(task, missing)] += 1
    return dict(counts)

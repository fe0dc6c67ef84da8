"""Training the packaged classifier in memory."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, cast

from spacy.language import Language
from spacy.training import Example
from spacy.util import load_config, registry

from spacy_appraisal.analysis.labelled import LabelledPost
from spacy_appraisal.core.storage import DATA
from spacy_appraisal.model.learned import LearnedStage
from spacy_appraisal.pipeline import load

SETTINGS = DATA / "training.cfg"


class Fitted(NamedTuple):
    """A trained pipeline, and whether it took passes over the posts or was fitted in one go."""

    nlp: Language
    took_steps: bool


def examples_of(nlp: Language, posts: Sequence[LabelledPost]) -> list[Example]:
    """The posts as spaCy's examples, not yet annotated."""
    examples = [Example(nlp.make_doc(text), nlp.make_doc(text)) for text, _ in posts]
    for example, post in zip(examples, posts, strict=True):
        example.reference.cats = {f"{task}:{label}": 1.0 for task, label in post.labels.items()}
    return examples


def fit(posts: Sequence[LabelledPost], seed: int = 0) -> Fitted:
    """The packaged pipeline after training on the posts.

    seed: Orders the posts. Dropout draws on NumPy's global generator, which the caller may seed.
    """
    nlp = load()
    classifier = cast(LearnedStage, nlp.get_pipe("emotion_classifier"))
    return Fitted(nlp, fine_tune(classifier, examples_of(nlp, posts), seed))


def fine_tune(component: LearnedStage, examples: list[Example], seed: int = 0) -> bool:
    """Train one component with the packaged settings, and say whether it needed any steps."""
    settings = registry.resolve(load_config(SETTINGS))["training"]
    optimizer = settings["optimizer"]
    component.initialize(lambda: examples)
    generator = Random(seed)
    losses: dict[str, float] = {}
    for _ in range(settings["max_epochs"]):
        generator.shuffle(examples)
        for batch in settings["batcher"](examples):
            component.update(batch, drop=settings["dropout"], sgd=optimizer, losses=losses)
            optimizer.step_schedules()
        if not any(losses.values()):
            return False
    return True

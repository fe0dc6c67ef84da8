"""What the components that learn from whole posts read from training examples."""

from collections.abc import Iterable, Mapping

from spacy.language import Language
from spacy.tokens import Doc

Gold = Mapping[str, str]
"""A post's label for each task that it has one for, such as `{"sentiment": "positive"}`."""


def gold_of(doc: Doc) -> Gold:
    """The labels in `doc.cats`, whose keys read `task:label`. Other keys are not ours."""
    ranked = sorted(doc.cats.items(), key=lambda item: item[1])
    return dict(key.split(":", 1) for key, value in ranked if ":" in key and value > 0)


def run_before(nlp: Language, component: object, docs: Iterable[Doc]) -> list[Doc]:
    """Annotate Docs with the components that precede one.

    Frozen components run too, although spaCy disables them while it initialises the others.
    """
    for _, pipe in nlp.components:
        if pipe is component:
            break
        docs = pipe.pipe(docs) if hasattr(pipe, "pipe") else map(pipe, docs)
    return list(docs)

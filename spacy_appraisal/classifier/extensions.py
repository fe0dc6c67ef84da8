"""`doc._.sentiment`, `doc._.emotion` and their scores."""

from functools import partial

from spacy.tokens import Doc

from spacy_appraisal.classifier.learner import Scores, best
from spacy_appraisal.core.storage import stored


def scores_of(doc: Doc) -> Scores:
    """The classifier's record; empty if it has not run."""
    return stored(doc, "emotion_classifier") or {}


def _label(task: str, doc: Doc) -> str | None:
    scores = scores_of(doc).get(task)
    return best(scores) if scores else None


def _scores(task: str, doc: Doc) -> dict[str, float] | None:
    scores = scores_of(doc).get(task)
    return dict(scores) if scores else None


def register() -> None:
    """Set the extensions. Each is None where the model has no such task or has not run."""
    for task in ("sentiment", "emotion"):
        Doc.set_extension(task, getter=partial(_label, task), force=True)
        Doc.set_extension(f"{task}_scores", getter=partial(_scores, task), force=True)

"""Fine-tune the packaged pipeline in memory, as `spacy-appraisal train` does."""

from collections.abc import Sequence
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import fix_random_seed

from spacy_appraisal.analysis.labelled import LabelledPost
from spacy_appraisal.core.examples import gold_of
from spacy_appraisal.training.fitting import fit

CONFIG = Path(__file__).resolve().parents[2] / "configs" / "default.cfg"


def finetuned(docs: Sequence[Doc], seed: int = 0) -> Language:
    """The packaged pipeline after training on Docs with gold `cats`."""
    fix_random_seed(seed)
    return fit([LabelledPost(doc.text, gold_of(doc)) for doc in docs], seed).nlp

"""The packaged pipeline."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

from spacy import util
from spacy.language import Language

from spacy_appraisal.storage import DATA


def load(*, config: Mapping[str, Any] | None = None, exclude: Iterable[str] = ()) -> Language:
    """Load the packaged pipeline. It needs no download and no network.

    config: Settings to override, as for `spacy.load`; for example
        `{"components.appraisal_tagger.lexicon": "my_words.csv"}`.
    exclude: Names of components to leave out.
    """
    overrides = util.dict_to_dot(dict(config or {}), for_overrides=True)
    settings = util.load_config(DATA / "pipeline.cfg", overrides=overrides)
    return util.load_model_from_config(settings, exclude=list(exclude), auto_fill=True)


def register_extensions() -> None:
    """Make `doc._.sentiment` and the rest readable on stored Docs, without loading a pipeline."""
    for stage in ("normalization", "appraisal", "targets", "patterns", "classifier"):
        import_module(f"spacy_appraisal.{stage}.extensions").register()

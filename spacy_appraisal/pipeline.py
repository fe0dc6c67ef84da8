"""The packaged pipeline."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

from spacy import util
from spacy.language import Language

from spacy_appraisal.core.storage import DATA
from spacy_appraisal.errors import AppraisalError


def load(*, config: Mapping[str, Any] | None = None, exclude: Iterable[str] = ()) -> Language:
    """Load the packaged pipeline. It needs no download and no network.

    config: Settings to override, as for `spacy.load`; for example
        `{"components.appraisal_tagger.lexicon": "my_words.csv"}`.
    exclude: Names of components to leave out.
    """
    settings = util.load_config(DATA / "pipeline.cfg")
    _override(settings, config or {})
    return util.load_model_from_config(settings, exclude=list(exclude), auto_fill=True)


def _override(section: dict[str, Any], overrides: Mapping[str, Any]) -> None:
    """Apply dotted or nested settings. spaCy's overrides would flatten a mapping of aliases."""
    for key, value in overrides.items():
        name, _, rest = key.partition(".")
        if rest:
            if not isinstance(section.get(name), dict):
                raise AppraisalError(f"The pipeline's config has no section {name!r}, in {key!r}.")
            _override(section[name], {rest: value})
        elif isinstance(value, Mapping) and name in section and "@" not in "".join(value):
            _override(section[name], value)
        else:
            section[name] = value


def register_extensions() -> None:
    """Make `doc._.sentiment` and the rest readable on stored Docs, without loading a pipeline."""
    for stage in ("text", "appraisal", "targets", "patterns", "classifier", "themes"):
        import_module(f"spacy_appraisal.{stage}.extensions").register()

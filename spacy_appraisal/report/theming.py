"""Finding the themes of a report that is given no codebook."""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc

from spacy_appraisal.analysis.results import extension
from spacy_appraisal.analysis.theme_survey import survey_themes
from spacy_appraisal.analysis.workers import Workers
from spacy_appraisal.report.reading import record_of
from spacy_appraisal.themes.codebook import Codebook, as_codebook
from spacy_appraisal.themes.discovery import DEFAULT_THEMES


def found_codebook(cells: Iterable[Any], workers: Workers) -> Codebook:
    """The themes of a sample of the texts; none if the pipeline has its own, or no results."""
    if not workers.probe(_needs_themes):
        return ()
    rows = survey_themes(cells, workers, DEFAULT_THEMES).rows
    return as_codebook({row["theme"]: row["keywords"] for row in rows}) if rows else ()


def _needs_themes(doc: Doc) -> bool:
    return extension(doc, "themes") is None and not record_of(doc).is_empty

"""Opinion analysis for spaCy: how the writer feels, about what, and which words show it."""

from spacy_appraisal.pipeline import load, register_extensions
from spacy_appraisal.report.notebook import show
from spacy_appraisal.tables.annotate import annotate

__all__ = ["annotate", "load", "register_extensions", "show"]

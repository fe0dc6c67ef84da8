"""Opinion analysis for spaCy: how the writer feels, about what, and which words show it."""

from spacy_appraisal.analysis.annotate import annotate
from spacy_appraisal.pipeline import load, register_extensions
from spacy_appraisal.report.notebook import show

__all__ = ["annotate", "load", "register_extensions", "show"]

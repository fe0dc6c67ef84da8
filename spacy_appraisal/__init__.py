"""Opinion analysis for spaCy: how the writer feels, about what, and which words show it."""

from spacy_appraisal.pipeline import load, register_extensions

__all__ = ["load", "register_extensions"]

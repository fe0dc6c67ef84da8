"""Both papers' features, as named matrices for your own models."""

from spacy_appraisal.features.matrix import BOUAZIZI, KORENEK, FeatureMatrix, feature_matrix

__all__ = ["BOUAZIZI", "KORENEK", "FeatureMatrix", "feature_matrix"]

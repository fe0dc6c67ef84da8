"""Fits the target matcher's packaged statistics and weights."""

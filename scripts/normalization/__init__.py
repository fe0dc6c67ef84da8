"""Builds the word counts that the normaliser uses."""

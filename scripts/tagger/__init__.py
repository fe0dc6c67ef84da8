"""Trains the packaged part-of-speech tagger."""

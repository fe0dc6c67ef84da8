"""Grow word lists through WordNet. Needs the `wordnet` extra."""

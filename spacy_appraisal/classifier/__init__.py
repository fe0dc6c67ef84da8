"""Sentiment and emotion of the whole post."""

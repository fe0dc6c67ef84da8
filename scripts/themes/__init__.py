"""Builds the packaged subject vectors."""

"""The corpus figures of each stage."""

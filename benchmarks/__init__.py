"""Timings. They are not installed, and no test depends on them."""

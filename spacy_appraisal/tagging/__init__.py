"""Parts of speech, lemmas and sentences."""

"""The transformer that teaches the packaged network. It needs the `teacher` extra."""

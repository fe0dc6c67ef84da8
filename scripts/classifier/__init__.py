"""The steps that make the packaged classifier: teacher, vectors, student."""

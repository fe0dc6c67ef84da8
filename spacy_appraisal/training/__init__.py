"""Training the packaged pipeline on a table of labelled posts, and scoring the result."""

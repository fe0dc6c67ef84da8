"""Users' files and DataFrames: reading posts, running a pipeline over them, writing results."""

"""Standard forms for the words of a post."""

"""How much a post resembles the writing patterns of each class."""

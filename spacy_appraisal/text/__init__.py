"""From a text to its words: the tokenizer and the normaliser."""

"""What the teacher and the student learn from: the corpora and our own posts, in one form."""

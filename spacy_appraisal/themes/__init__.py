"""What posts are about: finding a file's themes, and applying a codebook of them."""

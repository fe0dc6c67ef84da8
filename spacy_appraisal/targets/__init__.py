"""What each opinion is about."""

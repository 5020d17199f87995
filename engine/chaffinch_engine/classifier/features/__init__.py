"""From a message to hashed binary features."""

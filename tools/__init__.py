"""Scripts that generate Chaffinch's bundled data."""

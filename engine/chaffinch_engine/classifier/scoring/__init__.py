"""From feature vectors to log-odds and feature contributions. NumPy only."""

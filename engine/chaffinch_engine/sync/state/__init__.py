"""Interprets observations: state transitions, labels and move policy. No network I/O."""

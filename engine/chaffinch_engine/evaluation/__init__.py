"""Replays labelled mail through the real sync loop and trainer, and computes metrics."""

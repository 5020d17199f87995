"""Classifies new and stored messages, explains the results, and runs the training jobs."""

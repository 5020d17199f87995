"""Data types and errors shared by all layers and by the front ends."""

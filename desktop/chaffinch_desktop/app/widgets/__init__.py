"""Reusable widgets that depend on no specific page."""

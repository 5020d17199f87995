"""Mailbox synchronization. Import layers, highest first: the loop, `moves`, `scan`, `state`."""

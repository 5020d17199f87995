"""Indexes the mail in watched folders that the backfill leaves out, and stores it on request."""

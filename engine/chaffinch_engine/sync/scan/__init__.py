"""Reads folders on the server and stores their changes. Never modifies the mailbox."""

"""IMAP sessions and folder detection. Independent of spam classification."""

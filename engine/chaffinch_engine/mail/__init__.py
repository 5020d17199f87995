"""MIME, header and mailbox file parsing: from bytes to `Message`."""

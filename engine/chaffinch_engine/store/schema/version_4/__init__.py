"""Migration from schema version 3 to 4."""

from chaffinch_engine.store.schema.version_4 import digest, filing, inbox, text

STATEMENTS = (*filing.STATEMENTS, *inbox.STATEMENTS, *digest.STATEMENTS, *text.STATEMENTS)

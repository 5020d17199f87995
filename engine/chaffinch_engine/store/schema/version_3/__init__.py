"""Migration from schema version 2 to 3."""

from chaffinch_engine.store.schema.version_3 import senders, sync

STATEMENTS = (*senders.STATEMENTS, *sync.STATEMENTS)

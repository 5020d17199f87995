"""SQL fragments and row converters that more than one repository uses."""

from collections.abc import Sequence
from typing import Any

from chaffinch_engine.types.labels import LabelSource
from chaffinch_engine.types.sync_state import FolderRole, MessageLocation

# Labelled by the user or inferred from a folder, as opposed to self-trained or unlabelled.
HAS_TRUSTED_LABEL = f"trust >= {LabelSource.INFERRED}"
LACKS_TRUSTED_LABEL = f"coalesce(trust, 0) < {LabelSource.INFERRED}"
IS_TRAINING_EXAMPLE = "trust IS NOT NULL AND extract_size"
IS_HAM_FOLDER = "role IN ('watched', 'good', 'mirror')"
IS_MOVE_UNFINISHED = "state IN ('waiting', 'sent')"
IS_READ = "EXISTS (SELECT 1 FROM placements WHERE message_id = {}.id AND is_read)"
# An identity begins with its header key, which must be bound as parameter 2.
MATCHES_HEADER_KEY = "identity BETWEEN ?2 AND ?2 || '~'"
CLEAR_LABELS = "UPDATE messages SET is_spam = NULL, trust = NULL"
INCREMENT_SENDERS_REVISION = "UPDATE senders_revision SET number = number + 1"
LOCATION_COLUMNS = "copies.id, message_id, uid, copies.folder_id, role"

_MAX_SEARCH_TERMS = 20


def deserialize_location(row: Sequence[Any]) -> MessageLocation:
    """Convert a row of LOCATION_COLUMNS."""
    return MessageLocation(row[0], row[1], row[2], row[3], FolderRole(row[4]))


def build_search_filter(text: str) -> tuple[str, list[str]]:
    """Return an `AND` clause for each word of `text`, and the parameters of those clauses."""
    terms = text.casefold().split()[:_MAX_SEARCH_TERMS]
    return " AND instr(searchable, ?)" * len(terms), terms

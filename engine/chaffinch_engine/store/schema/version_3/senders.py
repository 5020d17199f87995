"""Schema version 3: authentication results by header, Reply-To, and a rescan of Sent."""

_SENT_FOLDERS = "SELECT id FROM folders WHERE role = 'sent'"
_LOCATION_COUNT = "(SELECT count(*) FROM copies WHERE folder_id = folders.id)"
_SPF_STATUS = "json_array('(received-spf)', 'domain', 1, 0, by_received_spf)"
_RESULTS_STATUS = """json_array(replace(writer, '(nameless)', 'microsoft.com'),
    iif(is_above AND is_receivers, 'receiver', 'domain'), NOT is_above, 0, by_results)"""
_OLD_LIST_ID = "(SELECT list_id FROM origins WHERE id = old.origin_id)"
_NEW_LIST_ID = "(SELECT list_id FROM origins WHERE id = new.origin_id)"

_METADATA_STATEMENTS = (
    "ALTER TABLE origins ADD COLUMN findings TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE origins ADD COLUMN reply_to TEXT NOT NULL DEFAULT ''",
    # JSON: for each result header, [name, name type, hop count, is repeated, status].
    "ALTER TABLE origins ADD COLUMN statuses TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE origins ADD COLUMN has_failure INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE origins ADD COLUMN has_pass INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE origins ADD COLUMN is_inbound INTEGER NOT NULL DEFAULT 0",
    f"""UPDATE origins SET is_inbound = writer != '(local)',
    has_failure = 'failed' IN (by_results, by_received_spf),
    has_pass = 'proven' IN (by_results, by_received_spf),
    statuses = CASE WHEN writer IN ('', '(local)') THEN '[]'
        WHEN by_received_spf = 'unchecked' THEN json_array({_RESULTS_STATUS})
        ELSE json_array({_SPF_STATUS}, {_RESULTS_STATUS}) END""",
    *(
        f"ALTER TABLE origins DROP COLUMN {column}"
        for column in ("by_results", "by_received_spf", "writer", "is_above", "is_receivers")
    ),
    # Messages whose sender metadata must be derived again. Each keeps its old row until then, so
    # that sender history stays complete, and permanently if its truncated message is evicted.
    """CREATE TABLE outdated_origins (
        message_id INTEGER PRIMARY KEY REFERENCES extracts ON DELETE CASCADE
    ) STRICT""",
    "INSERT INTO outdated_origins (message_id) SELECT message_id FROM extracts",
    # An RFC 2047 List-Id was stored undecoded, also in rules and unsubscriptions.
    f"""CREATE TRIGGER list_id_decoded BEFORE UPDATE OF origin_id ON messages
    WHEN instr({_OLD_LIST_ID}, '=?') AND {_NEW_LIST_ID} != '' BEGIN
        UPDATE OR IGNORE unsubscriptions SET list_id = {_NEW_LIST_ID}
        WHERE list_id = {_OLD_LIST_ID};
        UPDATE OR IGNORE rules SET value = {_NEW_LIST_ID}
        WHERE condition = 'list' AND value = {_OLD_LIST_ID};
    END""",
)
SENT_STATEMENTS = (
    # As `written_at`, of the messages known to be neither automatic nor opt-out requests.
    "ALTER TABLE correspondents ADD COLUMN verified_written_at REAL",
    # Sent is read again to find those messages. Every correspondent stays until one is found.
    f"""UPDATE folders SET first_uid = last_uid + 1, to_train = max(2000, {_LOCATION_COUNT}),
    older = older + {_LOCATION_COUNT} WHERE role = 'sent'""",
    f"DELETE FROM copies WHERE folder_id IN ({_SENT_FOLDERS})",
    f"DELETE FROM fetch_failures WHERE folder_id IN ({_SENT_FOLDERS})",
    "UPDATE accounts SET training_bytes = 0 WHERE trained",
)
STATEMENTS = (*_METADATA_STATEMENTS, *SENT_STATEMENTS)

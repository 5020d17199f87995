"""Schema version 4: an index of the mail in watched folders that has no row in `messages`."""

STATEMENTS = (
    # `is_stopped` is null until a scan is requested. `revision` wakes the watchers.
    "CREATE TABLE inbox_scan (is_stopped INTEGER, revision INTEGER NOT NULL) STRICT",
    "INSERT INTO inbox_scan VALUES (NULL, 0)",
    # Every UID from `lowest_uid` to below `folders.first_uid` has a row in `inbox_entries`.
    """CREATE TABLE inbox_cursors (
        folder_id INTEGER PRIMARY KEY REFERENCES folders ON DELETE CASCADE,
        lowest_uid INTEGER NOT NULL,
        unindexed_count INTEGER NOT NULL
    ) STRICT""",
    """CREATE TABLE inbox_senders (
        id INTEGER PRIMARY KEY,
        folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
        sender TEXT NOT NULL,
        list_id TEXT NOT NULL,
        kind TEXT NOT NULL,
        UNIQUE (sender, list_id, kind, folder_id)
    ) STRICT""",
    "CREATE INDEX inbox_senders_by_list ON inbox_senders (list_id)",
    # `sender_id` is null if the headers are unfetched or unreadable. `task` is an `InboxTask`.
    """CREATE TABLE inbox_entries (
        folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
        uid INTEGER NOT NULL,
        sender_id INTEGER,
        received REAL NOT NULL DEFAULT 0,
        is_read INTEGER NOT NULL DEFAULT 0,
        task TEXT,
        is_sampled INTEGER NOT NULL DEFAULT 0,
        is_checked INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (folder_id, uid)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX inbox_entries_by_sender ON inbox_entries (sender_id)",
    "CREATE INDEX inbox_entries_by_task ON inbox_entries (task) WHERE task IS NOT NULL",
    """CREATE TRIGGER tracked_copy_removed AFTER DELETE ON copies
    WHEN old.uid >= (SELECT first_uid FROM folders WHERE id = old.folder_id)
    BEGIN DELETE FROM inbox_entries WHERE folder_id = old.folder_id AND uid = old.uid; END""",
    """CREATE TRIGGER inbox_entry_removed AFTER DELETE ON inbox_entries BEGIN
        DELETE FROM inbox_senders WHERE id = old.sender_id
        AND NOT EXISTS (SELECT 1 FROM inbox_entries WHERE sender_id = old.sender_id);
    END""",
    # The spam that the command line last showed, so that it never moves a message unseen.
    """CREATE TABLE listed_spam (
        message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE
    ) STRICT""",
    "CREATE INDEX moves_by_copy ON moves (copy_id) WHERE copy_id IS NOT NULL",
    # Stored for an Inbox clean-up, so it is never labelled automatically.
    "ALTER TABLE messages ADD COLUMN is_old INTEGER NOT NULL DEFAULT 0",
    # Headers cannot identify mailings whose only unsubscribe link is in the body.
    """CREATE VIEW unstored_inbox_messages AS
    SELECT folders.account_id, entry.folder_id, entry.uid, sender, list_id,
        iif(kind = 'letter' AND EXISTS (
            SELECT 1 FROM origins WHERE origins.sender = inbox_senders.sender
            AND origins.kind = 'bulk' AND NOT can_unsubscribe), 'bulk', kind) AS kind,
        received, is_read
    FROM inbox_senders CROSS JOIN folders ON folders.id = inbox_senders.folder_id
    CROSS JOIN inbox_entries AS entry ON sender_id = inbox_senders.id
    WHERE NOT EXISTS (
        SELECT 1 FROM copies WHERE copies.folder_id = entry.folder_id AND copies.uid = entry.uid
        AND (message_id IS NOT NULL OR EXISTS (SELECT 1 FROM moves WHERE copy_id = copies.id)))""",
)

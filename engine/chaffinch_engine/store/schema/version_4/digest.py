"""Schema version 4: the `$Phishing` keyword of messages with warnings, and the daily digests."""

STATEMENTS = (
    # `state` is the `WarningState` that was last applied on the server, or null.
    """CREATE TABLE warning_states (
        account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
        state TEXT,
        had_warning INTEGER NOT NULL,
        needs_notification INTEGER NOT NULL,
        PRIMARY KEY (message_id, account_id)
    ) STRICT, WITHOUT ROWID""",
    # The provider or another computer may have set `$Phishing` on any message.
    """CREATE TRIGGER labelled_genuine AFTER UPDATE OF is_spam, trust ON messages
    WHEN (new.is_spam, new.trust) IS (0, 3) AND (old.is_spam, old.trust) IS NOT (0, 3) BEGIN
        INSERT OR IGNORE INTO warning_states
        (account_id, message_id, had_warning, needs_notification)
        SELECT account_id, message_id, 0, 0 FROM placements WHERE message_id = new.id;
    END""",
    # The accounts whose existing recent mail has been checked for warnings.
    """CREATE TABLE warning_backfills (
        account_id INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE
    ) STRICT""",
    """CREATE TRIGGER warning_backfill_reset AFTER UPDATE OF trained ON accounts
    WHEN NOT new.trained BEGIN DELETE FROM warning_backfills WHERE account_id = new.id; END""",
    # Digests from any computer. `listed_keys` is a JSON array of header keys.
    """CREATE TABLE digests (
        account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        token TEXT NOT NULL,
        day TEXT NOT NULL,
        listed_keys TEXT NOT NULL,
        written_at REAL NOT NULL,
        inbox_uid INTEGER,
        PRIMARY KEY (account_id, token)
    ) STRICT""",
    # Written before APPEND, and deleted once its outcome is known.
    """CREATE TABLE digest_appends (
        account_id INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
        token TEXT NOT NULL,
        day TEXT NOT NULL,
        listed_keys TEXT NOT NULL,
        first_uid INTEGER NOT NULL
    ) STRICT""",
)

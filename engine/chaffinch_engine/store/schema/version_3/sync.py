"""Schema version 3: scan evidence that must survive a disconnect."""

STATEMENTS = (
    # `end_uid` is exclusive. `earliest` and `latest` bound the INTERNALDATE of the messages.
    """CREATE TABLE uid_gaps (
        folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
        first_uid INTEGER NOT NULL,
        end_uid INTEGER NOT NULL,
        earliest REAL NOT NULL,
        latest REAL NOT NULL,
        header_key TEXT NOT NULL,
        newest_copy_id INTEGER NOT NULL,
        is_applied INTEGER NOT NULL DEFAULT 0
    ) STRICT""",
    # Arrivals that account for one UID of a gap each. See `GapMatch` for the null values.
    """CREATE TABLE gap_matches (
        account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        header_key TEXT NOT NULL,
        received REAL,
        is_from_junk INTEGER,
        PRIMARY KEY (account_id, header_key)
    ) STRICT, WITHOUT ROWID""",
    # Messages that left the part of Junk below `folders.first_uid`.
    "ALTER TABLE landmarks ADD COLUMN untracked_departure_count INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE landmarks ADD COLUMN stores_keywords INTEGER NOT NULL DEFAULT 1",
    # Null until the flags have been read: an existing keyword is not a change.
    "ALTER TABLE copies ADD COLUMN has_junk_keyword INTEGER",
    # The message entered Junk, and the other folders have not been scanned since.
    "ALTER TABLE placements ADD COLUMN needs_full_scan INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX placements_needing_full_scan ON placements (account_id) WHERE needs_full_scan",
    # The user moved it to Junk, and `$Junk` is yet to be set.
    "ALTER TABLE placements ADD COLUMN needs_junk_keyword INTEGER NOT NULL DEFAULT 0",
    """CREATE INDEX placements_needing_junk_keyword ON placements (account_id)
    WHERE needs_junk_keyword""",
    # It had no `$NotJunk` in Junk. Null if that was not recorded.
    "ALTER TABLE placements ADD COLUMN lacked_not_junk_keyword INTEGER",
    # Another computer may restore it from Junk because of its sender.
    "ALTER TABLE placements ADD COLUMN is_restorable INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX placements_unconfirmed ON placements (account_id) WHERE side = 'unconfirmed'",
)

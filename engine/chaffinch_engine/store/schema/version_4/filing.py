"""Schema version 4: read-later senders, and mail that was cleared to the archive."""

STATEMENTS = (
    # `key` is an address or a List-Id. `folder` lacks the account's namespace prefix.
    """CREATE TABLE read_later_senders (
        key TEXT NOT NULL,
        is_list INTEGER NOT NULL,
        folder TEXT NOT NULL,
        PRIMARY KEY (key, is_list)
    ) STRICT""",
    # A clean-up moved it to the archive, so its folder is no evidence for a label.
    "ALTER TABLE messages ADD COLUMN is_cleared INTEGER NOT NULL DEFAULT 0",
)

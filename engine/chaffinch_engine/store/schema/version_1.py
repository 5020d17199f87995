"""Schema version 1."""

_UPDATE_MESSAGE_FOLDER = """UPDATE messages SET folder_id = (
    SELECT folder_id FROM copies JOIN folders ON folders.id = folder_id
    WHERE message_id = messages.id
    ORDER BY role IN ('watched', 'junk') DESC, role = 'mirror', copies.id DESC LIMIT 1
) WHERE id = {}.message_id"""

STATEMENTS = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT",
    """CREATE TABLE accounts (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        address TEXT NOT NULL UNIQUE COLLATE NOCASE,
        json TEXT NOT NULL,
        revision INTEGER NOT NULL DEFAULT 0,
        trained INTEGER NOT NULL DEFAULT 0,
        training_bytes INTEGER NOT NULL DEFAULT 0,
        last_checked REAL,
        trouble_cause TEXT,
        trouble_remedy TEXT
    ) STRICT""",
    """CREATE TABLE folders (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        name TEXT NOT NULL,
        role TEXT NOT NULL,
        uid_validity INTEGER NOT NULL,
        first_uid INTEGER NOT NULL,
        last_uid INTEGER NOT NULL,
        older INTEGER NOT NULL,
        uid_next INTEGER NOT NULL,
        newest_date REAL NOT NULL,
        to_train INTEGER NOT NULL,
        UNIQUE (account_id, name)
    ) STRICT""",
    """CREATE TABLE messages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        identity TEXT NOT NULL UNIQUE,
        sender TEXT NOT NULL,
        sender_name TEXT NOT NULL,
        subject TEXT NOT NULL,
        searchable TEXT NOT NULL,
        received REAL NOT NULL,
        first_seen REAL NOT NULL,
        imported INTEGER NOT NULL DEFAULT 0,
        extract_size INTEGER NOT NULL DEFAULT 0,
        folder_id INTEGER,
        probability REAL,
        scored_on_arrival INTEGER NOT NULL DEFAULT 0,
        ruled TEXT,
        is_spam INTEGER,
        trust INTEGER,
        labelled_at REAL
    ) STRICT""",
    "CREATE INDEX messages_by_label ON messages (is_spam, trust) WHERE trust IS NOT NULL",
    "CREATE INDEX messages_junked_by_user ON messages (sender) WHERE is_spam = 1 AND trust = 3",
    """CREATE TABLE extracts (
        message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
        deflated BLOB NOT NULL
    ) STRICT""",
    """CREATE TABLE copies (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
        uid INTEGER NOT NULL,
        message_id INTEGER REFERENCES messages ON DELETE SET NULL,
        UNIQUE (folder_id, uid)
    ) STRICT""",
    "CREATE INDEX copies_by_message ON copies (message_id)",
    (
        "CREATE TRIGGER copy_added AFTER INSERT ON copies BEGIN "
        f"{_UPDATE_MESSAGE_FOLDER.format('new')}; END"
    ),
    (
        "CREATE TRIGGER copy_changed AFTER UPDATE ON copies BEGIN "
        f"{_UPDATE_MESSAGE_FOLDER.format('old')}; END"
    ),
    (
        "CREATE TRIGGER copy_removed AFTER DELETE ON copies BEGIN "
        f"{_UPDATE_MESSAGE_FOLDER.format('old')}; END"
    ),
    """CREATE TABLE placements (
        message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
        account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        side TEXT,
        newest_copy_id INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (message_id, account_id)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX placements_missing ON placements (account_id) WHERE side = 'missing'",
    """CREATE TABLE moves (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
        state TEXT NOT NULL CHECK (state IN ('waiting', 'sent', 'done')),
        reason TEXT NOT NULL,
        to_junk INTEGER NOT NULL,
        source TEXT NOT NULL DEFAULT '',
        target TEXT NOT NULL DEFAULT '',
        probability REAL,
        rule TEXT NOT NULL DEFAULT '',
        copy_id INTEGER,
        newest_copy_id INTEGER NOT NULL DEFAULT 0,
        at REAL NOT NULL
    ) STRICT""",
    "CREATE INDEX moves_by_message ON moves (message_id)",
    "CREATE INDEX moves_by_state ON moves (state, at)",
    # Label changes since the saved model. A null `message_id` means too many changes to replay.
    """CREATE TABLE lessons (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        message_id INTEGER,
        was_spam INTEGER,
        was_trust INTEGER,
        is_spam INTEGER,
        trust INTEGER
    ) STRICT""",
    """CREATE TABLE rules (
        condition TEXT NOT NULL,
        value TEXT NOT NULL,
        effect TEXT NOT NULL,
        PRIMARY KEY (condition, value)
    ) STRICT""",
    """CREATE TABLE correspondents (
        account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        address TEXT NOT NULL,
        is_own INTEGER NOT NULL,
        PRIMARY KEY (account_id, address)
    ) STRICT, WITHOUT ROWID""",
)

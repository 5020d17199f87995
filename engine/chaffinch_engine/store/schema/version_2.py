"""Migration from schema version 1 to 2."""

_INSERT_LABEL_CHANGE = "INSERT INTO label_changes (message_id, was_spam, was_trust) VALUES"

_MODEL_STATEMENTS = (
    "DROP TABLE lessons",
    # These settings were caches; the next training run recreates them.
    """DELETE FROM settings WHERE name IN
    ('model', 'doubted', 'rebuilt_at', 'questions', 'groups', 'reviewed_through')""",
    "CREATE TABLE model (record BLOB NOT NULL, checksum INTEGER NOT NULL) STRICT",
    # Changes since the saved model. A null `message_id` records an evicted example.
    """CREATE TABLE label_changes (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        message_id INTEGER,
        was_spam INTEGER,
        was_trust INTEGER
    ) STRICT""",
    f"""CREATE TRIGGER label_added AFTER INSERT ON messages WHEN new.trust IS NOT NULL
    BEGIN {_INSERT_LABEL_CHANGE} (new.id, NULL, NULL); END""",
    f"""CREATE TRIGGER label_changed AFTER UPDATE OF is_spam, trust ON messages
    WHEN (new.is_spam, new.trust) IS NOT (old.is_spam, old.trust)
    BEGIN {_INSERT_LABEL_CHANGE} (new.id, old.is_spam, old.trust); END""",
    f"""CREATE TRIGGER example_dropped AFTER UPDATE OF extract_size ON messages
    WHEN old.trust IS NOT NULL AND old.extract_size AND NOT new.extract_size
    BEGIN {_INSERT_LABEL_CHANGE} (NULL, NULL, NULL); END""",
    f"""CREATE TRIGGER example_erased AFTER DELETE ON messages WHEN old.extract_size
    BEGIN {_INSERT_LABEL_CHANGE} (NULL, NULL, NULL); END""",
    # The user's recent moves and the labels they replaced. `held` marks a pending relabel.
    """CREATE TABLE corrections (
        message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
        at REAL NOT NULL,
        is_spam INTEGER NOT NULL,
        trust INTEGER NOT NULL,
        was_spam INTEGER,
        was_trust INTEGER,
        held INTEGER NOT NULL DEFAULT 0
    ) STRICT""",
    "CREATE INDEX examples_by_sender ON messages (sender, is_spam) WHERE trust IS NOT NULL",
    """CREATE TABLE doubted (
        message_id INTEGER NOT NULL UNIQUE REFERENCES messages ON DELETE CASCADE
    ) STRICT""",
    """CREATE TABLE questions (
        message_id INTEGER NOT NULL UNIQUE REFERENCES messages ON DELETE CASCADE
    ) STRICT""",
    """CREATE TABLE group_members (
        message_id INTEGER NOT NULL UNIQUE REFERENCES messages ON DELETE CASCADE,
        group_number INTEGER NOT NULL,
        is_new_spam INTEGER NOT NULL
    ) STRICT""",
    """CREATE TABLE upkeep (
        reviewed_through INTEGER NOT NULL DEFAULT 0,
        self_trained_through INTEGER NOT NULL DEFAULT 0,
        trouble_cause TEXT,
        trouble_remedy TEXT
    ) STRICT""",
    "INSERT INTO upkeep DEFAULT VALUES",
)

_DROP_IF_UNUSED = """DELETE FROM origins WHERE id = old.origin_id
    AND NOT EXISTS (SELECT 1 FROM messages WHERE origin_id = old.origin_id)"""
_INCREMENT_REVISION = "BEGIN UPDATE senders_revision SET number = number + 1; END"

_SENDER_STATEMENTS = (
    # Sender metadata: one row for all messages with identical values.
    """CREATE TABLE origins (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        sender TEXT NOT NULL,
        name TEXT NOT NULL,
        organisation TEXT NOT NULL,
        list_id TEXT NOT NULL,
        list_address TEXT NOT NULL,
        kind TEXT NOT NULL,
        can_unsubscribe INTEGER NOT NULL,
        is_at_home INTEGER NOT NULL,
        account_id INTEGER,
        by_results TEXT NOT NULL,
        by_received_spf TEXT NOT NULL,
        writer TEXT NOT NULL,
        is_above INTEGER NOT NULL,
        is_receivers INTEGER NOT NULL,
        was_kept INTEGER NOT NULL DEFAULT 0
    ) STRICT""",
    "CREATE INDEX origins_by_sender ON origins (sender, name)",
    "CREATE INDEX origins_by_name ON origins (name)",
    "CREATE INDEX origins_by_organisation ON origins (organisation)",
    "CREATE INDEX origins_by_list ON origins (list_id)",
    "CREATE INDEX origins_by_list_address ON origins (list_address)",
    "CREATE INDEX kept_organisations ON origins (organisation) WHERE was_kept",
    "CREATE INDEX kept_origins ON origins (account_id) WHERE was_kept",
    # Null in existing rows until their truncated messages are parsed again.
    "ALTER TABLE messages ADD COLUMN origin_id INTEGER",
    # The classifier's latest probability computed without the message's own label.
    "ALTER TABLE messages ADD COLUMN score REAL",
    "UPDATE messages SET score = probability",
    """CREATE INDEX messages_by_origin
    ON messages (origin_id, trust, is_spam, received, labelled_at, imported)""",
    # Partial, so that list queries do not use it: they are three times as fast with a sort.
    """CREATE INDEX latest_messages ON messages (received, id, origin_id, is_spam, trust)
    WHERE origin_id IS NOT NULL""",
    "DROP INDEX messages_junked_by_user",
    """CREATE TRIGGER origin_kept AFTER UPDATE OF is_spam, origin_id ON messages
    WHEN new.is_spam = 0
    BEGIN UPDATE origins SET was_kept = 1 WHERE id = new.origin_id AND NOT was_kept; END""",
    f"""CREATE TRIGGER origin_replaced AFTER UPDATE OF origin_id ON messages
    BEGIN {_DROP_IF_UNUSED}; END""",
    f"CREATE TRIGGER origin_erased AFTER DELETE ON messages BEGIN {_DROP_IF_UNUSED}; END",
    # Hashes of the Message-IDs that each message has or references.
    """CREATE TABLE mentions (
        message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
        id_key INTEGER NOT NULL,
        PRIMARY KEY (message_id, id_key)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX mentions_by_id ON mentions (id_key)",
    # The subject and body conditions of the user's rules, and the messages that match them.
    "CREATE TABLE content_tests (test TEXT PRIMARY KEY, through INTEGER NOT NULL) STRICT",
    """CREATE TABLE tests_met (
        message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
        test TEXT NOT NULL REFERENCES content_tests ON DELETE CASCADE,
        PRIMARY KEY (message_id, test)
    ) STRICT, WITHOUT ROWID""",
    "ALTER TABLE correspondents ADD COLUMN written_at REAL NOT NULL DEFAULT 0",
    "CREATE INDEX correspondents_by_address ON correspondents (address)",
    "CREATE INDEX own_addresses ON correspondents (address) WHERE is_own",
    """CREATE TABLE sent (
        account_id INTEGER NOT NULL,
        address TEXT NOT NULL,
        id_key INTEGER NOT NULL,
        to_a_list INTEGER NOT NULL,
        PRIMARY KEY (account_id, address, id_key),
        FOREIGN KEY (account_id, address) REFERENCES correspondents ON DELETE CASCADE
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX sent_by_id ON sent (id_key)",
    """CREATE TABLE unsubscriptions (
        sender TEXT NOT NULL,
        list_id TEXT NOT NULL,
        at REAL NOT NULL,
        PRIMARY KEY (sender, list_id)
    ) STRICT""",
    # Incremented when a verdict may change without a label change.
    "CREATE TABLE senders_revision (number INTEGER NOT NULL) STRICT",
    "INSERT INTO senders_revision VALUES (0)",
    *(
        f"CREATE TRIGGER {table}_{event.lower()} AFTER {event} ON {table} {_INCREMENT_REVISION}"
        for table in ("correspondents", "sent", "unsubscriptions")
        for event in ("INSERT", "UPDATE", "DELETE")
    ),
)

_SERVER_STATEMENTS = (
    """CREATE TABLE fetch_failures (
        folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
        uid_validity INTEGER NOT NULL,
        uid INTEGER NOT NULL,
        tries INTEGER NOT NULL,
        tried_at REAL NOT NULL,
        is_new INTEGER NOT NULL,
        cause TEXT NOT NULL,
        PRIMARY KEY (folder_id, uid_validity, uid)
    ) STRICT, WITHOUT ROWID""",
    # Version 1's failed fetches may be months old, so they are not retried as new arrivals.
    """INSERT INTO fetch_failures
    SELECT folders.id, uid_validity, CAST(each.key AS INTEGER), each.value, 0, 0, ''
    FROM folders JOIN settings
    ON settings.name = 'stumbles in ' || folders.id || '/' || uid_validity,
    json_each(settings.json) AS each""",
    # Former Junk folders: Junk may be renamed and a new one created.
    """CREATE TABLE former_junk (
        account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        uid_validity INTEGER NOT NULL,
        PRIMARY KEY (account_id, uid_validity)
    ) STRICT, WITHOUT ROWID""",
    """INSERT INTO former_junk SELECT id, CAST(settings.json AS INTEGER)
    FROM accounts JOIN settings ON name = 'former junk of account ' || id""",
    "DELETE FROM settings WHERE name LIKE 'stumbles in %' OR name LIKE 'former junk of account %'",
    # Version 2 stores more about sent mail, so the backfill reads Sent again.
    """UPDATE folders SET first_uid = last_uid + 1, to_train = 2000,
    older = older + (SELECT count(*) FROM copies WHERE folder_id = folders.id)
    WHERE role = 'sent'""",
    "DELETE FROM copies WHERE folder_id IN (SELECT id FROM folders WHERE role = 'sent')",
    "UPDATE accounts SET training_bytes = 0 WHERE trained",
    """CREATE TABLE ignored_folders (
        account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        name TEXT NOT NULL,
        why TEXT NOT NULL,
        PRIMARY KEY (account_id, name, why)
    ) STRICT, WITHOUT ROWID""",
    # The number of unread messages delivered to a folder without passing a watched folder.
    """CREATE TABLE deliveries (
        folder_id INTEGER PRIMARY KEY REFERENCES folders ON DELETE CASCADE,
        count INTEGER NOT NULL
    ) STRICT""",
)

_JUNKED_BY = """coalesce((SELECT iif(reason = 'caught', 'chaffinch', 'user') FROM moves AS earlier
    WHERE (earlier.message_id, earlier.account_id) = ({0}.message_id, {0}.account_id)
    AND earlier.to_junk AND +earlier.state = 'done' {1}
    ORDER BY earlier.id DESC LIMIT 1), 'provider')"""

_MOVE_STATEMENTS = (
    # Who last junked the message; for a move out of Junk, whose move it reversed.
    "ALTER TABLE placements ADD COLUMN junked_by TEXT",
    "ALTER TABLE moves ADD COLUMN junked_by TEXT",
    f"""UPDATE placements SET junked_by = {_JUNKED_BY.format("placements", "")}
    WHERE side != 'outside'""",
    f"""UPDATE moves SET junked_by = {_JUNKED_BY.format("moves", "AND earlier.id < moves.id")}
    WHERE state = 'done' AND NOT to_junk""",
    "ALTER TABLE moves ADD COLUMN decider TEXT",
    # An automatic move is done, and its target has not yet been checked for a duplicate.
    "ALTER TABLE moves ADD COLUMN may_be_doubled INTEGER",
    "CREATE INDEX moves_unchecked ON moves (account_id) WHERE may_be_doubled",
    "ALTER TABLE placements ADD COLUMN returned TEXT",
    "ALTER TABLE placements ADD COLUMN is_read INTEGER",
    "ALTER TABLE placements ADD COLUMN announced_at REAL",
    # Arrivals that may still be moved or trigger a notification.
    """CREATE TABLE undecided (
        account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        message_id INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
        since REAL NOT NULL,
        in_junk INTEGER NOT NULL,
        may_move INTEGER NOT NULL,
        PRIMARY KEY (message_id, account_id)
    ) STRICT, WITHOUT ROWID""",
    # `latest` has one digit for each recent arrival: 1 if it showed the server quirk, else 0.
    """CREATE TABLE habits (
        account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
        habit TEXT NOT NULL,
        latest TEXT NOT NULL,
        noted_at REAL NOT NULL,
        PRIMARY KEY (account_id, habit)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE landmarks (
        account_id INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
        copies_noted_at REAL NOT NULL DEFAULT 0,
        newest_copy_id INTEGER NOT NULL DEFAULT 0,
        reviewed TEXT NOT NULL DEFAULT ''
    ) STRICT""",
    """INSERT INTO landmarks (account_id, copies_noted_at, newest_copy_id)
    SELECT id, json_extract(settings.json, '$[0]'), json_extract(settings.json, '$[1]')
    FROM accounts JOIN settings ON name = 'copies of account ' || id""",
    "DELETE FROM settings WHERE name LIKE 'copies of account %'",
)

_LIST_STATEMENTS = (
    "CREATE INDEX messages_by_origin_and_date ON messages (origin_id, received, folder_id)",
    """CREATE TABLE address_books (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        imported_at REAL NOT NULL
    ) STRICT""",
    """CREATE TABLE address_book_entries (
        book_id INTEGER NOT NULL REFERENCES address_books ON DELETE CASCADE,
        address TEXT NOT NULL,
        PRIMARY KEY (book_id, address)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX address_book_entries_by_address ON address_book_entries (address)",
    """CREATE TABLE undo_steps (
        id INTEGER PRIMARY KEY,
        kind TEXT NOT NULL,
        json TEXT NOT NULL
    ) STRICT""",
    """CREATE TABLE dismissed_close_calls (
        message_id INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE
    ) STRICT""",
)

_FEATURE_STATEMENTS = (
    # Feature cache, so that retraining need not parse every message again.
    """CREATE TABLE features (
        message_id INTEGER PRIMARY KEY REFERENCES extracts ON DELETE CASCADE,
        recipe INTEGER NOT NULL,
        packed BLOB NOT NULL
    ) STRICT""",
)

STATEMENTS = (
    *_MODEL_STATEMENTS,
    *_SENDER_STATEMENTS,
    *_SERVER_STATEMENTS,
    *_MOVE_STATEMENTS,
    *_LIST_STATEMENTS,
    *_FEATURE_STATEMENTS,
)

"""Migration of move and server state from schema version 1."""

import sqlite3
from contextlib import closing

from chaffinch_engine.store import Store
from chaffinch_engine.store.schema import version_1
from chaffinch_engine.types.moves import JunkActor
from chaffinch_engine.types.sync_state import FolderRole, SyncCheckpoints


def test_migration_derives_junked_by_and_moves_checkpoints_out_of_settings(tmp_path):
    with closing(sqlite3.connect(tmp_path / "chaffinch.sqlite3")) as connection:
        connection.executescript(
            ";".join(version_1.STATEMENTS)
            + """; PRAGMA user_version = 1;
            INSERT INTO accounts (address, json) VALUES ('ann@example.org', '{}');
            INSERT INTO messages (identity, sender, sender_name, subject, searchable, received,
                first_seen) SELECT value, '', '', '', '', 0, 0 FROM json_each('["a", "b"]');
            INSERT INTO placements VALUES (1, 1, 'junk', 0), (2, 1, 'outside', 0);
            INSERT INTO moves (account_id, message_id, state, reason, to_junk, at) VALUES
                (1, 1, 'done', 'caught', 1, 0), (1, 1, 'done', 'marked-good', 0, 0),
                (1, 1, 'done', 'marked-spam', 1, 0), (1, 2, 'done', 'rescued-elsewhere', 0, 0);
            INSERT INTO settings VALUES ('copies of account 1', '[1700.5, 7]'),
                ('copies of account 2', '[1, 2]')"""
        )
    store = Store(tmp_path)
    with closing(store.database):
        junk_actors = store.database.fetch_column("SELECT junked_by FROM moves ORDER BY id")
        assert junk_actors == [None, JunkActor.CHAFFINCH, None, JunkActor.PROVIDER]
        assert store.message_states.get(1, 1).junked_by is JunkActor.USER
        assert store.arrivals.get_checkpoints(1) == SyncCheckpoints(
            locations_recorded_at=1700.5, newest_location_id=7
        )
        assert store.database.fetch_column("SELECT name FROM settings") == []


def test_migration_moves_server_state_to_tables_and_queues_sent_rescan(tmp_path):
    with closing(sqlite3.connect(tmp_path / "chaffinch.sqlite3")) as connection:
        connection.executescript(
            ";".join(version_1.STATEMENTS)
            + """; PRAGMA user_version = 1;
            INSERT INTO accounts (address, json, trained) VALUES ('ann@example.org', '{}', 1);
            INSERT INTO folders VALUES (1, 1, 'INBOX', 'watched', 77, 1, 9, 0, 10, 0, 0),
                (2, 1, 'Sent', 'sent', 78, 5, 6, 4, 7, 0, 0);
            INSERT INTO copies VALUES (1, 1, 9, NULL), (2, 2, 5, NULL), (3, 2, 6, NULL);
            INSERT INTO settings VALUES ('stumbles in 1/77', '{"9": 6, "10": 2}'),
                ('stumbles in 1/76', '{"3": 1}'), ('former junk of account 1', '55'),
                ('former junk of account 2', '56')"""
        )
    store = Store(tmp_path)
    with closing(store.database):
        inbox, sent = store.folders.get_all(1)
        assert store.fetch_failures.get_attempt_counts(inbox) == {9: 6, 10: 2}
        assert [
            (failure.uid, failure.is_new) for failure in store.fetch_failures.get_deferred(1)
        ] == [(9, False)]
        assert store.folders.get_former_junk_validities(1) == {55}
        assert store.database.fetch_column("SELECT name FROM settings") == []
        assert (sent.role, sent.first_uid, sent.untracked_count, sent.backfill_remaining) == (
            FolderRole.SENT,
            7,
            6,
            2000,
        )
        assert store.folders.get_uids_from(sent, 0) == []

"""Pending moves in a schema version 1 database are completed after migration."""

import sqlite3
from contextlib import closing

import pytest

from chaffinch_engine.store.schema import version_1
from chaffinch_engine.sync.state.transitions import EXPLICIT_HAM, EXPLICIT_SPAM
from tests.support.automatic_moves import make_correspondent_message, send_to_correspondent
from tests.support.engine import Engine, make_new_ham, make_new_spam

AUTO_JUNKED, UNJUNKED, MARKED_HAM, INTERRUPTED, LATE_ARRIVAL = map(make_new_spam, range(5))
UNMOVED_HAM, MARKED_SPAM = map(make_new_ham, range(2))


def create_pending_moves(engine, mailbox, is_before):
    for raw in (AUTO_JUNKED, UNJUNKED, MARKED_HAM, UNMOVED_HAM, MARKED_SPAM):
        mailbox.deliver(raw)
    mailbox.deliver(make_correspondent_message(), "Junk", [r"\Seen"])
    send_to_correspondent(mailbox)
    engine.sync()
    mailbox.move_message(UNJUNKED, "Junk", "INBOX")
    engine.sync()
    mailbox.deliver(INTERRUPTED)
    add_disconnect = engine.proxy.disconnect_before if is_before else engine.proxy.disconnect_after
    add_disconnect("UID COPY")
    assert engine.try_sync()
    engine.mark_message(MARKED_HAM, False)
    engine.mark_message(MARKED_SPAM, True)
    mailbox.deliver(LATE_ARRIVAL)


def assert_pending_moves_complete(data_directory, mailbox):
    with closing(Engine(data_directory, mailbox)) as engine:
        engine.sync()
        assert sorted(message.raw for message in mailbox.fetch_all_messages("Junk")) == sorted(
            [AUTO_JUNKED, INTERRUPTED, LATE_ARRIVAL, MARKED_SPAM, make_correspondent_message()]
        )
        in_inbox = sorted(message.raw for message in mailbox.fetch_all_messages())
        assert in_inbox == sorted([UNJUNKED, MARKED_HAM, UNMOVED_HAM])
        labels = [engine.get_label(raw) for raw in (INTERRUPTED, UNJUNKED, MARKED_HAM, MARKED_SPAM)]
        assert labels == [None, EXPLICIT_HAM, EXPLICIT_HAM, EXPLICIT_SPAM]


def downgrade_to_schema_1(data_directory, output_directory):
    """Copy the tables and columns of schema version 1 to `output_directory`, and return it."""
    with closing(sqlite3.connect(output_directory / "chaffinch.sqlite3")) as database:
        database.executescript(";".join(version_1.STATEMENTS) + "; PRAGMA user_version = 1")
        database.execute("ATTACH ? AS new", [str(data_directory / "chaffinch.sqlite3")])
        for table in (
            "accounts",
            "folders",
            "messages",
            "extracts",
            "copies",
            "placements",
            "moves",
        ):
            columns = ", ".join(
                row[1] for row in database.execute(f"PRAGMA main.table_info({table})")
            )
            database.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
        database.commit()
    return output_directory


@pytest.mark.parametrize("is_before", [True, False], ids=["before COPY", "after COPY"])
def test_only_pending_moves_are_made_after_migration(new_mailbox, new_engine, tmp_path, is_before):
    mailbox = new_mailbox(hidden_capabilities=("MOVE",))
    engine = new_engine(mailbox)
    create_pending_moves(engine, mailbox, is_before)
    assert_pending_moves_complete(downgrade_to_schema_1(engine.data_directory, tmp_path), mailbox)


def test_junk_keyword_set_before_migration_sets_no_label(engine, mailbox, tmp_path):
    for index in range(2):
        mailbox.deliver(make_new_ham(index))
    engine.sync()
    mailbox.add_flags(make_new_ham(0), "INBOX", "$Junk")
    with closing(
        Engine(downgrade_to_schema_1(engine.data_directory, tmp_path), mailbox)
    ) as migrated:
        migrated.sync()
        mailbox.add_flags(make_new_ham(1), "INBOX", "$Junk")
        migrated.sync()
        assert [migrated.get_label(make_new_ham(index)) for index in range(2)] == [
            None,
            EXPLICIT_SPAM,
        ]

"""The prose that earlier releases stored in `moves.rule` becomes translatable."""

import sqlite3
from contextlib import closing

from chaffinch_engine.service import Service
from chaffinch_engine.store import Store
from chaffinch_engine.sync.state import keywords
from chaffinch_engine.types.text import Text
from tests.engine.store.test_released_formats import DUMP_DIRECTORY, load_dump

STORED_PROSE = [
    "the sender is ann@example.com",
    "the sender is in your address book",
    "the sender's domain is example.com",
    "the mailing list is talk.example.com",
    "the subject contains “re: {0} *”",
    "the text contains “it's “free””",
    "the subject is longer than 80 characters",
    "you blocked this sender's mailings",
    "you unsubscribed from this sender's mailings",
    "it answers a message that you sent",
    "a rule of yours allows this sender",
    "you have written to this sender",
    "you have rescued this sender's mail before",
]
UNKNOWN_PROSE = "another reason: this one"


def test_stored_prose_is_shown_unchanged_and_queued_rule_move_retains_its_keywords(tmp_path):
    path = load_dump(DUMP_DIRECTORY / "database-1.sql", tmp_path / "chaffinch.sqlite3")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM moves")
        database.executemany(
            """INSERT INTO moves (account_id, message_id, state, reason, to_junk, rule, at)
            VALUES (1, 2, ?, 'caught', 1, ?, 0)""",
            [("done", prose) for prose in (*STORED_PROSE, UNKNOWN_PROSE)]
            + [("waiting", STORED_PROSE[0]), ("waiting", "")],
        )

    with closing(Service(tmp_path)) as service:
        *known, unknown = [entry.rule for entry in reversed(service.insights.get_history(20))]
    assert (known, unknown) == (STORED_PROSE, UNKNOWN_PROSE)
    assert all(isinstance(description, Text) for description in known)
    assert not known[1].arguments
    store = Store(tmp_path)
    with closing(store.database):
        moves = store.moves.get_waiting(1)
    is_cleared = [keywords.CLEARED in keywords.get_move_keywords(move, None) for move in moves]
    assert is_cleared == [True, False]

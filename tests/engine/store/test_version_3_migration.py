"""Schema version 3 derives sender metadata again, and retains rows that it cannot derive."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from chaffinch_engine.policy.authentication import (
    AuthenticationChecks,
    NameType,
    ProviderProfile,
    ResultSource,
)
from chaffinch_engine.policy.rule_index import RuleIndex
from chaffinch_engine.store import Store
from chaffinch_engine.types.senders import AuthenticationStatus
from chaffinch_engine.verdicts.policy_inputs import store_missing_facts

ENCODED_LIST_ID = "=?utf-8?q?=3cnews.larder.example=3e?="
FORGED_MESSAGE = f"""Received: from out.rented.test ([192.0.2.9]) by mx.host.example
Authentication-Results: extra.host.example; dkim=pass header.d=larder.example
From: news@larder.example
Reply-To: desk@rented.test
List-Id: {ENCODED_LIST_ID}

Fiction.
""".encode()
SOURCE = ResultSource("host.example", NameType.RECEIVER, 1, False)
PROFILE = ProviderProfile(frozenset({SOURCE}), is_learned=True)
MESSAGE_ID = 5


@pytest.fixture
def store(tmp_path):
    with closing(sqlite3.connect(tmp_path / "chaffinch.sqlite3")) as database, database:
        database.executescript((Path(__file__).parent / "released/database-2.sql").read_text())
        database.execute(
            """UPDATE origins SET writer = 'host.example', by_results = 'proven', list_id = ?
            WHERE id = (SELECT origin_id FROM messages WHERE id = ?)""",
            (ENCODED_LIST_ID, MESSAGE_ID),
        )
        database.execute(
            "UPDATE extracts SET deflated = ? WHERE message_id = ?",
            (zlib.compress(FORGED_MESSAGE), MESSAGE_ID),
        )
        database.execute("UPDATE unsubscriptions SET list_id = ?", (ENCODED_LIST_ID,))
        database.execute("INSERT INTO rules VALUES ('list', ?, 'block')", (ENCODED_LIST_ID,))
    store = Store(tmp_path)
    with closing(store.database):
        yield store


def test_old_sender_metadata_is_available_until_rederived(store):
    before = store.messages.sender_metadata.get_for_message(MESSAGE_ID)
    assert PROFILE.get_status(before.checks) is AuthenticationStatus.PASSED
    other_provider = ProviderProfile.from_samples([AuthenticationChecks()] * 3, is_account=True)
    assert other_provider.get_status(before.checks) is AuthenticationStatus.UNCHECKED

    store_missing_facts(store, RuleIndex([]))

    after = store.messages.sender_metadata.get_for_message(MESSAGE_ID)
    assert PROFILE.get_status(after.checks) is AuthenticationStatus.UNCHECKED
    assert (after.reply_to, after.list_id) == ("rented.test", "news.larder.example")
    assert store.messages.facts.get_ids_needing_metadata() == []
    assert [list_id for _, list_id in store.senders.get_unsubscriptions()] == [after.list_id]
    assert after.list_id in [rule.value for rule in store.rules.get_all()]


@pytest.mark.parametrize(
    "statement", ["DELETE FROM extracts", "UPDATE extracts SET deflated = x'00'"]
)
def test_sender_metadata_is_retained_if_content_is_missing_or_corrupt(store, statement):
    expected = store.messages.sender_metadata.get_for_message(MESSAGE_ID)
    store.database.execute(statement)

    store_missing_facts(store, RuleIndex([]))

    assert store.messages.sender_metadata.get_for_message(MESSAGE_ID) == expected
    assert store.messages.facts.get_ids_needing_metadata() == []


def test_migration_queues_sent_rescan_and_retains_correspondents(store):
    [folder] = store.folders.get_with_untracked_mail(1, backfill_only=True)

    assert (folder.name, folder.untracked_count, folder.first_uid) == (
        "Sent",
        1,
        folder.last_uid + 1,
    )
    assert store.senders.get_last_sent_time("ann@example.com") is not None

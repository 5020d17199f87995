"""Helpers for tests of Chaffinch's automatic moves."""

import time

from tests.support.mail import add_auth_results, compose_message

CORRESPONDENT = "Fran <fran@friends.example>"


def send_to_correspondent(mailbox, **fields):
    mailbox.deliver(
        compose_message(sender=mailbox.account.address, to=CORRESPONDENT, **fields), "Sent"
    )


def make_correspondent_message(subject="Lunch", result="pass"):
    return add_auth_results(compose_message(subject, sender=CORRESPONDENT), result)


def sync_and_get_event_ids(engine, event_type):
    """Run one sync cycle and return the message IDs in its events of `event_type`."""
    [result] = engine.service.sync()
    assert not result.error
    return [
        message_id
        for event in result.events
        if isinstance(event, event_type)
        for message_id in event.message_ids
    ]


def get_move_history(engine, raw):
    """Return (reason, junked_by) for each recorded move of `raw`, oldest first."""
    sql = "SELECT reason, junked_by FROM moves WHERE message_id = ? ORDER BY id"
    return engine.store.database.fetch_rows(sql, engine.get_message_id(raw))


def advance_clock(monkeypatch, seconds):
    """Add `seconds` to `time.time` in this process. The server's clock is unchanged."""
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + seconds)

"""Which mail in Sent makes a correspondent, on Dovecot."""

from datetime import timedelta

from chaffinch_engine.policy import sent_messages
from chaffinch_engine.policy.sent_messages import hash_rfc_message_ids
from chaffinch_engine.service import Service
from chaffinch_engine.store.schema.version_3 import senders as migration
from tests.support.mail import FIRST_DATE, compose_message

AUTO_REPLY_HEADERS = {"Auto-Submitted": "auto-replied"}
OPT_OUT_BODY = "Please remove me from your list.\n\n" + "> A line of the offer.\n" * 200


def send_reply(mailbox, name, body="See you on Tuesday.", headers=None, day=0):
    raw = compose_message(
        "Re: Hello",
        body,
        mailbox.account.address,
        to=f"{name}@other.example",
        date=FIRST_DATE + timedelta(days=day),
        html=f"<p>{body}</p>",
        headers={"Message-ID": f"<{name}-{day}@example.org>", **(headers or {})},
    )
    mailbox.deliver(raw, "Sent")
    return raw


def get_correspondents(engine):
    return {
        address.partition("@")[0]: written_at
        for address, written_at in engine.store.senders.get_last_sent_times().items()
        if address.endswith("@other.example")
    }


def is_own_thread(engine, name, day=0):
    [id_key] = hash_rfc_message_ids([f"{name}-{day}@example.org"])
    return engine.store.senders.was_sent_to_list(id_key) is not None


def test_automatic_reply_and_opt_out_create_no_correspondent_or_thread(mailbox, engine):
    send_reply(mailbox, "friend")
    send_reply(mailbox, "friend", headers=AUTO_REPLY_HEADERS, day=1)
    send_reply(mailbox, "lottery", headers=AUTO_REPLY_HEADERS)
    send_reply(mailbox, "sales", OPT_OUT_BODY)
    send_reply(mailbox, "colleague", "")
    engine.sync()

    assert get_correspondents(engine) == dict.fromkeys(
        ["friend", "colleague"], FIRST_DATE.timestamp()
    )
    assert is_own_thread(engine, "friend")
    assert not is_own_thread(engine, "lottery")
    assert not is_own_thread(engine, "sales")


def test_rescan_of_sent_removes_only_false_correspondents(mailbox, new_engine, monkeypatch):
    send_reply(mailbox, "lottery", headers=AUTO_REPLY_HEADERS)
    send_reply(mailbox, "sales", OPT_OUT_BODY)
    send_reply(mailbox, "friend")
    send_reply(mailbox, "no-id", headers={"Message-ID": None})
    removed = [send_reply(mailbox, name) for name in ("archived", "archived-only")]
    for name in ("friend", "no-id", "archived"):
        send_reply(mailbox, name, headers=AUTO_REPLY_HEADERS, day=1)
    with monkeypatch.context() as patch:  # schema version 2 recorded every message
        patch.setattr(sent_messages, "is_automatic_reply", lambda message: False)
        patch.setattr(sent_messages, "is_opt_out_request", lambda message: False)
        engine = new_engine(mailbox)
    engine.service.close()
    for raw in removed:
        mailbox.move_message(raw, "Sent", "Trash")
    engine.store.database.execute("ALTER TABLE correspondents DROP COLUMN verified_written_at")
    for statement in migration.SENT_STATEMENTS:
        engine.store.database.execute(statement)
    assert len(get_correspondents(engine)) == 6

    engine.service = Service(engine.data_directory)
    engine.add_account()
    engine.sync()

    correspondents = get_correspondents(engine)
    assert correspondents.keys() == {"friend", "no-id", "archived", "archived-only"}
    assert correspondents["friend"] == FIRST_DATE.timestamp()
    assert is_own_thread(engine, "friend")
    assert not is_own_thread(engine, "friend", day=1)
    assert not is_own_thread(engine, "lottery")

"""Which moves and flags set a user label, and which do not."""

import time
from email import message_from_bytes

import pytest

from chaffinch_engine.sync.state.transitions import EXPLICIT_HAM, EXPLICIT_SPAM, INFERRED_SPAM
from chaffinch_engine.types.classification import VerdictSource
from chaffinch_engine.types.timing import Timing
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import compose_message
from tests.support.mailbox import get_past_time
from tests.support.waiting import wait_until

pytestmark = pytest.mark.usefixtures("disabled_retraining")

CORRESPONDENT = "friend@example.net"
FAILED_AUTH_HEADER = "Authentication-Results: mx.example.org; spf=fail; dkim=none; dmarc=fail\r\n"


def replace_header(raw, name, value):
    message = message_from_bytes(raw)
    del message[name]
    if value:
        message[name] = value
    return message.as_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")


@pytest.mark.parametrize("folder", ["INBOX", "Archive"])
@pytest.mark.parametrize("junked_in", ["INBOX", "Junk"], ids=["by us", "by the provider"])
def test_message_unjunked_to_inbox_or_archive_stays_and_is_ham(engine, mailbox, folder, junked_in):
    mailbox.deliver(make_new_spam(), junked_in)
    engine.sync()
    mailbox.move_message(make_new_spam(), "Junk", folder)
    engine.sync()
    assert engine.get_label(make_new_spam()) == EXPLICIT_HAM
    mailbox.move_message(make_new_spam(), folder, "INBOX")
    engine.sync()
    assert mailbox.find_folders(make_new_spam()) == ["INBOX"]


def test_unjunk_by_copy_and_deleted_flag_labels_ham(engine, mailbox):
    for n in range(30):
        mailbox.deliver(make_new_spam(n), "Junk")
    engine.sync()
    mailbox.copy_message(make_new_spam(0), "Junk", "INBOX")
    engine.sync()
    mailbox.add_flags(make_new_spam(0), "Junk", r"\Deleted")
    engine.sync()
    assert engine.get_label(make_new_spam(0)) == EXPLICIT_HAM
    assert mailbox.find_undeleted_folders(make_new_spam(0)) == ["INBOX"]


@pytest.mark.parametrize(
    ("flag", "folder"),
    [
        (r"\Seen", "INBOX"),
        (r"\Answered", "INBOX"),
        (r"\Flagged", "INBOX"),
        ("$NotJunk", "INBOX"),
        ("NonJunk", "Junk"),  # Thunderbird sets it by itself
    ],
)
def test_user_flags_exempt_new_message_from_auto_junk(engine, mailbox, flag, folder):
    mailbox.deliver(make_new_spam(), flags=[flag])
    engine.sync()
    assert mailbox.find_folders(make_new_spam()) == [folder]


def test_emptying_junk_or_moving_to_trash_changes_no_label(engine, mailbox):
    targets = [None, "Trash", "Deleted Messages", "Papierkorb", "Trash/Old"]
    for n, target in enumerate(targets):
        mailbox.deliver(make_new_spam(n), "Junk")
        if target and target not in mailbox.list_folder_names():
            mailbox.create_folder(target)
    engine.sync()
    mailbox.delete_message(make_new_spam(0), "Junk")
    for n, target in enumerate(targets[1:], 1):
        mailbox.move_message(make_new_spam(n), "Junk", target)
    engine.sync()
    assert {engine.get_label(make_new_spam(n)) for n in range(len(targets))} == {INFERRED_SPAM}


def test_purge_of_junk_is_not_unjunk_when_old_duplicate_exists(engine, mailbox, monkeypatch):
    mailbox.create_folder("Backup")
    mailbox.deliver(make_new_spam(), "Junk")
    mailbox.deliver(make_new_spam(), "Backup")
    now = time.time
    for days in (2, 4):
        monkeypatch.setattr(time, "time", lambda days=days: now() + days * 86_400)
        engine.sync()
    mailbox.delete_message(make_new_spam(), "Junk")
    engine.sync()
    assert engine.get_label(make_new_spam()) == INFERRED_SPAM


@pytest.mark.parametrize("watch_only", [False, True])
def test_automatic_move_sets_no_label_in_either_instance(engine, mailbox, new_engine, watch_only):
    second = new_engine(mailbox, watch_only=watch_only)
    second.service.settings.update(paused=not watch_only)
    mailbox.deliver(make_new_spam())
    second.sync()
    engine.sync()
    second.service.settings.update(paused=False)
    second.sync()
    assert mailbox.find_folders(make_new_spam()) == ["Junk"]
    assert (engine.get_label(make_new_spam()), second.get_label(make_new_spam())) == (None, None)


def test_second_instance_respects_unjunk_made_while_offline(engine, mailbox, new_engine):
    second = new_engine(mailbox)
    mailbox.move_message(engine.deliver_and_assert_junked(make_new_spam()), "Junk", "INBOX")
    second.sync()
    assert mailbox.find_folders(make_new_spam()) == ["INBOX"]


def test_spam_with_reused_or_missing_message_id_is_classified_separately(engine, mailbox):
    mailbox.deliver(make_new_ham(), "Junk")
    engine.sync()
    mailbox.move_message(make_new_ham(), "Junk", "INBOX")
    reused_id = message_from_bytes(make_new_ham())["Message-ID"]
    for n, rfc_message_id in enumerate([reused_id, None, None]):
        assert (
            engine.get_label(
                engine.deliver_and_assert_junked(
                    replace_header(make_new_spam(n), "Message-ID", rfc_message_id)
                )
            )
            is None
        )
    assert mailbox.find_folders(make_new_ham()) == ["INBOX"]
    assert engine.get_label(make_new_ham()) == EXPLICIT_HAM


@pytest.mark.parametrize(
    ("sender", "auth_header", "folder"),
    [
        (CORRESPONDENT, "", "INBOX"),
        (CORRESPONDENT, FAILED_AUTH_HEADER, "Junk"),
        ("the user", "", "Junk"),
    ],
)
def test_forged_correspondent_or_own_address_is_not_allowed(
    engine, mailbox, sender, auth_header, folder
):
    own_address = mailbox.account.address
    mailbox.deliver(
        compose_message(sender=own_address, to=f"{CORRESPONDENT}, {own_address}"), "Sent"
    )
    engine.service.settings.update(threshold=0.5)
    raw = auth_header.encode() + replace_header(
        make_new_spam(), "From", own_address if sender == "the user" else sender
    )
    mailbox.deliver(raw)
    engine.sync()
    assert mailbox.find_folders(raw) == [folder]


def test_message_moved_back_by_other_filter_is_not_junked_again(engine, mailbox):
    other_filter = engine.proxy.run_after(
        "UID MOVE", lambda: mailbox.move_message(make_new_spam(), "Junk", "INBOX"), times=5
    )
    mailbox.deliver(make_new_spam())
    engine.sync()
    engine.sync()
    assert other_filter.hit_count == 1
    assert mailbox.find_folders(make_new_spam()) == ["INBOX"]


def test_junk_keywords_are_updated_after_every_move(engine, mailbox):
    raw = engine.deliver_and_assert_junked(make_new_spam())
    assert mailbox.fetch_server_message(raw, "Junk").flags == {"$Junk", "ChaffinchCaught"}
    mailbox.move_message(raw, "Junk", "INBOX")
    engine.sync()
    assert mailbox.fetch_server_message(raw, "INBOX").flags == {"$NotJunk"}
    engine.mark_message(raw, is_spam=True)
    engine.sync()
    assert mailbox.fetch_server_message(raw, "Junk").flags == {"$Junk"}


def test_keywords_are_not_sent_without_server_support(new_mailbox, new_engine):
    engine = new_engine(new_mailbox(keywords=False))
    assert engine.get_label(engine.deliver_and_assert_junked(make_new_spam())) is None
    assert not engine.proxy.find_commands("UID STORE")


def test_moves_into_and_out_of_junk_are_labelled_during_idle(engine, mailbox):
    mailbox.deliver(make_new_ham(), "Archive")
    engine.start_watching()
    for source, target, label in [
        ("Archive", "Junk", EXPLICIT_SPAM),
        ("Junk", "Archive", EXPLICIT_HAM),
    ]:
        engine.wait_until_idle()
        mailbox.move_message(make_new_ham(), source, target)
        wait_until(lambda label=label: engine.get_label(make_new_ham()) == label)


def test_new_correspondent_is_allowed_during_idle(engine, mailbox):
    engine.start_watching()
    engine.wait_until_idle()
    mailbox.deliver(compose_message(sender=mailbox.account.address, to=CORRESPONDENT), "Sent")
    reply = replace_header(make_new_spam(0), "From", CORRESPONDENT)
    mailbox.deliver(reply)
    wait_until(lambda: engine.was_classified(reply))
    engine.wait_until_idle()
    result = engine.service.messages.get_detail(engine.get_message_id(reply)).explanation.result
    assert (result.score > 0.9, result.verdict_source) == (True, VerdictSource.CORRESPONDENT)
    assert mailbox.find_folders(reply) == ["INBOX"]


@pytest.mark.parametrize("is_auto_junked", [True, False])
@pytest.mark.parametrize("syncs_mid_move", [True, False])
def test_unjunk_into_other_account_stays_and_is_ham(
    engine, mailbox, new_mailbox, is_auto_junked, syncs_mid_move
):
    engine.restart_service(Timing(same_delivery_window_seconds=0))
    other = new_mailbox()
    engine.service.accounts.add(other.account)
    engine.sync()
    mailbox.deliver(
        make_new_spam(),
        "INBOX" if is_auto_junked else "Junk",
        date=(date := get_past_time(seconds=0)),
    )
    engine.sync()
    other.deliver(make_new_spam(), date=date)
    if syncs_mid_move:
        engine.sync()
    mailbox.delete_message(make_new_spam(), "Junk")
    engine.sync()
    assert (other.find_folders(make_new_spam()), engine.get_label(make_new_spam())) == (
        ["INBOX"],
        EXPLICIT_HAM,
    )


def test_spam_delivered_to_two_accounts_is_junked_in_both(engine, mailbox, new_mailbox):
    other = new_mailbox()
    engine.service.accounts.add(other.account)
    engine.sync()
    date = get_past_time(seconds=0)
    for account_mailbox in (mailbox, other):
        account_mailbox.deliver(make_new_spam(), date=date)
    engine.sync()
    assert [
        account_mailbox.find_folders(make_new_spam()) for account_mailbox in (mailbox, other)
    ] == [["Junk"], ["Junk"]]


def test_unjunk_by_append_and_delete_labels_ham(engine, mailbox):
    mailbox.deliver(make_new_spam(), "Junk", date=get_past_time(hours=1))
    engine.sync()
    mailbox.deliver(make_new_spam(), flags=[r"\Seen"])
    engine.sync()
    mailbox.delete_message(make_new_spam(), "Junk")
    engine.sync()
    assert engine.get_label(make_new_spam()) == EXPLICIT_HAM


def test_redelivery_after_purge_is_not_unjunk(engine, mailbox):
    mailbox.deliver(make_new_spam(), "Junk", date=get_past_time(hours=1))
    engine.sync()
    mailbox.delete_message(make_new_spam(), "Junk")
    engine.sync()
    mailbox.deliver(make_new_spam())
    engine.sync()
    assert engine.get_label(make_new_spam()) == INFERRED_SPAM

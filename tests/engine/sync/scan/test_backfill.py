import pytest

from chaffinch_engine.sync.scan import backfill, folder_list
from chaffinch_engine.sync.state.transitions import INFERRED_HAM, INFERRED_SPAM
from tests.support.app import populate_mailbox
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import make_ham
from tests.support.providers import GMAIL_FOLDERS


def get_labelled_indices(engine, message_count):
    return [index for index in range(message_count) if engine.get_label(make_ham(index))]


def deliver_read_ham(mailbox, message_count, folder="INBOX"):
    for index in range(message_count):
        mailbox.deliver(make_ham(index), folder, flags=[r"\Seen"])


def test_backfill_reads_newest_messages_up_to_limit(mailbox, new_engine, monkeypatch):
    monkeypatch.setattr(folder_list, "_INBOX_BACKFILL_LIMIT", 3)
    deliver_read_ham(mailbox, 8)
    assert get_labelled_indices(new_engine(mailbox, trained=False), 8) == [5, 6, 7]


def test_backfill_stops_at_byte_limit(mailbox, new_engine, monkeypatch):
    monkeypatch.setattr(backfill, "_HAM_PER_ROUND", 2)
    monkeypatch.setattr(backfill, "SOFT_LIMIT_BYTES", 1)
    deliver_read_ham(mailbox, 8)
    engine = new_engine(mailbox, trained=False)
    engine.sync()
    assert get_labelled_indices(engine, 8) == [6, 7]
    assert engine.account_status.is_backfilled


def test_backfill_resumes_after_disconnect_and_expunge(mailbox, new_engine, monkeypatch):
    monkeypatch.setattr(backfill, "_HAM_PER_ROUND", 2)
    deliver_read_ham(mailbox, 8)
    engine = new_engine(mailbox, trained=False, set_up=False)
    engine.add_account()
    engine.proxy.disconnect_before("UID FETCH", skip=2)
    assert engine.try_sync()
    assert get_labelled_indices(engine, 8) == [4, 5, 6, 7]
    mailbox.delete_message(make_ham(1), "INBOX")
    engine.proxy.reset_counts()
    engine.sync()
    assert get_labelled_indices(engine, 8) == [0, 2, 3, 4, 5, 6, 7]
    assert [command.split()[2] for command in engine.proxy.find_commands(".*BODY")] == ["4", "1,3"]


def test_backfill_retries_after_single_no_response(mailbox, new_engine):
    deliver_read_ham(mailbox, 2)
    engine = new_engine(mailbox, trained=False, set_up=False)
    engine.add_account()
    engine.proxy.stub_response("FETCH", "NO Some of the messages no longer exist", times=1)
    engine.sync()
    assert get_labelled_indices(engine, 2) == [0, 1]


def test_backfill_survives_disconnect_during_first_folder_listing(mailbox, new_engine):
    deliver_read_ham(mailbox, 2, "Archive")
    mailbox.create_folder("Zoo")
    engine = new_engine(mailbox, trained=False, set_up=False)
    engine.add_account()
    engine.proxy.disconnect_before('STATUS "Archive"')
    assert engine.try_sync()
    engine.sync()
    assert get_labelled_indices(engine, 2) == [0, 1]


@pytest.mark.parametrize(("min_ham_count", "expected_custom_label"), [(2, None), (3, INFERRED_HAM)])
def test_backfill_labels_by_folder_role(
    mailbox, new_engine, monkeypatch, min_ham_count, expected_custom_label
):
    monkeypatch.setattr(backfill, "_MIN_HAM_COUNT", min_ham_count)
    expected = {
        "INBOX": INFERRED_HAM,
        "Archive": INFERRED_HAM,
        "Junk": INFERRED_SPAM,
        "Projects": expected_custom_label,
        **dict.fromkeys(["Projects/Spam", "Sent", "Drafts", "Trash"]),
    }
    for index, folder in enumerate(expected):
        if folder.startswith("Projects"):
            mailbox.create_folder(folder)
        mailbox.deliver(make_ham(index), folder, flags=[r"\Seen"])
    engine = new_engine(mailbox, trained=False)
    assert {
        folder: engine.get_label(make_ham(index)) for index, folder in enumerate(expected)
    } == expected


def test_spam_is_not_moved_without_enough_ham_examples(mailbox, new_engine):
    deliver_read_ham(mailbox, 3)
    engine = new_engine(mailbox, trained=False)
    mailbox.deliver(make_new_spam())
    engine.sync()
    assert mailbox.find_folders(make_new_spam()) == ["INBOX"]
    assert engine.service.get_status().ham_needed


def test_arrivals_during_backfill_are_filtered_and_existing_spam_is_not_moved(mailbox, new_engine):
    populate_mailbox(mailbox)
    mailbox.deliver(make_new_spam(0))
    engine = new_engine(mailbox, trained=False, set_up=False)
    engine.add_account()
    engine.proxy.run_after(
        "UID FETCH", lambda: [mailbox.deliver(raw) for raw in (make_new_spam(1), make_new_ham())]
    )
    engine.sync()
    actual_folders = [
        mailbox.find_folders(raw) for raw in (make_new_spam(0), make_new_spam(1), make_new_ham())
    ]
    assert actual_folders == [["INBOX"], ["Junk"], ["INBOX"]]


def test_first_round_includes_every_folder_role(mailbox, new_engine, monkeypatch):
    monkeypatch.setattr(backfill, "_HAM_PER_ROUND", 4)
    monkeypatch.setattr(backfill, "_JUNK_PER_ROUND", 2)
    mailbox.deliver(make_ham(0), flags=[r"\Seen"])
    for index in range(1, 7):
        mailbox.deliver(make_ham(index), "Archive")
        mailbox.deliver(make_new_spam(index), "Junk")
    mailbox.deliver(make_ham(7), "Sent")
    engine = new_engine(mailbox, trained=False, set_up=False)
    engine.add_account()
    engine.proxy.disconnect_before("UID FETCH", skip=5)
    assert engine.try_sync()
    assert get_labelled_indices(engine, 7) == [0, 4, 5, 6]
    assert [index for index in range(1, 7) if engine.get_label(make_new_spam(index))] == [5, 6]
    assert engine.proxy.find_commands("UID FETCH.*HEADER.FIELDS")


def test_backfill_bytes_are_bounded_with_large_messages(mailbox, new_engine, monkeypatch):
    monkeypatch.setattr(backfill, "SOFT_LIMIT_BYTES", 500_000)
    monkeypatch.setattr(backfill, "_HARD_LIMIT_BYTES", 600_000)
    for folder in ("INBOX", "Junk"):
        large_messages = (
            make_ham(index) + folder.encode() + b" word\r\n" * 20_000 for index in range(12)
        )
        mailbox.host.load_messages(mailbox, large_messages, folder)
    assert 500_000 < new_engine(mailbox, trained=False).proxy.bytes_received < 750_000


def test_all_mail_duplicate_is_downloaded_once_and_tracked_in_both_folders(new_mailbox, new_engine):
    mailbox, all_mail = new_mailbox(folders=GMAIL_FOLDERS), "[Gmail]/All Mail"
    deliver_read_ham(mailbox, 2)
    deliver_read_ham(mailbox, 3, all_mail)
    engine = new_engine(mailbox, trained=False)
    assert get_labelled_indices(engine, 3) == [0, 1, 2]
    assert [command.split()[2] for command in engine.proxy.find_commands(r".*PEEK\[\]")] == [
        "1:2",
        "3",
    ]
    mailbox.delete_message(make_ham(0), "INBOX")  # archived
    engine.sync()
    engine.mark_message(make_ham(0), is_spam=True)
    engine.sync()
    assert mailbox.find_folders(make_ham(0)) == [GMAIL_FOLDERS[0][0]]

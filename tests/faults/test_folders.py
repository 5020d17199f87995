"""Junk folder detection, renamed and unreadable folders, and Gmail's labels."""

import pytest

from chaffinch_engine.sync.locks import create_account_lock
from chaffinch_engine.sync.scan.folder_warnings import get_folder_warnings
from chaffinch_engine.sync.state.transitions import (
    EXPLICIT_HAM,
    EXPLICIT_SPAM,
    INFERRED_HAM,
    INFERRED_SPAM,
)
from chaffinch_engine.types.errors import JunkFolderUnknownError
from chaffinch_engine.types.status import Activity
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import compose_message
from tests.support.providers import GMAIL_FOLDERS, PROVIDERS

(GMAIL_JUNK, _), (TRASH, _), (ALL_MAIL, _), (STARRED, _), *_ = GMAIL_FOLDERS


@pytest.fixture
def junkless_mailbox(new_mailbox):
    return new_mailbox(folders=(("Trash", ""), ("Junk Drawer", "")))


@pytest.mark.parametrize("name", ["Junk Email", "Courrier indésirable"])
def test_junk_folder_without_special_use_is_detected_by_name(junkless_mailbox, new_engine, name):
    junkless_mailbox.create_folder(name)
    new_engine(junkless_mailbox).deliver_and_assert_junked(make_new_spam(), name)


def test_junk_folder_is_detected_under_inbox_prefix(new_mailbox, new_engine):
    mailbox = new_mailbox(prefix="INBOX.", separator=".", folders=(("spam", ""),))
    new_engine(mailbox).deliver_and_assert_junked(make_new_spam(), "INBOX.spam")


def test_missing_junk_folder_raises_error_and_is_not_created(junkless_mailbox, new_engine):
    engine = new_engine(junkless_mailbox, set_up=False)
    for junk_folder in ("", "Trash", "INBOX", "Nowhere"):
        with pytest.raises(JunkFolderUnknownError) as error_info:
            engine.add_account(junk_folder=junk_folder)
        assert error_info.value.folders == ("Junk Drawer",)
    assert sorted(junkless_mailbox.list_folder_names()) == ["INBOX", "Junk Drawer", "Trash"]


@pytest.mark.parametrize("name", ['My "spam" \\ (R&D)', "2026", "NIL", "ごみ"])
def test_configured_junk_folder_accepts_special_characters(junkless_mailbox, new_engine, name):
    junkless_mailbox.create_folder(name)
    new_engine(junkless_mailbox, junk_folder=name).deliver_and_assert_junked(make_new_spam(), name)


@pytest.mark.parametrize(
    "line",
    [
        b'* LIST (\\HasNoChildren) "." Projects.From\tSubject\t',
        b'* LIST () "/" "Q&A-2020"',
        b'* LIST () "/" "B\xfcro"',
        b'* LIST () "/" "Say "hello"',
        b'* LIST () "/" {6}\r\nA\r\nB C',
        b"* LIST (\\\xff) NIL [Old",
        b"* LIST",
    ],
)
def test_malformed_list_response_does_not_stop_sync(mailbox, new_engine, line):
    engine = new_engine(mailbox, set_up=False)
    engine.proxy.rewrite_responses("LIST", lambda response: line + b"\r\n" + response)
    engine.add_account()
    engine.sync()
    engine.deliver_and_assert_junked(make_new_spam())


@pytest.mark.parametrize("spelling", ["From\tSubject\t", '"Q&A"', '"Büro"'])
def test_folder_is_selected_with_name_encoding_from_list(mailbox, new_engine, spelling):
    mailbox.create_folder("Plain")
    engine = new_engine(mailbox, set_up=False)
    engine.proxy.rewrite_responses(
        "", lambda response: response.replace(b"Plain", spelling.encode())
    )
    engine.proxy.rewrite_commands(spelling.strip('"'), "Plain")
    engine.add_account()
    engine.sync()
    mailbox.unjunk_message(engine.deliver_and_assert_junked(make_new_spam()), "Junk", "Plain")
    engine.sync()
    assert engine.get_label(make_new_spam()) == EXPLICIT_HAM


def test_sync_works_when_server_rejects_xlist_and_status(new_mailbox, new_engine):
    mailbox = new_mailbox(
        folders=(("Unwanted", r"\Junk"), ("Thrown away", r"\Trash")),
        hidden_capabilities=("SPECIAL-USE",),
        extra_capabilities=("XLIST",),
    )
    mailbox.create_folder("Work")
    engine = new_engine(mailbox, set_up=False)
    engine.proxy.stub_response("XLIST|STATUS", "BAD Unknown command")
    engine.add_account()
    engine.sync()
    mailbox.unjunk_message(
        engine.deliver_and_assert_junked(make_new_spam(), "Unwanted"), "Unwanted", "Work"
    )
    engine.sync()
    assert engine.get_label(make_new_spam()) == EXPLICIT_HAM


def test_renamed_junk_folder_is_redetected_without_error(junkless_mailbox, new_engine):
    junkless_mailbox.create_folder("Junk")
    engine = new_engine(junkless_mailbox)
    engine.deliver_and_assert_junked(make_new_spam(0))
    activities = set()
    engine.service.subscribe(lambda _: activities.add(engine.account_status.activity))
    engine.start_watching()
    junkless_mailbox.client.rename_folder("Junk", "Spam")
    junkless_mailbox.deliver(make_new_spam(1))
    engine.wait_until_junked(make_new_spam(1), "Spam")
    assert engine.get_label(make_new_spam(0)) is None
    assert Activity.ACTION_REQUIRED not in activities


def test_junk_renamed_to_unknown_name_raises_error_and_sets_no_label(junkless_mailbox, new_engine):
    junkless_mailbox.create_folder("Junk")
    engine = new_engine(junkless_mailbox)
    engine.deliver_and_assert_junked(make_new_spam(0))
    junkless_mailbox.client.rename_folder("Junk", "Old stuff")
    junkless_mailbox.deliver(make_new_spam(1))
    assert isinstance(engine.try_sync(), JunkFolderUnknownError)
    junkless_mailbox.create_folder("Junk")
    engine.sync()
    assert junkless_mailbox.find_folders(make_new_spam(1)) == ["Junk"]
    assert engine.get_label(make_new_spam(0)) is None


def test_message_with_several_gmail_labels_is_one_example(new_mailbox, new_engine):
    mailbox = new_mailbox(folders=GMAIL_FOLDERS)
    mailbox.create_folder("Work")
    for label in ("INBOX", "Work", STARRED, ALL_MAIL):
        mailbox.deliver(make_new_ham(0), label, [r"\Seen"])
    mailbox.deliver(make_new_ham(1), ALL_MAIL)
    mailbox.deliver(compose_message(sender=mailbox.account.address), ALL_MAIL)
    engine = new_engine(mailbox, trained=False)
    assert engine.store.labels.get_class_counts() == (0, 2)
    assert engine.get_label(make_new_ham(1)) == INFERRED_HAM


@pytest.mark.parametrize(
    ("labels", "label"),
    [([ALL_MAIL], EXPLICIT_HAM), ([TRASH], None), ([ALL_MAIL, TRASH], None)],
    ids=["archived", "trashed", "trashed where All Mail repeats Trash"],
)
def test_move_to_all_mail_is_unjunk_unless_also_in_trash(new_mailbox, new_engine, labels, label):
    mailbox = new_mailbox(folders=GMAIL_FOLDERS)
    engine = new_engine(mailbox)
    mailbox.deliver(make_new_spam(), ALL_MAIL)
    mailbox.deliver(make_new_spam())
    engine.sync()
    assert mailbox.find_folders(make_new_spam()) == [ALL_MAIL, GMAIL_JUNK]
    mailbox.delete_message(make_new_spam(), ALL_MAIL)  # as Gmail does
    for folder in labels:
        mailbox.copy_message(make_new_spam(), GMAIL_JUNK, folder)
    mailbox.delete_message(make_new_spam(), GMAIL_JUNK)
    engine.sync()
    assert engine.get_label(make_new_spam()) == label


def test_junk_folder_replaced_during_idle_is_not_unjunk(junkless_mailbox, new_engine):
    junkless_mailbox.create_folder("Junk")
    junkless_mailbox.deliver(make_new_spam(0), "Junk")
    engine = new_engine(junkless_mailbox)
    engine.start_watching()
    engine.wait_until_idle()
    # The lock makes the rename and the creation happen between two sync cycles.
    with create_account_lock(engine.store, engine.store.accounts.get_all()[0].id):
        junkless_mailbox.client.select_folder("INBOX")
        junkless_mailbox.client.rename_folder("Junk", "Last year")
        junkless_mailbox.create_folder("Junk")
    junkless_mailbox.deliver(make_new_spam(1))
    engine.wait_until_junked(make_new_spam(1))
    engine.sync()
    assert engine.get_label(make_new_spam(0)) == INFERRED_SPAM


@pytest.mark.parametrize(("name", "new_name"), [("Work", "Clients"), ("Junk", "Spam")])
def test_unjunk_is_detected_after_source_or_target_rename(
    junkless_mailbox, new_engine, name, new_name
):
    for folder in ("Junk", "Work"):
        junkless_mailbox.create_folder(folder)
    junkless_mailbox.deliver(make_new_spam(), "Junk")
    engine = new_engine(junkless_mailbox)
    junkless_mailbox.unjunk_message(make_new_spam(), "Junk", "Work")
    junkless_mailbox.client.select_folder("INBOX")
    junkless_mailbox.client.rename_folder(name, new_name)
    engine.sync()
    assert engine.get_label(make_new_spam()) == EXPLICIT_HAM


def test_missing_watched_folder_is_reported_and_inbox_is_filtered(mailbox, new_engine):
    mailbox.create_folder("Lists")
    engine = new_engine(mailbox, watched_folders=("Lists",))
    mailbox.client.rename_folder("Lists", "Groups")
    mailbox.deliver(make_new_spam())
    assert "“Lists”" in engine.try_sync().cause
    assert mailbox.find_folders(make_new_spam()) == ["Junk"]


def get_status_warnings(engine):
    return " ".join(get_folder_warnings(engine.store, engine.store.accounts.get_all()[0].id))


@pytest.mark.parametrize("status", ["NO No access", "NO [SERVERBUG] Internal error"])
def test_unselectable_folder_is_reported_and_does_not_block_others(mailbox, new_engine, status):
    mailbox.create_folder("Lists")
    engine = new_engine(mailbox, watched_folders=("Lists",))
    engine.proxy.stub_response('(SELECT|EXAMINE|STATUS) "(Lists|Sent)"', status)
    mailbox.deliver(make_new_spam())
    assert "“Lists” cannot be opened" in engine.try_sync().cause
    assert "does not open “Lists” and “Sent”" in get_status_warnings(engine)
    assert mailbox.find_folders(make_new_spam()) == ["Junk"]
    engine.proxy.clear_faults()
    engine.sync()
    assert not get_status_warnings(engine)


@pytest.mark.parametrize("is_created_later", [False, True])
def test_moves_to_and_from_secondary_junk_folder_set_labels(
    new_mailbox, new_engine, is_created_later
):
    mailbox = new_mailbox(folders=PROVIDERS["Fastmail"].folders)
    if not is_created_later:
        mailbox.create_folder("Junk")
    engine = new_engine(mailbox)
    mailbox.deliver(make_new_ham())
    engine.sync()
    if is_created_later:
        mailbox.create_folder("Junk")
    mailbox.move_message(make_new_ham(), "INBOX", "Junk")
    mailbox.move_message(engine.deliver_and_assert_junked(make_new_spam(), "Spam"), "Spam", "Junk")
    engine.sync()
    assert (engine.get_label(make_new_ham()), engine.get_label(make_new_spam())) == (
        EXPLICIT_SPAM,
        None,
    )
    mailbox.move_message(make_new_ham(), "Junk", "INBOX")
    engine.sync()
    assert engine.get_label(make_new_ham()) == EXPLICIT_HAM
    assert not get_status_warnings(engine)


def test_ambiguous_junk_folder_is_reported_and_not_labelled(mailbox, new_engine):
    for n, name in enumerate(("Bulk", "Old spam")):
        mailbox.create_folder(name)
        mailbox.deliver(make_new_ham(n), name)
    engine = new_engine(mailbox, trained=False)
    assert engine.store.labels.get_class_counts() == (0, 0)
    assert "whether mail in “Bulk” and “Old spam” is spam" in get_status_warnings(engine)


def test_unwatched_folder_with_deliveries_is_reported_until_watched(mailbox, new_engine):
    for name in ("Unbekannt", "Filed"):
        mailbox.create_folder(name)
    engine = new_engine(mailbox)
    for n in range(3):
        mailbox.deliver(make_new_spam(n), "Unbekannt")
        mailbox.deliver(make_new_ham(n))
    engine.sync()
    for n in range(3):
        mailbox.move_message(make_new_ham(n), "INBOX", "Filed")
    engine.sync()
    assert "New mail arrives in “Unbekannt”, where" in get_status_warnings(engine)
    engine.add_account(watched_folders=("Unbekannt",))
    engine.sync()
    assert not get_status_warnings(engine)


@pytest.mark.parametrize("hidden", [(), ("LIST-STATUS",)], ids=["LIST-STATUS", "pipelined"])
def test_120_folders_need_few_round_trips_and_inbox_is_processed_first(
    new_mailbox, new_engine, hidden
):
    mailbox = new_mailbox(hidden_capabilities=hidden)
    for n in range(120):
        mailbox.create_folder(f"Project {n}")
    engine = new_engine(mailbox)
    assert engine.proxy.round_trips < 40
    mailbox.unjunk_message(engine.deliver_and_assert_junked(make_new_spam(0)), "Junk", "Project 77")
    engine.proxy.reset_counts()
    engine.deliver_and_assert_junked(make_new_spam(1))
    assert engine.get_label(make_new_spam(0)) == EXPLICIT_HAM
    assert engine.proxy.round_trips < 60
    first, *_ = engine.proxy.find_commands("UID MOVE|.*Project")
    assert first.startswith("UID MOVE")

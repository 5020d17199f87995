"""Clean-ups and read-later filing: targets, undo, labels, two computers and disconnects."""

import itertools

import pytest

from chaffinch_engine.imap.filing_folders import find_archive_folder
from chaffinch_engine.imap.folders import ListedFolder
from chaffinch_engine.sync.moves import planner
from chaffinch_engine.types.bulk_senders import SenderDecision
from chaffinch_engine.types.errors import ChaffinchError
from tests.support.dovecot_config import DEFAULT_FOLDERS
from tests.support.mailbox import get_past_time
from tests.support.newsletters import ADDRESS, make_newsletter, make_shop_receipt

pytestmark = pytest.mark.usefixtures("disabled_retraining")

WRITE_COMMANDS = "UID (STORE|COPY|MOVE|EXPUNGE)"
FOLDERS_WITHOUT_ARCHIVE = DEFAULT_FOLDERS[:-1]


def clear_sender(engine):
    filing = engine.service.filing
    return filing.clear_inbox(filing.plan_cleanup([engine.service.senders.get_by_name(ADDRESS)]))


def choose_read_later(engine, folder="Later"):
    return engine.service.filing.read_later([engine.service.senders.get_by_name(ADDRESS)], folder)


def fetch_undeleted_messages(mailbox, folder="INBOX"):
    messages = mailbox.fetch_all_messages(folder)
    return sorted(message for message in messages if not message.is_deleted)


def test_cleanup_is_batched_teaches_nothing_and_undo_restores_flags(
    engine, mailbox, new_engine, monkeypatch
):
    monkeypatch.setattr(planner, "_MAX_FILING_MOVES_PER_PLAN", 4)
    flag_sets = [[r"\Seen"], [], [r"\Seen", "$NotJunk", "Mine"], [r"\Answered"]] * 2
    for index, flags in enumerate(flag_sets):
        mailbox.deliver(make_newsletter(index), flags=flags, date=get_past_time(days=5))
    mailbox.deliver(starred := make_newsletter(20), flags=[r"\Flagged"])
    mailbox.deliver(make_shop_receipt())
    engine.sync()
    for index in range(len(flag_sets)):
        with engine.store.transaction():
            engine.store.labels.put(engine.get_message_id(make_newsletter(index)), None)
    original_messages = fetch_undeleted_messages(mailbox)
    engine.proxy.reset_counts()

    undo = clear_sender(engine)
    engine.sync()  # includes the maintenance that labels read, retained mail

    assert {message.raw for message in mailbox.fetch_all_messages()} == {
        starred,
        make_shop_receipt(),
    }
    assert mailbox.count_messages("Archive") == len(flag_sets)
    assert len(engine.proxy.find_commands("UID MOVE")) <= 3
    assert not engine.proxy.find_commands(r"UID FETCH .*BODY.PEEK\[\].*")
    for computer in engine, new_engine(mailbox):
        computer.sync()
        assert computer.get_label(make_newsletter(0)) is None
        unlabelled_ids = {row.message_id for row in computer.store.labels.get_unlabelled(100)}
        assert computer.get_message_id(make_newsletter(1)) not in unlabelled_ids

    mailbox.move_message(deleted := make_newsletter(7), "Archive", "Trash")
    engine.service.filing.undo_cleanup(undo)
    engine.sync()

    expected_messages = [message for message in original_messages if message.raw != deleted]
    assert fetch_undeleted_messages(mailbox) == expected_messages
    assert mailbox.count_messages("Archive") == 0
    assert mailbox.find_folders(deleted) == ["Trash"]


@pytest.mark.parametrize("hidden", [(), ("MOVE",)], ids=str)
def test_disconnect_at_any_step_leaves_each_message_once(new_mailbox, new_engine, hidden):
    mailbox = new_mailbox(hidden_capabilities=hidden)
    for index in range(2):
        mailbox.deliver(make_newsletter(index), flags=[r"\Seen", "Mine"])
    engine = new_engine(mailbox)
    original_messages = fetch_undeleted_messages(mailbox)
    choose_read_later(engine)

    def sync_with_disconnect(step):
        fault = engine.proxy.disconnect_after(WRITE_COMMANDS, skip=step)
        assert bool(engine.try_sync()) == bool(fault.hit_count)
        engine.proxy.clear_faults()
        engine.sync()
        return fault.hit_count

    for step in itertools.count():
        undo = clear_sender(engine)
        hit_count = sync_with_disconnect(step)
        assert (mailbox.count_messages(), mailbox.count_messages("Archive")) == (0, 2)
        engine.service.filing.undo_cleanup(undo)
        sync_with_disconnect(step)
        assert mailbox.count_messages("Archive") == 0
        mailbox.deliver(raw := make_newsletter(10 + step))
        sync_with_disconnect(step)
        assert mailbox.find_folders(raw) == ["Later"]
        assert fetch_undeleted_messages(mailbox) == original_messages
        if not hit_count:
            break
    assert step >= 2


@pytest.mark.parametrize("hidden", [(), ("MOVE",)], ids=str)
@pytest.mark.parametrize("is_repeated", [False, True])
def test_undo_before_recovery_reverts_only_its_own_cleanup(
    new_mailbox, new_engine, hidden, is_repeated
):
    mailbox = new_mailbox(hidden_capabilities=hidden)
    for index in range(2):
        mailbox.deliver(make_newsletter(index), flags=[r"\Seen", "Mine"])
    engine = new_engine(mailbox)
    original_messages = fetch_undeleted_messages(mailbox)
    for step in itertools.count():
        undo = clear_sender(engine)
        fault = engine.proxy.disconnect_after(WRITE_COMMANDS, skip=step)
        engine.try_sync()
        engine.proxy.clear_faults()
        if is_repeated and fault.hit_count:
            engine.service.filing.undo_cleanup(clear_sender(engine))
            engine.sync()
            assert (mailbox.count_messages(), mailbox.count_messages("Archive")) == (0, 2), step
        engine.service.filing.undo_cleanup(undo)
        engine.sync()
        assert fetch_undeleted_messages(mailbox) == original_messages, step
        assert mailbox.count_messages("Archive") == 0
        if not fault.hit_count:
            break
    assert step >= 2


def test_read_later_files_only_genuine_mailings_once_on_two_computers(
    mailbox, new_engine, tmp_path
):
    mailbox.deliver(make_newsletter(0), flags=[r"\Seen"])
    engine, other_engine = new_engine(mailbox), new_engine(mailbox)
    for name in "Junk", "trash", "INBOX", "Sent/Later", "Old spam", " ":
        with pytest.raises(ChaffinchError):
            choose_read_later(engine, name)
    for computer in engine, other_engine:
        choose_read_later(computer)
    filed, forged = make_newsletter(1), make_newsletter(2, result="fail")
    for raw in filed, forged, make_shop_receipt():
        mailbox.deliver(raw)

    engine.service.settings.update(paused=True)
    engine.sync()
    assert mailbox.count_messages("Later") == 0
    engine.service.settings.update(paused=False)
    engine.sync()

    [message] = mailbox.fetch_all_messages("Later")
    assert (message.raw, message.flags) == (filed, {"ChaffinchFiled"})
    assert mailbox.find_folders(make_shop_receipt()) == ["INBOX"]

    mailbox.move_message(filed, "Later", "INBOX")
    mailbox.client.delete_folder("Later")
    mailbox.deliver(make_newsletter(3))
    for computer in other_engine, engine:
        computer.sync()
        assert computer.get_label(filed) is None
    assert mailbox.find_folders(filed) == ["INBOX"]
    assert mailbox.find_folders(make_newsletter(3)) == ["Later"]

    senders = engine.service.senders
    engine.store.backup.write(tmp_path / "backup")
    senders.reset(senders.get_by_name(ADDRESS))
    mailbox.deliver(make_newsletter(4))
    engine.sync()
    assert mailbox.find_folders(make_newsletter(4)) == ["INBOX"]
    engine.store.backup.restore(tmp_path / "backup")
    assert senders.get_by_name(ADDRESS).decision is SenderDecision.READ_LATER

    engine.add_account(watch_only=True)
    mailbox.deliver(make_newsletter(5))
    engine.sync()
    assert mailbox.find_folders(make_newsletter(5)) == ["INBOX"]


def test_folders_are_created_in_the_inbox_namespace(new_mailbox, new_engine):
    mailbox = new_mailbox(folders=FOLDERS_WITHOUT_ARCHIVE, prefix="INBOX.", separator=".")
    mailbox.deliver(make_newsletter(0))
    engine = new_engine(mailbox)

    clear_sender(engine)
    choose_read_later(engine, "Später/Läden")
    mailbox.deliver(make_newsletter(1))
    engine.sync()

    assert mailbox.find_folders(make_newsletter(0)) == ["INBOX.Archive"]
    assert mailbox.find_folders(make_newsletter(1)) == ["INBOX.Später.Läden"]


def test_undo_finds_untracked_message_in_gmail_all_mail(new_mailbox, new_engine):
    all_mail = "[Gmail]/All Mail"
    mailbox = new_mailbox(folders=(*FOLDERS_WITHOUT_ARCHIVE, (all_mail, r"\All")))
    for folder in "INBOX", all_mail:
        mailbox.deliver(make_newsletter(0), folder)
    engine = new_engine(mailbox)
    undo = clear_sender(engine)
    # Gmail only removes the Inbox label, so no UID is added to All Mail.
    engine.proxy.run_before("UID MOVE", lambda: mailbox.delete_message(make_newsletter(0), "INBOX"))
    engine.try_sync()
    engine.sync()
    assert mailbox.find_folders(make_newsletter(0)) == [all_mail]
    with engine.store.transaction():  # as if it were older than the backfill's limit
        for location in engine.store.folders.get_locations(1, undo.message_ids[0]):
            engine.store.folders.unlink_location(location.id)

    engine.service.filing.undo_cleanup(undo)
    engine.sync()

    assert mailbox.count_messages() == 1


@pytest.mark.parametrize(
    ("attributes_by_name", "expected"),
    [
        ({"Archives/2024": "", "Archives": ""}, "Archives"),
        ({"Archive": "", "Kept": "\\archive"}, "Kept"),
        ({"[Gmail]/Alle Nachrichten": "\\all", "Archive": ""}, "[Gmail]/Alle Nachrichten"),
        ({"All Mail": "\\all"}, ""),
    ],
)
def test_archive_is_found_by_attribute_then_name(attributes_by_name, expected):
    folders = [
        ListedFolder(name, "/", frozenset([attribute]))
        for name, attribute in attributes_by_name.items()
    ]
    assert find_archive_folder(folders) == expected

"""The `sender` commands with several senders, an old Inbox and no archive."""

from chaffinch_engine.sync.scan import folder_list
from tests.desktop.cli.test_commands import run_command, run_json_command
from tests.support.dovecot_config import DEFAULT_FOLDERS
from tests.support.mailbox import get_past_time
from tests.support.newsletters import ADDRESS, make_newsletter, make_shop_receipt

OTHER_ADDRESS = "news@pantry.example"


def test_several_senders_are_cleared_from_the_whole_inbox_and_filed(
    new_mailbox, new_engine, monkeypatch
):
    monkeypatch.setattr(folder_list, "_INBOX_BACKFILL_LIMIT", 1)
    monkeypatch.setattr("chaffinch_engine.sync.scan.backfill._MIN_HAM_COUNT", 0)
    mailbox = new_mailbox(folders=DEFAULT_FOLDERS[:-1])
    other_newsletter = make_newsletter(9).replace(b"larder.example", b"pantry.example")
    for raw in make_shop_receipt(), other_newsletter, *map(make_newsletter, range(3)):
        mailbox.deliver(raw, flags=[r"\Seen"], date=get_past_time(days=200))
    original_messages = sorted(mailbox.fetch_all_messages())
    engine = new_engine(mailbox)
    monkeypatch.setenv("CHAFFINCH_HOME", str(engine.data_directory))
    assert engine.get_message_id(other_newsletter) is None
    run_command("inbox", "scan")
    inbox_counts = {row["sender"]: row["in_inbox"] for row in run_json_command("sender", "list")}
    assert inbox_counts == {ADDRESS: 3, OTHER_ADDRESS: 1}

    clear_arguments = "sender", "clear", ADDRESS, OTHER_ADDRESS
    assert "--create-archive" in run_command(*clear_arguments, expected_exit_code=1)
    assert "Archive" not in mailbox.list_folder_names()
    assert len(run_json_command(*clear_arguments, "--create-archive")["ids"]) == 4
    assert f"moved 4 to {mailbox.host.encode_folder_name('Archive')}" in run_command("sync")
    assert [message.raw for message in mailbox.fetch_all_messages()] == [make_shop_receipt()]
    assert len(run_json_command("undo")["ids"]) == 4
    assert run_command("sync").endswith("moved 4 to INBOX.\n")
    assert sorted(mailbox.fetch_all_messages()) == original_messages

    rows = run_json_command("sender", "read-later", ADDRESS, OTHER_ADDRESS, "--folder", "Shops")
    assert [(row["choice"], row["read_later_folder"]) for row in rows] == [
        ("read-later", "Shops")
    ] * 2
    run_command("sender", "block", ADDRESS, "nobody@example.com", expected_exit_code=1)
    assert run_json_command("sender", "reset", ADDRESS)["choice"] is None
    run_command("undo")
    assert {row["choice"] for row in run_json_command("sender", "list")} == {"read-later"}
    assert run_json_command("undo")["senders"] == [ADDRESS, OTHER_ADDRESS]
    assert {row["choice"] for row in run_json_command("sender", "list")} == {None}

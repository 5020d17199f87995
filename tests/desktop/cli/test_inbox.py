from chaffinch_engine.sync.scan import folder_list
from tests.desktop.cli.test_commands import run_command, run_json_command
from tests.support.engine import make_new_ham, make_new_spam


def test_inbox_commands_move_only_listed_spam_and_undo_restores_it(
    mailbox, new_engine, monkeypatch
):
    monkeypatch.setattr(folder_list, "_INBOX_BACKFILL_LIMIT", 1)
    moved_spam, excluded_spam, unlisted_spam = map(make_new_spam, range(3))
    for raw in (moved_spam, excluded_spam, make_new_ham(0), make_new_ham(1)):
        mailbox.deliver(raw, flags=[r"\Seen"])
    engine = new_engine(mailbox)
    monkeypatch.setenv("CHAFFINCH_HOME", str(engine.data_directory))
    expected = {"state": "not-started", "read": 1, "total": 4, "unchecked_for_spam": 3}
    assert run_json_command("inbox", "status") == expected
    assert run_json_command("inbox", "stop") == expected | {"state": "stopped"}
    assert run_command("inbox", "scan") == "Read 4 of 4 messages in the Inbox.\n"
    assert "inbox spam" in run_command("inbox", "move-spam", expected_exit_code=1)
    assert "no account" in run_command("inbox", "spam", "--account", "x", expected_exit_code=1)

    engine.start_watching()
    listing = run_json_command("inbox", "spam")
    moved_id, excluded_id = map(engine.get_message_id, (moved_spam, excluded_spam))
    assert (listing["complete"], listing["unchecked"]) == (True, 0)
    assert {message["id"] for message in listing["messages"]} == {moved_id, excluded_id}
    engine.proxy.reset_counts()
    assert len(run_command("inbox", "spam", "--again").splitlines()) == 2
    assert engine.proxy.find_commands(r"UID FETCH 1:3 .*BODY")
    assert mailbox.count_messages() == 4

    mailbox.deliver(unlisted_spam, flags=[r"\Seen"])
    engine.sync()
    error = run_command("inbox", "move-spam", "--except", 99999, expected_exit_code=1)
    assert "nothing was moved" in error
    result = run_json_command("inbox", "move-spam", "--except", excluded_id)
    assert result == {"moved": [moved_id], "left_out": [excluded_id]}
    engine.wait_until_junked(moved_spam)
    assert mailbox.count_messages("Junk") == 1
    assert run_json_command("history")[0]["reason"] == "found-spam"

    run_command("undo")
    engine.wait_until_junked(moved_spam, "INBOX")
    flags = mailbox.fetch_server_message(moved_spam, "INBOX").flags
    assert flags - {"$Phishing", "ChaffinchWarned"} == {r"\Seen", "ChaffinchReturned"}

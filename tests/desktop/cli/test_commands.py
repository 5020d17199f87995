"""Commands run in this process. Each reopens the store, as a separate process would."""

import json
import subprocess

import pytest
from click.testing import CliRunner

from chaffinch_desktop.cli.root import chaffinch
from chaffinch_engine.service import one_click
from tests.support.app import COMMAND
from tests.support.engine import make_new_ham, make_new_spam
from tests.support.mail import add_auth_results, compose_message
from tests.support.newsletters import ADDRESS, LINK, make_newsletter, make_shop_receipt


@pytest.fixture
def engine(mailbox, new_engine, monkeypatch):
    engine = new_engine(mailbox)
    monkeypatch.setenv("CHAFFINCH_HOME", str(engine.data_directory))
    return engine


def run_command(*arguments, expected_exit_code=0):
    result = CliRunner().invoke(chaffinch, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == expected_exit_code, result.output
    return result.stderr if expected_exit_code else result.stdout


def run_json_command(*arguments):
    return json.loads(run_command(*arguments, "--json"))


def test_sync_prints_move_reasons_without_message_content(engine, mailbox, tmp_path):
    (address_book_path := tmp_path / "contacts.csv").write_text("Name,Email\nSam,sam@example.com\n")
    assert run_json_command("contacts", "import", address_book_path)["addresses"] == 1
    mailbox.deliver(make_new_spam())
    mailbox.deliver(contact_message := add_auth_results(compose_message()), "Junk")
    mailbox.deliver(make_new_ham(), "Junk")

    output_lines = run_command("sync").replace(mailbox.account.address, "me").splitlines()

    assert output_lines[0] == "me: moved 1 to Junk."
    assert output_lines[1].startswith(
        f"  message {engine.get_message_id(make_new_spam())}: it scored "
    )
    assert output_lines[2:] == [
        "me: moved 1 out of Junk.",
        f"  message {engine.get_message_id(contact_message)}: your provider had junked it"
        " (the sender is in your address book)",
        f"me: 1 message in Junk worth a look: {engine.get_message_id(make_new_ham())}",
    ]
    [move] = run_json_command("history", "short", "note")
    assert (move["reason"], move["to"]) == ("brought-back", "INBOX")
    assert move["message"]["sender"] == "sam@example.com"
    assert len(run_command("history").splitlines()) == 2
    assert run_json_command("statistics")["total"]["brought_back"] == 1
    assert "1  Spam caught" in run_command("statistics")
    assert run_json_command("outlook")["advice"] == "more-good-mail"
    assert "Probably good, but in Junk: 1 message" in run_command("status")
    assert run_json_command("close-calls")[0]["id"] == engine.get_message_id(make_new_ham())
    assert "not spam-like" in run_command("close-calls", "--dismiss")
    assert run_json_command("status")["probably_good"] == 0

    assert len(run_json_command("contacts", "list")) == 1
    assert run_json_command("undo")["undone"] == "contacts"
    assert run_json_command("contacts", "list") == []
    assert (
        run_json_command("show", engine.get_message_id(contact_message))["decided_by"] == "filter"
    )


def test_watch_prints_one_json_line_per_move(engine, mailbox):
    with subprocess.Popen([*COMMAND, "watch", "--json"], stdout=subprocess.PIPE) as process:
        try:
            events = map(json.loads, process.stdout)
            next(event for event in events if event["accounts"][0]["state"] == "watching")
            moves = (event for event in events if event["event"] == "move")
            mailbox.deliver(make_new_spam())
            auto_junked = next(moves)
            run_command("mark", "ham", auto_junked["id"])
            marked = next(moves)
        finally:
            process.terminate()
    assert (auto_junked["reason"], auto_junked["to"]) == ("caught", "Junk")
    assert (marked["id"], marked["reason"], marked["to"]) == (
        auto_junked["id"],
        "marked-good",
        "INBOX",
    )
    assert process.returncode == 0


def test_undo_reverts_marks_in_reverse_order_unless_relabelled(engine, mailbox):
    escape_message = compose_message(
        subject="=?utf-8?q?Red=1B[31m=09alert?=", body="Two\x1b[2J\nlines"
    )
    for raw in (escape_message, make_new_ham()):
        mailbox.deliver(raw, flags=[r"\Seen"])
    run_command("sync")
    first, second = engine.get_message_id(escape_message), engine.get_message_id(make_new_ham())
    assert [
        message["id"] for message in run_json_command("messages", "alert", "--in", "inbox")
    ] == [first]
    assert "\x1b" not in run_command("messages") + run_command("show", first) + run_command(
        "show", first, "--json"
    )
    assert run_json_command("review")["groups"] == []
    assert "nothing was marked" in run_command("mark", "spam", first, 9999, expected_exit_code=1)

    assert "at the next `chaffinch sync`" in run_command("mark", "spam", first)
    run_command("mark", "spam", second)
    assert "you marked it as spam" in run_command("sync")
    engine.mark_message(make_new_ham(), is_spam=False)

    assert [run_json_command("undo")["ids"] for _ in range(2)] == [[], [first]]
    assert "nothing to undo" in run_command("undo", expected_exit_code=1)
    run_command("sync")
    assert mailbox.count_messages("Junk") == 0
    assert (engine.get_label(escape_message), engine.get_label(make_new_ham()).is_spam) == (
        None,
        False,
    )


def test_pending_relabel_is_reported_and_answered(engine, mailbox):
    assert "no question" in run_command("answer", "yes", expected_exit_code=1)
    for n in range(12):
        mailbox.deliver(make_new_ham(n))
    run_command("sync")
    client = mailbox.client
    client.select_folder("INBOX")
    client.move(client.search(), "Junk")

    assert "Are they spam? Run `chaffinch answer yes`" in run_command("sync")
    assert len(run_json_command("status")["held"]["ids"]) == 12
    run_command("answer", "no")
    run_command("sync")

    assert run_json_command("status")["held"] is None
    assert mailbox.count_messages() == 12


def test_unsubscribe_requires_yes_and_sender_actions_can_be_undone(engine, mailbox, monkeypatch):
    posted = []
    monkeypatch.setattr(one_click, "post_unsubscribe", lambda url, **_: posted.append(url))
    mailbox.deliver(make_newsletter(0))
    run_command("sync")
    assert run_command("sender", "list").startswith(f"{ADDRESS}\t1 received\t0 read\tproven\t-\t")
    mailbox.deliver(forged := make_newsletter(1, result="fail", link="<https://spam.example/>"))
    run_command("sync")
    assert "real mail would be blocked" in run_command(
        "sender", "block", engine.get_message_id(forged), expected_exit_code=1
    )
    assert (
        run_json_command("sender", "keep", engine.get_message_id(make_newsletter(0)))["choice"]
        == "kept"
    )

    assert LINK in run_command("sender", "unsubscribe", ADDRESS)
    assert run_json_command("sender", "unsubscribe", ADDRESS, "--by-hand")["route"] == "link"
    assert posted == []
    assert run_json_command("sender", "unsubscribe", ADDRESS, "--yes")["choice"] == "unsubscribed"
    assert posted == [LINK]
    assert "chaffinch sender clear" in run_command("sender", "block", ADDRESS)
    run_command("sender", "clear", ADDRESS)
    assert "moved 2 to Archive" in run_command("sync")

    choices = []
    for _ in range(4):
        run_command("undo")
        choices.append(run_json_command("sender", "list")[0]["choice"])
    assert choices == ["blocked", "unsubscribed", "kept", None]
    run_command("sync")
    assert mailbox.find_folders(make_newsletter(0)) == ["INBOX"]


def test_block_and_clear_on_receipt_report_exemptions(engine, mailbox):
    mailbox.deliver(make_shop_receipt(), flags=[r"\Seen"])
    run_command("sync")
    message_id = engine.get_message_id(make_shop_receipt())

    block_output = run_command("sender", "block", message_id)

    assert f"Blocked mailings from {ADDRESS}." in block_output
    assert f"chaffinch mark spam {message_id}" in block_output
    assert "Receipts, codes and bookings stay in the Inbox." in run_command(
        "sender", "clear", message_id
    )


def test_setting_and_expect_commands():
    assert run_json_command("setting") == {"starter": True, "bring-back": True, "digest": False}
    assert run_command("setting", "bring-back", "off") == "bring-back\toff\n"
    assert run_json_command("setting") == {"starter": True, "bring-back": False, "digest": False}
    assert run_json_command("expect", "show") == {"expecting_until": None}
    assert (
        run_json_command("expect")["expecting_until"]
        == run_json_command("status")["expecting_until"]
        is not None
    )
    assert "Expecting a message" in run_command("status")
    assert "cannot wait" in run_command("expect", "--minutes", 0, expected_exit_code=1)
    assert run_command("expect", "stop") == "No message is expected.\n"
    assert run_json_command("status")["ready"] is False
    assert run_command("history", "\udcff") == ""
    assert "no account" in run_command(
        "history", "--account", "nobody@example.org", expected_exit_code=1
    )

import json
import subprocess

from tests.desktop.cli.test_commands import run_command, run_json_command
from tests.support.app import COMMAND
from tests.support.warned_mail import add_correspondent, make_lookalike_message


def test_warning_appears_in_sync_status_digest_and_watch(mailbox, new_engine, monkeypatch):
    add_correspondent(mailbox)
    engine = new_engine(mailbox)
    monkeypatch.setenv("CHAFFINCH_HOME", str(engine.data_directory))
    assert "nothing to check" in run_command("digest")
    mailbox.deliver(raw := make_lookalike_message())
    assert "the sender's address imitates one that you know" in run_command("sync")
    assert run_json_command("status")["warnings"] == 1
    assert "With a warning, in the Inbox: 1 message." in run_command("status")
    digest_text = run_command("digest")
    assert "* From: Fran <fran[@]frlends[.]example>\n" in digest_text
    assert "0 messages" not in digest_text
    [digest] = run_json_command("digest", "--account", mailbox.account.address.upper())
    assert [item["id"] for item in digest["warnings"]] == [engine.get_message_id(raw)]
    assert (digest["written"], mailbox.count_messages()) == (False, 2)
    run_command("digest", "--account", "nobody@example.org", expected_exit_code=1)

    mailbox.deliver(raw := make_lookalike_message("Reminder"))
    with subprocess.Popen([*COMMAND, "watch", "--json"], stdout=subprocess.PIPE) as process:
        try:
            event = next(data for data in map(json.loads, process.stdout) if "causes" in data)
        finally:
            process.terminate()
    assert event == {
        "event": "warning",
        "account": mailbox.account.address,
        "id": engine.get_message_id(raw),
        "causes": ["lookalike-known-domain"],
        "why": "the sender's address imitates one that you know",
        "in_junk": False,
    }
    assert run_json_command("setting", "digest", "on") == {"digest": True}

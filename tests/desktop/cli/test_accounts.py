"""The `account` command, and its one-line error messages."""

import json
import re
import subprocess
from dataclasses import replace

import pytest

from tests.support.app import (
    COMMAND,
    make_account_options,
    populate_mailbox,
    run_chaffinch,
    run_watch_command,
)
from tests.support.mail import make_spam
from tests.support.waiting import wait_until


def run_failing_command(*arguments, stdin=""):
    [line] = run_chaffinch(*arguments, expected_exit_code=1, stdin=stdin).stderr.splitlines()
    assert run_chaffinch("account", "list").stdout == ""
    return line


def test_password_is_stored_only_in_keyring(mailbox, secret_service, isolated_home):
    account = replace(mailbox.account, password_command="")
    run_chaffinch("account", "add", *make_account_options(account), stdin=f"{mailbox.password}\r\n")
    run_chaffinch("sync")

    assert mailbox.password in str(secret_service.list_secrets())
    files = [path for path in (isolated_home / "chaffinch").rglob("*") if path.is_file()]
    assert files
    assert not any(mailbox.password.encode() in path.read_bytes() for path in files)

    run_chaffinch("account", "remove", account.address)
    assert not secret_service.list_secrets()


def test_missing_keyring_is_reported_and_account_is_not_saved(mailbox):
    options = make_account_options(replace(mailbox.account, password_command=""))

    assert "password storage" in run_failing_command(
        "account", "add", *options, stdin=mailbox.password
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--password-command", "echo wrong"], "did not accept the password"),
        (["--password-command", "exit 3"], "password command failed"),
        (["--host", "no..such..host"], "was not found"),
        (["--ca-file", "no-such-file.pem"], "no-such-file.pem"),
        (["--junk-folder", "Trash"], "can serve as Junk"),
    ],
)
def test_failed_login_check_reports_cause(mailbox, options, cause):
    assert cause in run_failing_command(
        "account", "add", *make_account_options(mailbox.account), *options
    )


def test_rejected_certificate_can_be_trusted_by_printed_fingerprint(mailbox):
    options = make_account_options(mailbox.account)
    del options[(option_index := options.index("--ca-file")) : option_index + 2]
    trust_option = re.search(
        r"--trust-certificate \S+", run_failing_command("account", "add", *options)
    )[0]

    run_chaffinch("account", "add", *options, *trust_option.split())

    assert run_chaffinch("account", "list").stdout.startswith(mailbox.account.address)


def test_adding_account_again_preserves_settings(mailbox):
    run_chaffinch("account", "add", *make_account_options(mailbox.account))
    run_chaffinch("account", "set", mailbox.account.address, "--watch-only", "--good", "Archive")
    run_chaffinch("account", "add", *make_account_options(mailbox.account))

    [account] = json.loads(run_chaffinch("status", "--json").stdout)["accounts"]
    assert (account["address"], account["watch_only"]) == (mailbox.account.address, True)


def test_second_watch_fails_and_status_reports_first(mailbox):
    populate_mailbox(mailbox, count=1)
    run_chaffinch("account", "add", *make_account_options(mailbox.account))
    assert ": stopped" in run_chaffinch("status").stdout

    with run_watch_command():
        assert "already watching" in run_chaffinch("watch", expected_exit_code=1).stderr
        assert ": watching" in run_chaffinch("status").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["threshold", "90"],
        ["threshold", "0"],
        ["threshold", "nan"],
        ["train"],
        ["classify"],
        ["train", "--spam", ""],
    ],
)
def test_usage_error_exits_with_2(arguments):
    assert subprocess.run([*COMMAND, *arguments], capture_output=True).returncode == 2


def test_app_without_display_suggests_watch_command(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)

    assert "chaffinch watch" in run_failing_command()


def test_watch_continues_after_stdout_is_closed(mailbox):
    populate_mailbox(mailbox)
    run_chaffinch("account", "add", *make_account_options(mailbox.account))

    with run_watch_command() as watcher:
        watcher.stdout.close()
        for raw in (make_spam(100), make_spam(101), make_spam(102)):
            mailbox.deliver(raw)
            wait_until(lambda raw=raw: mailbox.find_folders(raw) == ["Junk"])

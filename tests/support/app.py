"""Helpers that run Chaffinch as a subprocess, or as a `Service` in this process."""

import json
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from chaffinch_engine.mail.parser import parse_message
from chaffinch_engine.mail.truncation import truncate_message
from chaffinch_engine.service import Service
from chaffinch_engine.types.messages import MessageQuery
from chaffinch_engine.types.status import Activity
from tests.support.mail import make_ham, make_spam
from tests.support.waiting import wait_until

COMMAND = [sys.executable, "-m", "chaffinch_desktop"]
TRAINING_COUNT_PER_CLASS = 40


def run_chaffinch(*arguments, expected_exit_code=0, stdin=""):
    process = subprocess.run(
        [*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, text=True, timeout=120
    )
    assert process.returncode == expected_exit_code, process.stderr
    return process


def read_cli_label_counts():
    return json.loads(run_chaffinch("status", "--json").stdout)["learned"]


def get_label_counts(service):
    status = service.get_status()
    return status.spam_count, status.ham_count


def make_account_options(account):
    server = account.server
    return [
        *(account.address, "--host", server.host, "--port", server.port),
        *("--security", server.security, "--ca-file", server.ca_file),
        *(["--password-command", account.password_command] if account.password_command else []),
    ]


def populate_mailbox(mailbox, junk_folder="Junk", count=TRAINING_COUNT_PER_CLASS):
    """Deliver `count` spam and `count` ham for the backfill. Indices from `count` are unused."""
    for n in range(count):
        mailbox.deliver(make_spam(n), junk_folder)
        mailbox.deliver(make_ham(n), flags=["\\Seen"])


@contextmanager
def run_watch_command():
    """Run `chaffinch watch`, and yield its process once it has printed the watching state."""
    with subprocess.Popen([*COMMAND, "watch"], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert any(line.endswith(": watching\n") for line in process.stdout)
            yield process
        finally:
            process.terminate()


@contextmanager
def run_watching_service(data_directory=None):
    """Yield a started Service once all its accounts are in the watching state."""
    with closing(Service(data_directory)) as service:
        service.start()
        wait_until(
            lambda: all(
                account.activity is Activity.WATCHING for account in service.get_status().accounts
            )
        )
        yield service


def write_message_files(directory, raw_messages):
    directory.mkdir(parents=True)
    for index, raw in enumerate(raw_messages):
        (directory / f"{index:04}.eml").write_bytes(raw)
    return directory


def write_training_directories(parent, count=TRAINING_COUNT_PER_CLASS):
    """Write `count` spam and `count` ham files. Return the (spam, ham) directories."""
    return (
        write_message_files(parent / "spam", map(make_spam, range(count))),
        write_message_files(parent / "good", map(make_ham, range(count))),
    )


def classify_raw_message(service, raw):
    """Return the current classification of `raw`, without storing it."""
    with tempfile.TemporaryDirectory() as directory:
        (path := Path(directory, "message.eml")).write_bytes(raw)
        [(_, result)] = service.training.classify_files([path])
    return result


def sync_accounts(service):
    """Run one sync cycle and assert that no account reports an error."""
    assert [result.error for result in service.sync() if result.error] == []


def find_message_id(service, raw):
    """Return the ID of `raw` in the Inbox or Junk. Its subject must be unique."""
    [message_id] = service.messages.find_ids(
        MessageQuery(text=parse_message(truncate_message(raw)).subject)
    )
    return message_id

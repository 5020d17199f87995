"""End-to-end checks that run through the command line of an installed Chaffinch."""

import json
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.mail import make_ham, make_near_duplicate, make_spam
from tests.support.waiting import wait_until

EXAMPLE_COUNT = 60
RESOURCES = Path(__file__).resolve().parents[2] / "resources/chaffinch_resources"


class InstalledCommand:
    """Runs `command` in `working_directory`, with only the variables in `environment`."""

    def __init__(self, command, working_directory, environment):
        self._command = command
        self._options = {"cwd": working_directory, "env": environment, "text": True}

    def run(self, *arguments, input_text=""):
        # A new session has no controlling terminal, so a password prompt reads `input_text`.
        return subprocess.check_output(
            [*self._command, *arguments], input=input_text, start_new_session=True, **self._options
        )

    @contextmanager
    def run_in_background(self, *arguments):
        with subprocess.Popen([*self._command, *arguments], **self._options) as process:
            try:
                yield psutil.Process(process.pid)
                assert process.poll() is None, f"chaffinch {arguments} exited prematurely"
            finally:
                process.terminate()

    def get_label_counts(self):
        return json.loads(self.run("status", "--json"))["learned"]


def report_pass(step):
    print(f"ok  {step}", flush=True)


def fill_mailbox(mailbox):
    mailbox.host.load_messages(mailbox, map(make_ham, range(EXAMPLE_COUNT)), seen=True)
    mailbox.host.load_messages(mailbox, map(make_spam, range(EXAMPLE_COUNT)), "Junk")


def check_end_to_end(chaffinch, mailbox, keyring, *tls_options):
    report_pass(chaffinch.run("--version").strip())

    fill_mailbox(mailbox)
    server = mailbox.account.server
    server_options = ("--host", server.host, "--port", str(server.port), *tls_options)
    chaffinch.run(
        "account",
        "add",
        mailbox.account.address,
        *server_options,
        input_text=mailbox.password + "\n",
    )
    assert any(mailbox.password in secret for secret in keyring.list_secrets())
    report_pass("the account is added and its password is in the keyring")

    with chaffinch.run_in_background("watch") as watcher:
        wait_until(watcher.children, timeout=60)
        report_pass("a worker process starts")
        wait_until(lambda: not watcher.children(), timeout=60)
        expected_counts = {"spam": EXAMPLE_COUNT, "ham": EXAMPLE_COUNT}
        wait_until(lambda: chaffinch.get_label_counts() == expected_counts, timeout=60, interval=1)
        report_pass("first training")
        check_filtering(chaffinch, mailbox)


def check_filtering(chaffinch, mailbox):
    new_ham, new_spam = make_ham(EXAMPLE_COUNT), make_near_duplicate(make_spam(1))
    mailbox.deliver(new_ham)
    mailbox.deliver(new_spam)
    wait_until(lambda: mailbox.find_folders(new_spam) == ["Junk"], timeout=120, interval=0.5)
    assert mailbox.fetch_server_message(new_ham, "INBOX").flags == frozenset()
    report_pass("new spam is moved, and good mail is left unread")

    mailbox.move_message(new_spam, "Junk", "INBOX")
    wait_until(lambda: chaffinch.get_label_counts()["ham"] > EXAMPLE_COUNT, timeout=120, interval=3)
    time.sleep(1)
    assert mailbox.find_folders(new_spam) == ["INBOX"]
    report_pass("a rescue is learned and stays")

    # Clustering imports scipy.cluster lazily, so no earlier step shows that it is installed.
    assert json.loads(chaffinch.run("review", "--json"))["groups"]
    report_pass("review clusters the mail")


def check_resources(install_directory):
    """`install_directory` is the parent of the chaffinch_resources package."""
    for path in RESOURCES.rglob("*.*"):
        if path.suffix not in (".py", ".pyc"):
            assert (install_directory / path.relative_to(RESOURCES.parent)).exists(), path
    for path in (RESOURCES.parents[1] / "docs").rglob("*.*"):
        bundled_path = RESOURCES.name / path.relative_to(RESOURCES.parents[1])
        assert (install_directory / bundled_path).exists(), path
    assert (install_directory / "publicsuffixlist/public_suffix_list.dat").exists()
    report_pass("it holds every resource")


def check_notices(path):
    text = path.read_text("utf-8")
    credits = [entry.read_text("utf-8") for entry in RESOURCES.rglob("CREDITS.txt")]
    licences = ("OpenSSL Project", "libffi - Copyright", "Mozilla Public License")
    for expected in (*licences, "The scikit-learn developers", "SciPy Developers", *credits):
        assert expected in text, expected
    report_pass("the notices credit its libraries and its data")

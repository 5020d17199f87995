"""Only a process that trains imports scikit-learn or SciPy, which are slow to load and large."""

import re
import subprocess
import sys

import pytest

from tests.support.app import (
    TRAINING_COUNT_PER_CLASS,
    make_account_options,
    populate_mailbox,
    run_chaffinch,
    write_message_files,
)
from tests.support.desktop import Desktop
from tests.support.mail import make_spam
from tests.support.waiting import wait_until

TRAINING_PACKAGES = {"scipy", "sklearn"}
ACCOUNT_PACKAGES = {"filelock", "imapclient"}
# Unlike its environment variable, -X importtime is not inherited by the worker process.
TRACED_COMMAND = [sys.executable, "-X", "importtime", "-m", "chaffinch_desktop"]


def parse_imported_packages(import_log):
    packages = set(re.findall(r"(?m)^import time:.*\| +(\w+)", import_log))
    assert "chaffinch_engine" in packages
    return packages


def trace_imports(*arguments):
    process = subprocess.run([*TRACED_COMMAND, *arguments], capture_output=True, text=True)
    assert process.returncode == 0, process.stderr[-1000:]
    return parse_imported_packages(process.stderr)


@pytest.fixture(autouse=True)
def untrained_account(mailbox):
    populate_mailbox(mailbox)
    run_chaffinch("account", "add", *make_account_options(mailbox.account))


def test_status_and_classify_import_no_training_package(tmp_path):
    # Control: `sync` trains in its own process.
    assert trace_imports("sync") >= TRAINING_PACKAGES | ACCOUNT_PACKAGES
    input_directory = write_message_files(tmp_path / "mail", [make_spam(TRAINING_COUNT_PER_CLASS)])

    assert not trace_imports("status") & TRAINING_PACKAGES
    classify_packages = trace_imports("classify", input_directory)
    assert not classify_packages & TRAINING_PACKAGES
    if sys.version_info >= (3, 15):  # lazy imports
        assert not classify_packages & ACCOUNT_PACKAGES


def test_tray_app_trains_and_filters_without_importing_training_packages(
    mailbox, isolated_home, tmp_path
):
    log_path, new_spam = tmp_path / "imports.log", make_spam(TRAINING_COUNT_PER_CLASS)
    with Desktop() as desktop, log_path.open("w") as log_file:
        app = desktop.launch_process(*TRACED_COMMAND, stderr=log_file)
        wait_until(lambda: desktop.find_window_id("Chaffinch"), timeout=60, interval=0.1)
        wait_until(lambda: any(isolated_home.glob("chaffinch/model/*")), timeout=60, interval=0.1)
        mailbox.deliver(new_spam)
        wait_until(lambda: mailbox.find_folders(new_spam) == ["Junk"], timeout=60, interval=0.1)
        app.terminate()
        assert app.wait(20) == 0

    assert not parse_imported_packages(log_path.read_text()) & TRAINING_PACKAGES

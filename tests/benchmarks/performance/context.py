"""Shared benchmark fixtures: mail, a trained data directory, a server and timing helpers."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import psutil

from chaffinch_engine.store import Store
from tests.benchmarks.performance.message_generator import MessageGenerator
from tests.support.app import COMMAND, make_account_options, run_chaffinch
from tests.support.dovecot import Dovecot
from tests.support.proxy import Proxy
from tests.support.waiting import wait_until

EXAMPLE_COUNT = 20_000
RAM_DIRECTORY = "/dev/shm"  # for input mail; the filters' own data is written to disk
MB = 1_000_000
WAIT_TIMEOUT_SECONDS = 600
SETTLE_SECONDS = 8  # long enough for background work to start and the model to be unloaded


class Measurement(NamedTuple):
    title: str
    target: str
    measured: str
    is_target_met: bool | None  # None if the measurement failed


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    output: bytes


def time_command(*command, statuses=(0,)):
    """Time the whole process. CPU time includes its children."""
    cpu_before, start = get_children_cpu_seconds(), time.perf_counter()
    result = subprocess.run([*map(str, command)], stdout=subprocess.PIPE)
    assert result.returncode in statuses, f"{command} failed"
    return Timing(
        time.perf_counter() - start, get_children_cpu_seconds() - cpu_before, result.stdout
    )


def get_children_cpu_seconds():
    times = os.times()
    return times.children_user + times.children_system


def get_percentile(values, fraction):
    return sorted(values)[round(fraction * (len(values) - 1))]


class BenchmarkContext(ExitStack):
    def __init__(self, corpus, scale, first_message=0):
        super().__init__()
        self.mail = MessageGenerator(corpus, first_message)
        self.scale = scale
        self.examples = self.scale_count(EXAMPLE_COUNT)

    def scale_count(self, base_count):
        return max(1, round(base_count * self.scale))

    def create_directory(self, parent=None):
        return Path(self.enter_context(tempfile.TemporaryDirectory("", "chaffinch-", parent)))

    def write_files(self, message_count):
        """Return a directory of spam files and a directory of ham files."""
        directories = {
            True: self.create_directory(RAM_DIRECTORY),
            False: self.create_directory(RAM_DIRECTORY),
        }
        for index, (is_spam, raw) in enumerate(self.mail.generate_mixed(message_count)):
            # bogofilter skips a file whose name does not start with a digit.
            (directories[is_spam] / f"{index}.eml").write_bytes(raw.replace(b"\r\n", b"\n"))
        return directories[True], directories[False]

    @cached_property
    def training_files(self):
        return self.write_files(self.examples)

    @cached_property
    def training(self):
        """The data directory that `train` creates from `training_files`, and its timing."""
        return self.run_training(*self.training_files)

    @cached_property
    def rebuilt(self):
        """`training` after one `rebuild`, which extracts and caches every example's features."""
        trained, _ = self.training
        data_directory = shutil.copytree(
            trained, self.use_empty_data_directory(), dirs_exist_ok=True
        )
        return data_directory, time_command(*COMMAND, "rebuild")

    @cached_property
    def stored_example_count(self):
        """Can be below the file count, as large messages reach the disk limit first."""
        with open_store(self.rebuilt[0]) as store:
            return len(store.labels.get_examples())

    def run_training(self, spam, ham):
        data_directory = self.use_empty_data_directory()
        return data_directory, time_command(*COMMAND, "train", "--spam", spam, "--ham", ham)

    def use_empty_data_directory(self):
        data_directory = self.create_directory()
        os.environ["CHAFFINCH_HOME"] = str(data_directory)
        return data_directory

    def use_trained_data_directory(self):
        trained, _ = self.rebuilt
        return shutil.copytree(trained, self.use_empty_data_directory(), dirs_exist_ok=True)

    @cached_property
    def dovecot(self):
        with patch("tempfile.tempdir", RAM_DIRECTORY):
            return self.enter_context(Dovecot())

    @contextmanager
    def open_account(self, **proxy_options):
        """Add an empty mailbox to the current data directory, through a delaying proxy."""
        mailbox = self.dovecot.create_mailbox()
        with Proxy(self.dovecot, **proxy_options) as proxy:
            account = replace(mailbox.account, server=proxy.server)
            run_chaffinch("account", "add", *make_account_options(account))
            yield mailbox, proxy
        mailbox.close()

    def deliver(self, mailbox, raws):
        self.dovecot.load_messages(mailbox, raws)
        mailbox.count_messages()  # makes Dovecot index the files and notify the IDLE connection

    def deliver_mixed_messages(self, mailbox, message_count):
        self.deliver(mailbox, (raw for _, raw in self.mail.generate_mixed(message_count)))


@contextmanager
def open_store(data_directory):
    store = Store(data_directory)
    with closing(store.database):
        yield store


def list_model_files(data_directory):
    """Return the model files. Each retraining writes one with a new name."""
    return set((data_directory / "model").glob("*.arrays"))


@contextmanager
def run_in_background(*arguments, **options):
    with psutil.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_until_quiet(process, proxy, seconds):
    """Wait until `process` has been in IDLE for `seconds`, with no commands and no worker."""
    quiet_since, command_count = time.monotonic(), 0

    def is_quiet():
        nonlocal quiet_since, command_count
        assert process.poll() is None, f"Chaffinch exited with status {process.returncode}"
        if (
            not proxy.idle_connection_count
            or proxy.round_trips != command_count
            or process.children()
        ):
            quiet_since, command_count = time.monotonic(), proxy.round_trips
        return time.monotonic() - quiet_since > seconds

    wait_until(is_quiet, WAIT_TIMEOUT_SECONDS, interval=0.1)


def record_response_times(proxy, command, text):
    """Return a list that receives a timestamp for each response that contains `text`."""
    timestamps = []

    def record_time(response):
        if text in response:
            timestamps.append(time.perf_counter())
        return response

    proxy.rewrite_responses(command, record_time)
    return timestamps


def record_move_times(proxy):
    return record_response_times(proxy, "UID MOVE", b" Move completed")

"""Window latency and memory, on a real X desktop with a tray, against Dovecot."""

import os
import random
import sys
import time
from contextlib import closing
from itertools import chain, pairwise
from string import ascii_lowercase

import numpy as np
import psutil
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from chaffinch_desktop.app.main import GIL_SWITCH_INTERVAL_SECONDS, configure_application
from chaffinch_desktop.app.shell import Shell
from chaffinch_engine.service import Service
from chaffinch_engine.types.messages import MessageQuery
from chaffinch_engine.types.timing import DEFAULT_TIMING
from tests.benchmarks.performance.context import WAIT_TIMEOUT_SECONDS, Measurement
from tests.benchmarks.performance.message_generator import replace_sender
from tests.desktop.app.driver import TABS_BY_PAGE, AppDriver, run_event_loop
from tests.support.app import COMMAND
from tests.support.desktop import Desktop
from tests.support.waiting import wait_until

SEARCHES = ("e", "re", "free", "linux", "spam", "money you", "zzzz", "com", "the", "")
BACKFILL_SIZE = 4_000


def measure_seconds_until_drawn(shell, start):
    """Return the seconds from `start` until the page has loaded its data and repainted."""
    read_results = []
    # This read is queued behind the page's reads.
    shell.backend.submit_read(shell.backend, lambda: None, read_results.append)
    while not read_results:
        run_event_loop(1)
    shell.window.repaint()
    return time.perf_counter() - start


def convert_to_newsletter(raw, seed):
    shop = "".join(random.Random(seed).choices(ascii_lowercase, k=9))
    sender = f"From: {shop.title()} <news@{shop}.example>"
    return replace_sender(raw, sender, f"List-Unsubscribe: <https://{shop}.example/leave>")


def measure_memory(desktop):
    """Measure a separate app process, as this process has the corpus in memory."""

    def press_keys(keys):
        desktop.run_command("xdotool", "windowactivate", "--sync", window, "key", *keys.split())
        wait_until_idle()

    def wait_until_idle():
        time.sleep(1)
        wait_until(lambda: app.cpu_percent(1) < 2 and not app.children(), WAIT_TIMEOUT_SECONDS)

    app = psutil.Process(desktop.launch_process(*COMMAND).pid)
    window = wait_until(
        lambda: desktop.find_window_id("Chaffinch"), WAIT_TIMEOUT_SECONDS, interval=0.1
    )
    wait_until_idle()
    press_keys("Down Down")
    for page_number, tabs in enumerate(TABS_BY_PAGE.values(), 1):
        press_keys(f"ctrl+{page_number}")
        for _ in tabs[1:]:
            press_keys("ctrl+Tab")
    open_megabytes = app.memory_info().rss / 1e6
    press_keys("ctrl+w")
    time.sleep(DEFAULT_TIMING.window_release_delay_ms / 1000 + 10)
    closed_megabytes = app.memory_info().rss / 1e6
    app.terminate()
    app.wait()
    title = "The tray app after every page has been opened and the window closed: resident"
    return Measurement(
        title,
        "150 MB",
        f"{closed_megabytes:.0f} MB ({open_megabytes:.0f} MB while open)",
        closed_megabytes <= 150,
    )


def measure_pages(shell):
    """Time each page from click to repaint with data. The first visit includes construction."""
    user, backend = AppDriver(shell), shell.backend
    durations = {}
    for _ in range(3):
        for page, tabs in reversed(TABS_BY_PAGE.items()):
            for tab in tabs:
                start = time.perf_counter()
                user.select_row("Pages", page)
                if tab:
                    user.open_tab(tab)
                seconds = measure_seconds_until_drawn(shell, start)
                durations.setdefault(f"{page}: {tab}" if tab else page, []).append(seconds)
                user.wait_for_condition(lambda: not backend.is_busy, WAIT_TIMEOUT_SECONDS)
            if tabs[0]:
                user.open_tab(tabs[0])
                user.wait_for_backend()
    sender_count = len(backend.service.senders.get_all())
    for name, page_durations in durations.items():
        print(f"({name}: {max(page_durations) * 1000:.0f} ms)", file=sys.stderr)
    slowest = max(durations, key=lambda name: max(durations[name]))
    message_count = len(backend.service.messages.find_ids(MessageQuery()))
    title = f"Every page, {message_count:,} messages, {sender_count:,} senders"
    return build_latency_measurement(
        f"{title}: drawn", [*chain(*durations.values())], 200, f" ({slowest})"
    )


def measure_listing(shell):
    start = time.perf_counter()
    shell.open_window()
    open_seconds, page = measure_seconds_until_drawn(shell, start), shell.window.page
    row_count = len(page.browser.table.ids)
    assert row_count
    yield build_latency_measurement(
        f"Open the window for the first time, {row_count:,} messages", [open_seconds], 300
    )

    searches = []
    for text in SEARCHES * 3:
        run_event_loop(100)
        start = time.perf_counter()
        page.search_field.setText(text)
        searches.append(measure_seconds_until_drawn(shell, start))
        assert text != "zzzz" or len(page.browser.table.ids) < row_count
    yield build_latency_measurement("Search, from the key to the drawn list", searches, 100)


def measure_backfill(shell, account):
    """Measure event-loop stalls during a backfill, with five Down key presses a second."""
    user, ticks = AppDriver(shell), []
    shell.tray.show()
    shell.backend.start_watching()
    shell.open_window()
    run_event_loop(500)
    shell.backend.service.accounts.add(account)
    heartbeat = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    heartbeat.timeout.connect(lambda: ticks.append(time.perf_counter()))
    keyboard = QTimer(interval=200)
    table = shell.window.page.browser.table
    keyboard.timeout.connect(lambda: QTest.keyClick(table, Qt.Key.Key_Down))
    heartbeat.start()
    keyboard.start()
    user.wait_for_condition(
        lambda: any(status.is_backfilled for status in shell.backend.status.accounts),
        WAIT_TIMEOUT_SECONDS,
    )
    heartbeat.stop()
    keyboard.stop()
    status = shell.backend.status
    example_count, seconds = status.spam_count + status.ham_count, ticks[-1] - ticks[0]
    stalls = [later - earlier for earlier, later in pairwise(ticks)]
    title = (
        f"The window's stalls in {seconds:.0f} s of first training on {example_count:,} messages"
    )
    return build_latency_measurement(title, stalls, 50)


def build_latency_measurement(title, durations, target_ms, worst_suffix=""):
    milliseconds = np.array(durations) * 1000
    measured = f"{milliseconds.max():.0f} ms"
    if len(milliseconds) > 1:
        measured = f"median {np.median(milliseconds):.0f} ms, worst {measured}{worst_suffix}"
    return Measurement(title, f"{target_ms} ms", measured, milliseconds.max() <= target_ms)


def measure_window(context, data_directory):
    """`data_directory` has an account with mail. Call once per process: Qt cannot restart."""
    untrained, size = context.dovecot.create_mailbox(), context.scale_count(BACKFILL_SIZE)
    context.dovecot.load_messages(untrained, context.mail.generate_class(True, size // 4), "Junk")
    context.dovecot.load_messages(untrained, context.mail.generate_class(False, size - size // 4))
    with Desktop() as desktop:
        desktop.environment["CHAFFINCH_HOME"] = str(data_directory)
        os.environ |= desktop.environment
        yield measure_memory(desktop)

        app = QApplication(sys.argv[:1])
        configure_application(app)
        sys.setswitchinterval(GIL_SWITCH_INTERVAL_SECONDS)
        with closing(Shell(Service())) as shell:
            shell.start(background=True)
            AppDriver(shell).wait_until_watching()
            yield from measure_listing(shell)
            yield measure_pages(shell)
        with closing(Shell(Service(context.create_directory()))) as shell:
            yield measure_backfill(shell, untrained.account)
        app.shutdown()  # before its X server exits

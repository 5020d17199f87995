"""Memory, disk use and window latency with several years' volume of mail."""

from functools import cache
from itertools import chain, count

from tests.benchmarks import window
from tests.benchmarks.performance.context import (
    MB,
    Measurement,
    run_in_background,
    wait_until_quiet,
)
from tests.support.app import run_chaffinch

MESSAGE_COUNT = 50_000
SENDER_COUNT = 2_000
BATCH_COUNT = 10
NOISE_MB = 5


def measure_large_store(context):
    data_directory, resident = _fill_store(context)
    message_count = context.scale_count(MESSAGE_COUNT)
    # Single readings vary by 5 MB, depending on whether the allocator releases fetch buffers.
    first, last = max(resident[: BATCH_COUNT // 2]), max(resident[BATCH_COUNT // 2 :])
    measured = f"at most {first:.0f} MB in the first half, {last:.0f} MB in the second"
    title = f"Memory of a busy `watch` over {message_count:,} new messages"
    yield Measurement(title, f"no growth (± {NOISE_MB} MB)", measured, last - first <= NOISE_MB)

    size = sum(path.stat().st_size for path in data_directory.rglob("*")) / MB
    title = f"Disk, {context.stored_example_count:,} examples and those {message_count:,} messages"
    yield Measurement(title, "150 MB", f"{size:.0f} MB", size <= 150)


def measure_window_on_large_store(context):
    data_directory, _ = _fill_store(context)
    yield from window.measure_window(context, data_directory)


@cache
def _fill_store(context):
    """Return the data directory, and the RSS of `watch` in MB after each batch."""
    data_directory = context.use_trained_data_directory()
    batch_size = context.scale_count(MESSAGE_COUNT) // BATCH_COUNT
    senders = (index % context.scale_count(SENDER_COUNT) for index in count())
    mailbox, proxy = context.enter_context(context.open_account())  # reused by the window benchmark
    resident = []
    with run_in_background("watch") as watcher:
        wait_until_quiet(watcher, proxy, 1)
        for _ in range(BATCH_COUNT):
            newsletters = map(
                window.convert_to_newsletter,
                context.mail.generate_class(False, batch_size // 4),
                senders,
                strict=False,
            )
            spam = context.mail.generate_class(True, batch_size // 10)
            others = context.mail.generate_class(
                False, batch_size - batch_size // 4 - batch_size // 10
            )
            context.deliver(mailbox, chain(newsletters, spam, others))
            wait_until_quiet(watcher, proxy, 1)
            resident.append(watcher.memory_info().rss / MB)
            run_chaffinch("sync")  # applies the retention rule, as `watch` does every ten minutes
    assert mailbox.count_messages("Junk") > batch_size / 2
    return data_directory, resident

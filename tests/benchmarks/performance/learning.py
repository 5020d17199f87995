"""Cost of one correction and of one retraining, with a full example store."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from statistics import median

import psutil

from chaffinch_engine.service import Service
from chaffinch_engine.training.model_cache import ModelCache
from chaffinch_engine.types.labels import Verdict
from chaffinch_engine.types.messages import MessageQuery
from chaffinch_engine.types.timing import DEFAULT_TIMING
from chaffinch_engine.verdicts.classification_service import ClassificationService
from chaffinch_engine.verdicts.trainer import Trainer
from chaffinch_engine.verdicts.worker import Job, Worker
from tests.benchmarks.performance.context import (
    MB,
    Measurement,
    get_children_cpu_seconds,
    get_percentile,
    open_store,
)
from tests.support.app import run_chaffinch

CORRECTION_COUNT = 40
UNCORRECTED_COUNT = 2_000
SAMPLING_SECONDS = 0.1
TYPICAL_EXAMPLE_COUNT = 2_000
RETRAINING_COUNT = 3


def measure_correction(context):
    """Time a correction through the service calls that the window makes."""
    data_directory = context.use_trained_data_directory()
    with context.open_account() as (mailbox, _):
        run_chaffinch("sync")
        context.dovecot.load_messages(mailbox, context.mail.generate_class(False, CORRECTION_COUNT))
        run_chaffinch("sync")
    listing_durations, learning_durations = [], []
    with closing(Service(data_directory)) as service, open_store(data_directory) as store:
        classification_service = ClassificationService(store, ModelCache(store))

        def get_score(message_id):
            return dict(classification_service.classify_stored([message_id]))[message_id].score

        messages = service.messages
        ids = messages.find_ids(MessageQuery(verdict=Verdict.HAM))
        bytes_written = 0
        for message_id in ids:
            previous_score, before, start = (
                get_score(message_id),
                _get_bytes_written(),
                time.perf_counter(),
            )
            undo = messages.mark([message_id], is_spam=True)
            assert messages.get_rows([message_id])[0].verdict is Verdict.SPAM
            listing_durations.append(time.perf_counter() - start)
            assert get_score(message_id) > previous_score
            learning_durations.append(time.perf_counter() - start)
            bytes_written += (_get_bytes_written() - before) / len(ids)
            messages.undo(undo)  # avoids triggering a pending relabel
    title = f"“Mark as spam”, {context.stored_example_count:,} examples"
    listing_ms, learning_ms = (
        get_percentile(item, 0.95) * 1000 for item in (listing_durations, learning_durations)
    )
    measured = f"{learning_ms:.0f} ms (stored and listed after {listing_ms:.0f} ms)"
    yield Measurement(f"{title}: learned, 95th percentile", "100 ms", measured, learning_ms <= 100)
    model_size = sum(path.stat().st_size for path in (data_directory / "model").iterdir())
    measured = f"{bytes_written / 1000:.0f} kB (the model is {model_size / MB:.0f} MB)"
    yield Measurement(
        f"{title}: written", "not the whole model", measured, bytes_written < model_size / 10
    )


def _get_bytes_written():
    return psutil.Process().io_counters().write_chars


def measure_retraining_after_correction(context):
    """Time the worker process and the loading of its model. The app's debounce is excluded."""
    example_count = context.scale_count(TYPICAL_EXAMPLE_COUNT)
    data_directory, _ = context.run_training(*context.write_files(example_count))
    run_chaffinch("rebuild")  # caches the feature vectors, as any earlier retraining does
    durations = []
    with closing(Service(data_directory)) as service, open_store(data_directory) as store:
        model_cache = ModelCache(store)
        trainer = Trainer(store, model_cache)
        trainer.worker = Worker(data_directory)
        ham_ids = [id_ for id_, label in store.labels.get_examples() if not label.is_spam]
        cpu = get_children_cpu_seconds()
        for message_id in ham_ids[:RETRAINING_COUNT]:
            spam_count, start = model_cache.get_classifier().spam_count, time.perf_counter()
            service.messages.mark([message_id], is_spam=True)
            trainer.retrain_if_due()
            assert model_cache.get_classifier().spam_count == spam_count + 1
            durations.append(time.perf_counter() - start)
        cpu = (get_children_cpu_seconds() - cpu) / RETRAINING_COUNT
    title = f"From a correction to the retrained filter, {example_count:,} examples"
    seconds = median(durations)
    yield Measurement(title, "3 s", f"{seconds:.1f} s (CPU {cpu:.1f} s)", seconds <= 3)


def measure_retraining(context):
    """Retrain in the worker process, with enough old unlabelled mail to run self-training."""
    data_directory = context.use_trained_data_directory()
    with context.open_account() as (mailbox, _):
        run_chaffinch("sync")
        context.deliver_mixed_messages(mailbox, context.scale_count(UNCORRECTED_COUNT))
        run_chaffinch("sync")
    with open_store(data_directory) as store, ThreadPoolExecutor() as executor:
        with store.transaction():
            store.database.execute(
                "UPDATE messages SET first_seen = first_seen - ?",
                2 * DEFAULT_TIMING.self_training_grace_seconds,
            )
        existing_children = set(psutil.Process().children(recursive=True))
        cpu, start, peak = get_children_cpu_seconds(), time.perf_counter(), 0
        future = executor.submit(Worker(data_directory).run_job, Job.RETRAIN)
        while wait([future], SAMPLING_SECONDS).not_done:
            peak = max(
                peak,
                sum(
                    map(_get_process_tree_pss, set(psutil.Process().children()) - existing_children)
                ),
            )
        seconds, cpu = time.perf_counter() - start, get_children_cpu_seconds() - cpu
        future.result()
        assert store.suggestions.get_self_training_cursor(), "There was no round of self-training"
    title = f"A build with self-training, {context.stored_example_count:,} examples"
    yield Measurement(f"{title}: time", "15 s", f"{seconds:.1f} s (CPU {cpu:.1f} s)", seconds <= 15)
    yield Measurement(f"{title}: peak memory", "500 MB", f"{peak / MB:.0f} MB", peak < 500 * MB)
    _, (seconds, cpu, _) = context.rebuilt
    title = f"A build that has to read all {context.stored_example_count:,} examples again: time"
    yield Measurement(title, "15 s", f"{seconds:.1f} s (CPU {cpu:.1f} s)", seconds <= 15)


def _get_process_tree_pss(process):
    """Sum PSS over `process` and its children, so that shared pages count once."""
    with suppress(psutil.Error):
        return sum(item.memory_full_info().pss for item in [process, *process.children()])
    return 0

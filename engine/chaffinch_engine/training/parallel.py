"""Maps a function over chunks in a process pool, in order and with bounded memory."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from chaffinch_engine.classifier.features.extraction import BATCH_SIZE

# Linux's default, forkserver, would pickle `function` and repeat the imports in every worker.
_CAN_FORK = sys.platform == "linux"
# With fewer chunks, a pool costs more than it saves.
_MIN_PARALLEL_CHUNK_COUNT = 5 if _CAN_FORK else 16
_MAX_PROCESS_COUNT = 4
_PENDING_CHUNKS_PER_PROCESS = 8


_chunk_function: Callable[[list[Any]], list[Any]]


def map_in_chunks[T, R](function: Callable[[list[T]], list[R]], items: Iterable[T]) -> Iterator[R]:
    source = iter(items)
    chunks = iter(lambda: list(islice(source, BATCH_SIZE)), [])
    first_chunks = list(islice(chunks, _MIN_PARALLEL_CHUNK_COUNT))
    process_count = min(os.cpu_count() or 1, _MAX_PROCESS_COUNT)
    # Forking is unsafe while other threads run, so the app's main process uses one core.
    if (
        len(first_chunks) < _MIN_PARALLEL_CHUNK_COUNT
        or process_count == 1
        or threading.active_count() > 1
    ):
        for chunk in chain(first_chunks, chunks):
            yield from function(chunk)
        return

    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    context = get_context("fork" if _CAN_FORK else None)
    with ProcessPoolExecutor(
        process_count, context, initializer=_initialize_worker, initargs=(function,)
    ) as pool:
        futures: deque[Future[list[R]]] = deque()
        for chunk in chain(first_chunks, chunks):
            futures.append(pool.submit(_process_chunk, chunk))
            if len(futures) > _PENDING_CHUNKS_PER_PROCESS * process_count:
                yield from futures.popleft().result()
        while futures:
            yield from futures.popleft().result()


def _initialize_worker(function: Callable[[list[Any]], list[Any]]) -> None:
    """Receive `function` once per process, not per chunk, because it references the model."""
    global _chunk_function
    _chunk_function = function
    gc.freeze()  # inherited objects never become garbage
    gc.set_threshold(50_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """An orphaned process would block forever while holding the locks that it inherited."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _process_chunk(chunk: list[Any]) -> list[Any]:
    return _chunk_function(chunk)

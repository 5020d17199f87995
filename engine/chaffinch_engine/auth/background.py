"""Adds timeouts to calls that have none: keyring access, DNS lookups and slow downloads."""

import threading
from collections.abc import Callable
from concurrent.futures import Future


def run_in_daemon_thread[T](call: Callable[[], T]) -> Future[T]:
    """Run `call` in a daemon thread, which unlike an executor's does not block process exit."""
    future: Future[T] = Future()

    def resolve_future() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=resolve_future, daemon=True).start()
    return future

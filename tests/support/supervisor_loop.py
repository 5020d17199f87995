"""Synchronization for tests which assert that the supervisor takes no action."""

from chaffinch_engine.sync.watcher import AccountWatcher
from tests.support.waiting import wait_until


def wait_for_supervisor_iteration(monkeypatch):
    """Wait until the supervisor has completed one full iteration of its loop."""
    calls, original = [], AccountWatcher.report_stall
    with monkeypatch.context() as patch:
        patch.setattr(AccountWatcher, "report_stall", lambda self: calls.append(original(self)))
        wait_until(lambda: len(calls) > 1)

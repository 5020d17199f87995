"""Inter-process file locks. The OS releases them when the owning process exits."""

from filelock import BaseFileLock, FileLock

from chaffinch_engine.store import Store


def create_account_lock(store: Store, account_id: int) -> BaseFileLock:
    """Acquired for each sync cycle, so that the `sync` command can run alongside the watcher."""
    return FileLock(store.data_directory / f"account-{account_id}.lock", mode=0o600)


def create_watch_lock(store: Store) -> BaseFileLock:
    return FileLock(store.data_directory / "watch.lock", mode=0o600, thread_local=False)

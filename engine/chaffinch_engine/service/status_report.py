"""The status file through which the watching process reports to other processes.

It is a preallocated file rewritten in place, not a table, so that it works on a full disk.
"""

import json
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.thread_errors import make_stall_error
from chaffinch_engine.types import errors
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.status import AccountStatus, Activity
from chaffinch_engine.types.text import Text, deserialize_text, serialize_text

REWRITE_INTERVAL_SECONDS = 30.0
_FILE_NAME = "watch.json"
_RESERVED_BYTES = 16_384
# The keys are stored in the file.
_ERROR_CLASSES: dict[str, type[ChaffinchError]] = {
    "ChaffinchError": ChaffinchError,
    "TemporaryError": errors.TemporaryError,
    "KeyringUnavailableError": errors.KeyringUnavailableError,
    "SignInRejectedError": errors.SignInRejectedError,
    "UntrustedCertificateError": errors.UntrustedCertificateError,
    "JunkFolderUnknownError": errors.JunkFolderUnknownError,
    "UnreadableMessageError": errors.UnreadableMessageError,
    "AlreadyWatchingError": errors.AlreadyWatchingError,
    "ServerBusyError": errors.ServerBusyError,
    "UnknownUserError": errors.UnknownUserError,
    "ImapOffError": errors.ImapDisabledError,
}
_ERROR_NAMES: dict[type, str] = {error_class: name for name, error_class in _ERROR_CLASSES.items()}


@dataclass(frozen=True, slots=True)
class StatusReport:
    accounts: dict[tuple[int, int], AccountStatus]  # by (account ID, revision)
    error: ChaffinchError | None  # from work that is not specific to an account
    updated_at: float = field(default_factory=time.monotonic)  # shared by all processes

    def get_account_status(self, stored: StoredAccount) -> AccountStatus:
        default_status = AccountStatus(stored.account.address, Activity.CONNECTING)
        return self.accounts.get((stored.id, stored.revision), default_status)

    def is_stale(self, max_age_seconds: float) -> bool:
        return abs(time.monotonic() - self.updated_at) > max_age_seconds

    def as_data(self) -> list[Any]:
        accounts = [
            [
                *key,
                status.address,
                status.activity,
                _serialize_error(status.error),
                status.backfill_progress,
            ]
            for key, status in self.accounts.items()
        ]
        return [accounts, _serialize_error(self.error)]


def write_report(data_directory: Path, report: StatusReport) -> None:
    line = json.dumps([*report.as_data(), report.updated_at]).encode() + b"\n"
    path = data_directory / _FILE_NAME
    path.touch(mode=0o600)
    with path.open("r+b") as file:
        file.write(line.ljust(_RESERVED_BYTES))
        file.truncate()


def remove_report(data_directory: Path) -> None:
    (data_directory / _FILE_NAME).unlink(missing_ok=True)


def read_report(data_directory: Path) -> StatusReport:
    """Call only while some process holds the watch lock."""
    for delay in (0, 0.1):  # retry once: the file may be partly written
        time.sleep(delay)
        try:
            accounts, global_error, updated_at = json.loads(
                (data_directory / _FILE_NAME).read_bytes().partition(b"\n")[0]
            )
        except OSError, ValueError:
            continue
        statuses = {
            (account_id, revision): AccountStatus(
                address, Activity(activity), _deserialize_error(error), progress and tuple(progress)
            )
            for account_id, revision, address, activity, error, progress in accounts
        }
        return StatusReport(statuses, _deserialize_error(global_error), updated_at)
    return StatusReport({}, make_stall_error(Text("Chaffinch has stopped responding.")))


def _serialize_error(error: ChaffinchError | None) -> list[str] | None:
    if error is None:
        return None
    name = next(_ERROR_NAMES[base] for base in type(error).__mro__ if base in _ERROR_NAMES)
    return [name, serialize_text(error.cause), serialize_text(error.hint)]


def _deserialize_error(data: list[str] | None) -> ChaffinchError | None:
    if not data:
        return None
    return _ERROR_CLASSES.get(data[0], ChaffinchError)(*map(deserialize_text, data[1:]))

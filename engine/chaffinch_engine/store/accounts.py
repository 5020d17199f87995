"""Account configuration, sync progress, and the user's own addresses."""

import json
from dataclasses import dataclass
from typing import Any

from chaffinch_engine.store.database import Database
from chaffinch_engine.types.accounts import Account, OAuthClient, Security, Server
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.text import deserialize_text, serialize_text

_THRESHOLD = "json_extract(accounts.json, '$.threshold')"


@dataclass(frozen=True, slots=True)
class StoredAccount:
    id: int
    account: Account
    revision: int  # incremented when the configuration or the secret changes
    is_backfilled: bool
    backfill_bytes: int
    last_synced_at: float | None
    error: ChaffinchError | None


class AccountRepository:
    def __init__(self, database: Database) -> None:
        self._db = database

    def get_all(self) -> list[StoredAccount]:
        return self._select_accounts("1")

    def get_ids(self) -> list[int]:
        return self._db.fetch_column("SELECT id FROM accounts")

    def find_by_address(self, address: str) -> StoredAccount | None:
        return next(iter(self._select_accounts("address = ?", address)), None)

    def get(self, account_id: int) -> StoredAccount | None:
        return next(iter(self._select_accounts("id = ?", account_id)), None)

    def save(self, account: Account) -> None:
        """Insert or replace the configuration. The threshold override is preserved."""
        with self._db.transaction():
            self._db.execute(
                f"""INSERT INTO accounts (address, json) VALUES (?, ?) ON CONFLICT (address) DO
                UPDATE SET json = json_set(excluded.json, '$.threshold', {_THRESHOLD}),
                revision = revision + 1, trouble_cause = NULL""",
                account.address,
                json.dumps(_serialize_account(account)),
            )

    def get_threshold_overrides(self) -> dict[int, float]:
        """Map the ID of each account that does not follow the shared threshold to its own."""
        sql = f"SELECT id, {_THRESHOLD} FROM accounts WHERE {_THRESHOLD} IS NOT NULL ORDER BY id"
        return dict(self._db.fetch_rows(sql))

    def set_threshold_override(self, account_id: int, threshold: float | None) -> None:
        """Leaves `revision` unchanged, so the account's watcher is not restarted."""
        self._update_account(account_id, "json = json_set(json, '$.threshold', ?)", threshold)

    def remove(self, account_id: int) -> None:
        self._db.execute("DELETE FROM accounts WHERE id = ?", account_id)

    def mark_backfilled(self, account_id: int) -> None:
        """End the backfill and reset its byte count, so a folder added later has a full quota."""
        with self._db.transaction():
            self._db.execute("UPDATE folders SET to_train = 0 WHERE account_id = ?", account_id)
            self._update_account(account_id, "trained = 1, training_bytes = 0")

    def stop_backfill(self, account_id: int) -> None:
        """Exhaust the download quota, which stops the backfill at its current position."""
        with self._db.transaction():
            self._db.execute("UPDATE folders SET to_train = 0 WHERE account_id = ?", account_id)
            self._update_account(account_id, "training_bytes = iif(trained, 0, ?)", 1 << 60)

    def add_backfill_bytes(self, account_id: int, byte_count: int) -> None:
        self._update_account(account_id, "training_bytes = training_bytes + ?", byte_count)

    def record_sync(self, account_id: int, error: ChaffinchError | None) -> None:
        with self._db.transaction():
            self._update_account(
                account_id, "last_checked = ?, trouble_cause = NULL", self._db.get_time()
            )
            if error:
                self.record_error(account_id, error)

    def record_error(self, account_id: int, error: ChaffinchError) -> None:
        assignments = "trouble_cause = ?, trouble_remedy = ?"
        self._update_account(
            account_id, assignments, serialize_text(error.cause), serialize_text(error.hint)
        )

    def get_own_addresses(self) -> frozenset[str]:
        sql = "SELECT address FROM accounts UNION SELECT address FROM correspondents WHERE is_own"
        return frozenset(address.lower() for address in self._db.fetch_column(sql))

    def _update_account(self, account_id: int, assignments: str, *parameters: object) -> None:
        with self._db.transaction():
            self._db.execute(
                f"UPDATE accounts SET {assignments} WHERE id = ?", *parameters, account_id
            )

    def _select_accounts(self, condition: str, *parameters: object) -> list[StoredAccount]:
        rows = self._db.fetch_rows(
            f"""SELECT id, json, revision, trained, training_bytes, last_checked, trouble_cause,
            trouble_remedy FROM accounts WHERE {condition} ORDER BY id""",
            *parameters,
        )
        return [*map(_deserialize_row, rows)]


def _deserialize_row(row: Any) -> StoredAccount:
    account_id, config, revision, is_backfilled, backfill_bytes, last_synced_at, cause, hint = row
    account = _deserialize_account(json.loads(config))
    error = ChaffinchError(deserialize_text(cause), deserialize_text(hint)) if cause else None
    return StoredAccount(
        account_id, account, revision, bool(is_backfilled), backfill_bytes, last_synced_at, error
    )


def _serialize_account(account: Account) -> dict[str, Any]:
    server, oauth = account.server, account.oauth
    return {
        "address": account.address,
        "server": {
            "host": server.host,
            "port": server.port,
            "security": server.security,
            "ca_file": server.ca_file,
            "trusted_fingerprint": server.trusted_fingerprint,
        },
        "user": account.user,
        "password_command": account.password_command,
        "oauth": oauth
        and {
            "provider": oauth.provider,
            "client_id": oauth.client_id,
            "client_secret": oauth.client_secret,
        },
        "junk_folder": account.junk_folder,
        "watch_only": account.watch_only,
        "watched_folders": account.watched_folders,
        "good_folders": account.ham_folders,
    }


def _deserialize_account(config: dict[str, Any]) -> Account:
    server, oauth = config["server"], config["oauth"]
    return Account(
        address=config["address"],
        server=Server(
            host=server["host"],
            port=server["port"],
            security=Security(server["security"]),
            ca_file=server.get("ca_file", ""),
            trusted_fingerprint=server.get("trusted_fingerprint", ""),
        ),
        user=config["user"],
        password_command=config.get("password_command", ""),
        oauth=oauth
        and OAuthClient(oauth["provider"], oauth["client_id"], oauth.get("client_secret", "")),
        junk_folder=config.get("junk_folder", ""),
        watch_only=config.get("watch_only", False),
        watched_folders=tuple(config["watched_folders"]),
        ham_folders=tuple(config["good_folders"]),
    )

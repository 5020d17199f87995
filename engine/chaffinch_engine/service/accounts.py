"""Account discovery, validation, storage and removal."""

import re
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace

from chaffinch_engine.auth import credentials, discovery, oauth, presets
from chaffinch_engine.imap.folders import ListedFolder, find_junk_folder
from chaffinch_engine.imap.session import Session
from chaffinch_engine.service.supervisor import Supervisor
from chaffinch_engine.store import Store
from chaffinch_engine.store.accounts import StoredAccount
from chaffinch_engine.sync.locks import create_account_lock
from chaffinch_engine.sync.scan.folder_roles import assign_roles, get_folder_choices
from chaffinch_engine.training.thresholds import read_thresholds
from chaffinch_engine.types.accounts import Account, DiscoveryResult, FolderOptions, OAuthClient
from chaffinch_engine.types.errors import (
    ChaffinchError,
    KeyringUnavailableError,
    SignInRejectedError,
)
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.thresholds import validate_threshold
from chaffinch_engine.types.timing import Timing
from chaffinch_engine.verdicts.trainer import Trainer


class SecretProvider:
    """Looks up a secret in this process's memory first, then in the keyring."""

    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self.in_memory: dict[str, str] = {}

    def get(self, account: Account) -> str:
        if account.address in self.in_memory:
            return credentials.resolve_login_secret(account, self.in_memory[account.address])
        return credentials.load_login_secret(account, self._timing)


class AccountService:
    def __init__(
        self,
        store: Store,
        trainer: Trainer,
        secrets: SecretProvider,
        supervisor: Supervisor,
        timing: Timing,
    ) -> None:
        self._store = store
        self._trainer = trainer
        self._secrets = secrets
        self._supervisor = supervisor
        self._timing = timing

    def get_all(self) -> list[Account]:
        return [stored.account for stored in self._store.accounts.get_all()]

    def get(self, address: str) -> Account:
        return self._get_stored_account(address).account

    def get_threshold(self, address: str) -> float:
        """Return the threshold in effect for `address`: the shared one unless it has its own."""
        stored = self._store.accounts.find_by_address(address)
        return read_thresholds(self._store).get_effective(stored.id if stored else None)

    def get_threshold_overrides(self) -> dict[str, float]:
        """Map the address of each account that has its own threshold to that threshold."""
        overrides = self._store.accounts.get_threshold_overrides()
        return {
            stored.account.address: overrides[stored.id]
            for stored in self._store.accounts.get_all()
            if stored.id in overrides
        }

    def set_threshold_override(self, address: str, threshold: float | None) -> None:
        """If `threshold` is None, the account follows the shared threshold."""
        validate_threshold(threshold)
        self._store.accounts.set_threshold_override(self._get_stored_account(address).id, threshold)

    def discover(self, address: str) -> DiscoveryResult | None:
        return discovery.discover_server(address, self._timing)

    def get_oauth_client(self, provider: str) -> OAuthClient | None:
        """Return the OAuth client that the distributor configured, if any."""
        return oauth.get_configured_client(provider)

    def get_oauth_help(self, provider: str) -> str:
        return presets.load_oauth_providers()[provider].help

    def sign_in_with_browser(
        self,
        client: OAuthClient,
        address: str,
        open_browser: Callable[[str], object],
        cancelled: threading.Event,
    ) -> str:
        """Return the secret to pass to `validate` and `add`."""
        return oauth.authorize_in_browser(client, address, open_browser, cancelled)

    def validate(self, account: Account, secret: str | None = None) -> FolderOptions:
        """Log in and list folders without saving. If `secret` is None, use the saved secret."""
        return get_folder_choices(account, self._list_folders(account, secret))

    def add(
        self, account: Account, secret: str | None = None, *, persist_secret: bool = True
    ) -> None:
        """Validate and save `account`. An account with the same address keeps its data."""
        folders = self._list_folders(account, secret)
        assign_roles(account, folders)
        options = get_folder_choices(account, folders)
        for name in (*account.watched_folders, *account.ham_folders):
            if name not in options.names or name == options.junk:
                raise ChaffinchError(
                    Text(
                        "{address} has no folder “{name}” that can be used for this.",
                        address=account.address,
                        name=name,
                    ),
                    Text("Choose a folder other than Junk, Trash, Sent or Drafts."),
                )
        # Omit a choice that equals the detected Junk folder, so that it survives a folder rename.
        junk = "" if options.junk == find_junk_folder(folders) else options.junk
        self._save_account(replace(account, junk_folder=junk), secret, persist_secret)

    def update(self, account: Account, secret: str | None = None) -> None:
        """Save `account`. A change to `watch_only` alone does not contact the server."""
        previous = self.get(account.address)
        if secret is None and replace(previous, watch_only=account.watch_only) == account:
            self._store.accounts.save(account)
        else:
            self.add(
                account, secret, persist_secret=previous.address not in self._secrets.in_memory
            )

    def retry(self, address: str) -> None:
        if watcher := self._supervisor.watchers.get(self._get_stored_account(address).id):
            watcher.retry()

    def stop_backfill(self, address: str) -> None:
        """Stop the backfill, keeping the messages that it has stored."""
        self._store.accounts.stop_backfill(self._get_stored_account(address).id)

    def remove(self, address: str, erase: bool) -> None:
        """With `erase`, also delete the account's training data. The server is not modified."""
        store, stored = self._store, self._get_stored_account(address)
        if watcher := self._supervisor.watchers.get(stored.id):
            watcher.stop()
        with create_account_lock(store, stored.id), store.transaction():
            if erase:
                store.retention.erase_account(stored.id)
            store.accounts.remove(stored.id)
        if erase:
            store.database.purge_deleted_rows()
            self._trainer.retrain_if_due()
        if self._secrets.in_memory.pop(stored.account.address, None) is None:
            try:
                credentials.delete_secret(stored.account, self._timing)
            except KeyringUnavailableError as error:
                raise ChaffinchError(
                    Text(
                        "{address} was removed, but this computer’s password store "
                        "is locked or missing.",
                        address=address,
                    ),
                    Text(
                        "If it still holds the entry “chaffinch” for this address, delete it there."
                    ),
                ) from error

    def _save_account(self, account: Account, secret: str | None, persist_secret: bool) -> None:
        store, previous = self._store, self._store.accounts.find_by_address(account.address)
        if secret is not None and persist_secret:
            credentials.save_secret(account, secret, self._timing)
        elif secret is not None:
            self._secrets.in_memory[account.address] = secret
        elif previous and account.password_command:
            with suppress(KeyringUnavailableError):
                credentials.delete_secret(previous.account, self._timing)
        previous_login = previous and (previous.account.server.host, previous.account.user)
        if not previous or previous_login == (account.server.host, account.user):
            store.accounts.save(account)
            return
        # The stored UIDs identify different messages on another server or for another user.
        with create_account_lock(store, previous.id), store.transaction():
            store.folders.remove_all(previous.id)
            store.accounts.save(account)

    def _list_folders(self, account: Account, secret: str | None) -> list[ListedFolder]:
        if not re.fullmatch(r"[^@\s]+@[^@\s]+", account.address) or not (
            account.address.isprintable() and len(account.address) <= 320
        ):
            raise ChaffinchError(
                Text("“{address}” is not a mail address.", address=account.address[:80]),
                Text("Give one like ann@example.com."),
            )
        login_secret = (
            self._secrets.get(account)
            if secret is None
            else credentials.resolve_login_secret(account, secret)
        )
        try:
            with closing(Session(account, login_secret, self._timing)) as session:
                return session.list_folders()
        except SignInRejectedError as error:
            preset = discovery.discover_from_host(account.server.host)
            if preset and not account.oauth:
                raise SignInRejectedError(error.cause, preset.password_help) from error
            raise

    def _get_stored_account(self, address: str) -> StoredAccount:
        if stored := self._store.accounts.find_by_address(address):
            return stored
        raise ChaffinchError(
            Text("There is no account {address}.", address=address),
            Text("Check the list of accounts."),
        )

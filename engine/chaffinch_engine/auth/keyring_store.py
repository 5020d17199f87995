"""Secrets of any length in the operating system's keyring."""

import secrets
import sys
import threading
from collections.abc import Callable

import keyring.core
from keyring.backend import KeyringBackend
from keyring.backends.chainer import ChainerBackend

from chaffinch_engine.auth.background import run_in_daemon_thread
from chaffinch_engine.types.errors import KeyringUnavailableError
from chaffinch_engine.types.text import Text

SERVICE_NAME = "chaffinch"
# Windows limits a secret to 2,560 bytes, and a character takes up to 4.
MAX_CHUNK_LENGTH = 640
# A longer secret's entry holds this prefix, then its name and its chunk IDs, one per line.
CHUNK_INDEX_PREFIX = "chaffinch-pieces-1\n"
SYSTEM_BACKENDS = {
    "darwin": "keyring.backends.macOS.Keyring",
    "win32": "keyring.backends.Windows.WinVaultKeyring",
}
DESKTOP_BACKEND = "keyring.backends.SecretService.Keyring"

_prompt_lock = threading.Lock()


def read_secret(name: str, timeout_seconds: float) -> str | None:
    def read_chunks(backend: KeyringBackend) -> str | None:
        entry = backend.get_password(SERVICE_NAME, name)
        chunks = [backend.get_password(SERVICE_NAME, chunk) for chunk in _parse_chunk_names(entry)]
        if None in chunks:
            raise KeyringUnavailableError(
                Text("Part of the sign-in that was saved on this computer is missing."),
                Text("If this keeps happening, sign in again."),
            )
        return "".join(filter(None, chunks)) or entry

    return _run_with_keyring(read_chunks, timeout_seconds)


def write_secret(name: str, secret: str, timeout_seconds: float) -> None:
    def replace_entry(backend: KeyringBackend) -> None:
        old_chunks = _parse_chunk_names(backend.get_password(SERVICE_NAME, name))
        fits_one_entry = len(secret) <= MAX_CHUNK_LENGTH and not secret.startswith(
            CHUNK_INDEX_PREFIX
        )
        # The old secret stays readable until this single write replaces it.
        backend.set_password(
            SERVICE_NAME, name, secret if fits_one_entry else _write_chunks(backend, name, secret)
        )
        for chunk in old_chunks:
            _delete_entry(backend, chunk)

    _run_with_keyring(replace_entry, timeout_seconds)


def delete_secret(name: str, timeout_seconds: float) -> None:
    def delete_entries(backend: KeyringBackend) -> None:
        for entry in [*_parse_chunk_names(backend.get_password(SERVICE_NAME, name)), name]:
            _delete_entry(backend, entry)

    _run_with_keyring(delete_entries, timeout_seconds)


def _write_chunks(backend: KeyringBackend, name: str, secret: str) -> str:
    version = secrets.token_hex(4)
    chunks: list[str] = []
    for start in range(0, len(secret), MAX_CHUNK_LENGTH):
        chunk = f"{version}-{len(chunks)}"
        backend.set_password(
            SERVICE_NAME, f"{name} {chunk}", secret[start : start + MAX_CHUNK_LENGTH]
        )
        chunks.append(chunk)
    return CHUNK_INDEX_PREFIX + "\n".join([name, *chunks])


def _parse_chunk_names(entry: str | None) -> list[str]:
    if not entry or not entry.startswith(CHUNK_INDEX_PREFIX):
        return []
    name, *chunks = entry.removeprefix(CHUNK_INDEX_PREFIX).split("\n")
    return [f"{name} {chunk}" for chunk in chunks]


def _delete_entry(backend: KeyringBackend, name: str) -> None:
    if backend.get_password(SERVICE_NAME, name) is not None:
        backend.delete_password(SERVICE_NAME, name)


def _run_with_keyring[T](action: Callable[[KeyringBackend], T], timeout_seconds: float) -> T:
    def run_action() -> T:
        if not _prompt_lock.acquire(timeout=timeout_seconds):
            raise TimeoutError
        try:
            return action(open_keyring())
        finally:
            _prompt_lock.release()

    try:
        return run_in_daemon_thread(run_action).result(timeout_seconds)
    except KeyringUnavailableError:
        raise
    except Exception as error:  # backends raise their own libraries' exception types
        raise KeyringUnavailableError(
            Text("This computer's password storage is locked or does not answer."),
            Text("Unlock it and try again."),
        ) from error


def open_keyring() -> KeyringBackend:
    """Return the backend that the user configured, else the platform's default.

    keyring's own detection is not used: it can select a plain text file, and it caches a failure
    permanently, although at login the keyring service may start after Chaffinch.
    """
    unavailable_error = KeyringUnavailableError(
        Text("This computer has no safe password storage."),
        Text(
            "Start GNOME Keyring, KWallet or KeePassXC, or add the account with --password-command."
        ),
    )
    try:
        backend = (
            keyring.core.load_env()
            or keyring.core.load_config()
            or keyring.core.load_keyring(SYSTEM_BACKENDS.get(sys.platform, DESKTOP_BACKEND))
        )
    except (RuntimeError, ImportError) as error:
        raise unavailable_error from error
    if isinstance(backend, ChainerBackend) or not keyring.core.recommended(backend):
        raise unavailable_error
    return backend

import subprocess
import sys
import threading
import traceback
from dataclasses import replace
from typing import ClassVar

import pytest
from keyring.backend import KeyringBackend

from chaffinch_engine.auth import keyring_store
from chaffinch_engine.auth.credentials import delete_secret, load_login_secret, save_secret
from chaffinch_engine.types.accounts import Account, Server
from chaffinch_engine.types.errors import KeyringUnavailableError, SignInRejectedError
from chaffinch_engine.types.timing import Timing

ACCOUNT = Account("robin@example.org", Server("imap.example.org"), "robin")
TOKEN = "".join(f"{index:05}." for index in range(1024))


class WindowsLikeKeyring(KeyringBackend):
    priority = 5
    entries: ClassVar[dict] = {}
    remaining_writes = 1000

    def get_password(self, service, username):
        return self.entries.get(username)

    def set_password(self, service, username, password):
        type(self).remaining_writes -= 1
        if len(password.encode("utf-16-le")) > 2560 or self.remaining_writes < 0:
            raise OSError("secret exceeds 2560 bytes or remaining_writes is exhausted")
        self.entries[username] = password

    def delete_password(self, service, username):
        del self.entries[username]


@pytest.fixture
def windows_keyring(monkeypatch):
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", f"{__name__}.WindowsLikeKeyring")
    monkeypatch.setattr(WindowsLikeKeyring, "entries", {})
    monkeypatch.setattr(WindowsLikeKeyring, "remaining_writes", 1000)
    return WindowsLikeKeyring


def build_account_with_command(command):
    return replace(ACCOUNT, password_command=command)


def test_secret_service_stores_replaces_and_deletes_secrets(secret_service):
    for secret in (TOKEN, keyring_store.CHUNK_INDEX_PREFIX + "odd", " pässword 密码 "):
        save_secret(ACCOUNT, secret)
        assert load_login_secret(ACCOUNT) == secret
    assert secret_service.list_secrets() == [" pässword 密码 "]
    save_secret(ACCOUNT, TOKEN)
    delete_secret(ACCOUNT)
    delete_secret(ACCOUNT)
    assert secret_service.list_secrets() == []
    with pytest.raises(SignInRejectedError, match="no saved password or sign-in"):
        load_login_secret(ACCOUNT)


def test_6_kb_token_fits_windows_size_limit(windows_keyring):
    save_secret(ACCOUNT, TOKEN)
    assert load_login_secret(ACCOUNT) == TOKEN


def test_interrupted_write_preserves_previous_token(windows_keyring):
    save_secret(ACCOUNT, TOKEN)
    windows_keyring.remaining_writes = 4
    with pytest.raises(KeyringUnavailableError):
        save_secret(ACCOUNT, TOKEN[::-1])
    assert load_login_secret(ACCOUNT) == TOKEN


def test_missing_chunk_raises_keyring_unavailable(windows_keyring):
    save_secret(ACCOUNT, TOKEN)
    del windows_keyring.entries[next(iter(windows_keyring.entries))]
    with pytest.raises(KeyringUnavailableError, match="missing"):
        load_login_secret(ACCOUNT)


def test_keyring_recovers_after_lock_and_restart(secret_service):
    save_secret(ACCOUNT, "password")
    secret_service.lock()
    with pytest.raises(KeyringUnavailableError, match="locked"):
        load_login_secret(ACCOUNT)
    secret_service.stop()
    with pytest.raises(KeyringUnavailableError, match="no safe password storage"):
        load_login_secret(ACCOUNT)
    secret_service.start()
    assert load_login_secret(ACCOUNT) == "password"


def test_plain_text_backend_is_rejected(windows_keyring, monkeypatch):
    # The priority of keyrings.alt's PlaintextKeyring.
    monkeypatch.setattr(windows_keyring, "priority", 0.5)
    with pytest.raises(KeyringUnavailableError, match="no safe password storage"):
        save_secret(ACCOUNT, "password")
    assert not windows_keyring.entries


def test_unresponsive_keyring_times_out(windows_keyring, monkeypatch):
    release_event = threading.Event()
    monkeypatch.setattr(windows_keyring, "get_password", lambda *_: release_event.wait() and None)
    with pytest.raises(KeyringUnavailableError, match="does not answer"):
        load_login_secret(ACCOUNT, Timing(keyring_timeout_seconds=0.05))
    release_event.set()


@pytest.mark.parametrize(
    "output", [b" p\xc3\xa4ss ", b" p\xc3\xa4ss \nnotes\n", b"\xef\xbb\xbf p\xc3\xa4ss \r\n"]
)
def test_password_command_returns_first_line_without_keyring(tmp_path, output):
    (tmp_path / "password").write_bytes(output)
    account = build_account_with_command(f"cat {tmp_path}/password")
    assert load_login_secret(account) == " päss "
    delete_secret(account)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("echo hunter2; echo hunter2 >&2; exit 3", "status 3"),
        ("true hunter2", "no password"),
        (r"printf '\377hunter2'", "not UTF-8"),
        ("echo hunter2; exec sleep 30", "did not finish"),
    ],
)
def test_password_command_error_omits_command_and_output(command, cause):
    timing = Timing(password_command_timeout_seconds=0.1) if cause == "did not finish" else Timing()
    with pytest.raises(KeyringUnavailableError, match=cause) as raised:
        load_login_secret(build_account_with_command(command), timing)
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))


def test_keyring_oauth_and_dns_libraries_are_imported_lazily():
    program = (
        "from chaffinch_engine.auth import credentials, discovery, oauth, tls\n"
        "discovery.discover_server('robin@gmail.com')\n"
        "import sys; print(*sys.modules)"
    )
    loaded_modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"keyring", "authlib", "requests", "dns"} & set(loaded_modules)

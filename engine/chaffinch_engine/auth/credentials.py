"""Reads and stores an account's password or OAuth token."""

__lazy_modules__ = ["chaffinch_engine.auth"]  # keyring is slow to import

import subprocess

from chaffinch_engine.auth import keyring_store, oauth
from chaffinch_engine.types.accounts import Account
from chaffinch_engine.types.errors import KeyringUnavailableError, SignInRejectedError
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.timing import DEFAULT_TIMING, Timing


def load_login_secret(account: Account, timing: Timing = DEFAULT_TIMING) -> str:
    """Return the password, or a new access token, to send to the server."""
    if account.password_command:
        return _run_password_command(
            account.password_command, timing.password_command_timeout_seconds
        )
    stored_secret = keyring_store.read_secret(
        _get_entry_name(account), timing.keyring_timeout_seconds
    )
    if not stored_secret:
        raise SignInRejectedError(
            Text(
                "This computer has no saved password or sign-in for {address}.",
                address=account.address,
            ),
            Text("Sign in again."),
        )
    if not account.oauth:
        return stored_secret
    tokens = oauth.refresh_tokens(account.oauth, stored_secret)
    if tokens.refresh != stored_secret:
        save_secret(account, tokens.refresh, timing)
    return tokens.access


def resolve_login_secret(account: Account, secret: str) -> str:
    """Return the login credential for `secret`, a password or refresh token not yet stored."""
    # Microsoft also issues a new refresh token, but `secret` stays valid.
    return oauth.refresh_tokens(account.oauth, secret).access if account.oauth else secret


def save_secret(account: Account, secret: str, timing: Timing = DEFAULT_TIMING) -> None:
    """Store a password, or the refresh token from `oauth.authorize_in_browser`."""
    keyring_store.write_secret(_get_entry_name(account), secret, timing.keyring_timeout_seconds)


def delete_secret(account: Account, timing: Timing = DEFAULT_TIMING) -> None:
    if account.password_command:
        return
    keyring_store.delete_secret(_get_entry_name(account), timing.keyring_timeout_seconds)


def _get_entry_name(account: Account) -> str:
    return account.address.lower()


def _run_password_command(command: str, timeout_seconds: float) -> str:
    """Return the first output line of `command`, like mbsync's PassCmd."""
    try:
        output = subprocess.check_output(
            command, shell=True, stderr=subprocess.DEVNULL, timeout=timeout_seconds
        )
        password = output.decode("utf-8-sig").partition("\n")[0].removesuffix("\r")
    except subprocess.CalledProcessError as error:
        cause = Text("The password command failed with status {status}.", status=error.returncode)
    except subprocess.TimeoutExpired:
        cause = Text(
            "The password command did not finish in {seconds} seconds.", seconds=timeout_seconds
        )
    except UnicodeDecodeError:
        cause = Text("The password command printed something that is not UTF-8 text.")
    else:
        if password:
            return password
        cause = Text("The password command printed no password.")
    # Raised outside `except`: a chained error would put the command or its output in the log.
    raise KeyringUnavailableError(cause, Text("Run it in a terminal to see what it needs."))

"""Translates IMAP and socket errors into retryable, user-actionable and fatal errors."""

import imaplib
import re
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from chaffinch_engine.types.accounts import Account, Server
from chaffinch_engine.types.errors import (
    ChaffinchError,
    ImapDisabledError,
    ServerBusyError,
    SignInRejectedError,
    TemporaryError,
    UnknownUserError,
)
from chaffinch_engine.types.text import Text

_THROTTLED_PATTERN = re.compile(
    r"\[(LIMIT|THROTTLED)\]|too many|throttl|rate limit|bandwidth limit"
    r"|maximum number of connections",
    re.IGNORECASE,
)
_UNAVAILABLE_PATTERN = re.compile(
    r"\[(UNAVAILABLE|INUSE|SERVERBUG)\]|temporar|try (again )?later|system error"
    r"|server unavailable",
    re.IGNORECASE,
)
_IMAP_DISABLED_PATTERN = re.compile(
    r"authenticated but not connected"  # Microsoft
    r"|not enabled for imap|imap access is disabled"  # Gmail
    r"|yet to enable imap",  # Zoho
    re.IGNORECASE,
)
_AUTH_FAILURE_PATTERN = re.compile(r"auth\w* ?fail|login fail|password|credentials", re.IGNORECASE)
_BAD_RESPONSE_REPR = re.compile(r"\w+ command error: BAD \[b['\"](.*)['\"]\]")  # imaplib's format
_MAX_RESPONSE_TEXT_LENGTH = 200


class CommandRejectedError(ChaffinchError):
    """The server answered a command with NO or BAD. The connection still works."""


class UnavailableError(CommandRejectedError, ServerBusyError):
    """Returned both during an outage and, permanently, for one corrupt message or folder."""


@contextmanager
def translate_imap_errors(server: Server) -> Iterator[None]:
    host = server.host
    try:
        yield
    except (socket.gaierror, UnicodeError) as error:
        raise TemporaryError(
            Text("The server {host} was not found.", host=host),
            Text("Check the spelling of its name and your internet connection."),
        ) from error
    except ConnectionRefusedError as error:
        raise TemporaryError(
            Text("{host} refused the connection on port {port}.", host=host, port=server.port),
            Text("Check the server's name and port, or try again later."),
        ) from error
    except TimeoutError as error:
        raise TemporaryError(
            Text("{host} did not answer on port {port}.", host=host, port=server.port),
            Text("Check your internet connection, the port and the kind of encryption."),
        ) from error
    except imaplib.IMAP4.readonly as error:
        raise CommandRejectedError(
            Text(
                "{host} does not allow changes to a folder ({response_text}).",
                host=host,
                response_text=_get_response_text(error),
            ),
            Text("Check the account's folders and its rights to them."),
        ) from error
    except (OSError, imaplib.IMAP4.abort) as error:
        raise TemporaryError(
            Text("The connection to {host} was lost.", host=host),
            Text("Check your internet connection."),
        ) from error
    except imaplib.IMAP4.error as error:
        raise build_command_error(server, _get_response_text(error)) from error


def build_command_error(server: Server, response_text: str) -> ChaffinchError:
    if _IMAP_DISABLED_PATTERN.search(response_text):
        return ImapDisabledError(
            Text(
                "{host} accepted the sign-in, but does not open the mailbox over IMAP.",
                host=server.host,
            ),
            Text(
                "Switch IMAP on in your provider's settings (at Outlook.com: Settings, Mail, "
                "Forwarding and IMAP), or ask whoever manages the account."
            ),
        )
    for pattern, error_class in (
        (_THROTTLED_PATTERN, ServerBusyError),
        (_UNAVAILABLE_PATTERN, UnavailableError),
    ):
        if pattern.search(response_text):
            return error_class(
                Text(
                    "{host} is busy: {response_text}", host=server.host, response_text=response_text
                ),
                Text("Try again in a few minutes."),
            )
    is_over_quota = "quota" in response_text.lower()
    return CommandRejectedError(
        Text(
            "{host} refused a request: {response_text}",
            host=server.host,
            response_text=response_text,
        ),
        Text("Free some space in the mailbox.")
        if is_over_quota
        else Text("Check the account in your mail program."),
    )


def is_login_rejection(error: imaplib.IMAP4.error) -> bool:
    """Return whether `error` rejects the login. Some servers do so with BYE: do not retry that."""
    is_disconnect, response_text = isinstance(error, imaplib.IMAP4.abort), _get_response_text(error)
    return not is_disconnect or any(
        pattern.search(response_text) for pattern in (_AUTH_FAILURE_PATTERN, _IMAP_DISABLED_PATTERN)
    )


def build_login_error(account: Account, error: Exception) -> ChaffinchError:
    """Build the error without the response text, in which some servers echo the password."""
    response_text = _get_response_text(error)
    if (
        match := _IMAP_DISABLED_PATTERN.search(response_text)
        or _THROTTLED_PATTERN.search(response_text)
        or _UNAVAILABLE_PATTERN.search(response_text)
    ):
        return build_command_error(
            account.server, Text("it takes no sign-in for now ({reason}).", reason=match[0])
        )
    if "no such user" in response_text.lower():
        return UnknownUserError(
            Text(
                "{host} does not know {user} with this password.",
                host=account.server.host,
                user=account.user,
            ),
            Text(
                "Check the user name and password. If you use Proton Bridge, it may still be "
                "starting, or need you to sign in to it."
            ),
        )
    if account.oauth:
        return SignInRejectedError(
            Text(
                "{host} did not accept the sign-in for {user}.",
                host=account.server.host,
                user=account.user,
            ),
            Text("Sign in again."),
        )
    return SignInRejectedError(
        Text(
            "{host} did not accept the password for {user}.",
            host=account.server.host,
            user=account.user,
        ),
        Text(
            "Check the user name and password. Many providers want an app password, or "
            "IMAP switched on in their settings."
        ),
    )


def _get_response_text(error: Exception) -> str:
    argument = error.args[0] if error.args else ""
    text = argument.decode(errors="replace") if isinstance(argument, bytes) else str(argument)
    if match := _BAD_RESPONSE_REPR.fullmatch(text):
        text = match[1]
    return " ".join(text.split())[:_MAX_RESPONSE_TEXT_LENGTH]

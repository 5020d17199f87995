"""IMAPClient on our `Transport`. Every override names the test that fails without it.

The tests are in tests/faults and tests/engine/imap.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import LoginError, ProtocolError

from chaffinch_engine.imap.fetch_items import FetchItem, build_fetch_results
from chaffinch_engine.imap.folder_responses import FolderNameEncoder
from chaffinch_engine.imap.transport import Transport, quote_string


@contextmanager
def suppress_refusal() -> Iterator[None]:
    """Suppress a NO, BAD or unparsable response, but not a disconnect."""
    try:
        yield
    except IMAPClient.AbortError:
        raise
    except IMAPClient.Error:
        pass


class Client(IMAPClient):  # type: ignore[misc]
    def __init__(self, transport: Transport, name_encoder: FolderNameEncoder) -> None:
        self._transport, self._name_encoder = transport, name_encoder
        # ssl=False because `transport` handles TLS.
        super().__init__(
            transport.host, transport.port, ssl=False, timeout=transport.sock.gettimeout()
        )
        self.normalise_times = False
        # IMAPClient enables imaplib's trace, which would log messages and SASL responses:
        # test_debug_log_contains_no_message_content
        transport.debug = 0

    def authenticate_user(self, user: str, secret: str, *, is_oauth: bool) -> None:
        """Log in with a password or token. Raise `Error` if rejected, `AbortError` if disconnected.

        LOGIN's quoted strings carry only printable ASCII; other text needs SASL PLAIN or a literal:
        test_non_ascii_password_is_accepted
        """
        capabilities = self._transport.capabilities  # capabilities() would cache pre-login values
        self._transport.untagged_responses.clear()
        quoted_user = quote_string(user.encode()).decode()
        try:
            if is_oauth:
                self._send_sasl_response("XOAUTH2", f"user={user}\1auth=Bearer {secret}\1\1")
            elif _is_quotable(user + secret) and "LOGINDISABLED" not in capabilities:
                self.login(quoted_user, secret)
            elif "AUTH=PLAIN" in capabilities or not _is_quotable(user):
                self._send_sasl_response("PLAIN", f"\0{user}\0{secret}")
            else:
                self._transport.literal = secret.encode()  # type: ignore[assignment]
                self._check_resp("OK", "LOGIN", *self._transport.xatom("LOGIN", quoted_user))
                self._transport.state = "AUTH"
        except LoginError as error:
            # IMAPClient also raises LoginError for a disconnect:
            # test_disconnect_during_login_is_connection_error
            raise error.__context__ or error from None

    def fetch_messages(self, message_set: str, items: str, *, by_uid: bool) -> list[FetchItem]:
        """FETCH `items` for `message_set`, which holds sequence numbers unless `by_uid`."""
        self.use_uid = by_uid
        try:
            return build_fetch_results(self.fetch(message_set, ["UID", items]))
        except ProtocolError, OverflowError:  # the parser's error text may quote mail
            raise self.Error("its FETCH response cannot be parsed") from None
        finally:
            self.use_uid = True

    def append_message(self, folder: str, raw_message: bytes, keywords: Sequence[str]) -> None:
        """APPEND `raw_message`. Without LITERAL+, `append` reports a refusal as a disconnect.

        test_refused_append_keeps_connection
        """
        arguments: list[Any] = [self._normalise_folder(folder)]
        if keywords:
            arguments.append(f"({' '.join(keywords)})")
        self._transport.literal = raw_message  # type: ignore[assignment]
        self._check_resp("OK", "APPEND", *self._transport.xatom("APPEND", *arguments))

    def start_idle(self) -> bool:
        """Enter IDLE. Return False if the server refuses it."""
        self._transport.is_idle, self._transport.has_sent_done = True, False
        with suppress_refusal():
            self.idle()
            return True
        self._transport.is_idle = False
        return False

    def finish_idle(self) -> None:
        """Leave IDLE, if active. Unlike `idle_done`, allow for a DONE that was already sent."""
        if self._transport.is_idle:
            self._transport.send_done()
            self._transport.reset_deadline()
            with suppress_refusal():
                self._consume_until_tagged_response(self._idle_tag, "IDLE")
            self._transport.is_idle = False

    def _send_sasl_response(self, mechanism: str, response: str) -> None:
        """Send `response` once. A second challenge is an error report and needs an empty reply."""
        responses = iter([response.encode()])
        self.sasl_login(mechanism, lambda _: next(responses, b""))

    def _create_IMAP4(self) -> Transport:
        return self._transport

    def _normalise_folder(self, folder_name: str) -> bytes:
        """Send the name as LIST returned it, even if that is not valid modified UTF-7.

        test_folder_is_selected_with_name_encoding_from_list
        """
        return self._name_encoder.encode_name(folder_name)

    def _proc_folder_list(self, folder_data: list[Any]) -> list[bytes]:
        """Return LIST responses unparsed. IMAPClient rejects all if one is malformed.

        test_malformed_list_response_does_not_stop_sync
        """
        responses, prefix = [], b""
        for part in folder_data:
            if isinstance(part, tuple):  # (text ending in "{size}", literal)
                prefix += re.sub(rb"\{\d+\}$", b"", part[0]) + quote_string(part[1])
            elif part is not None:
                responses.append(prefix + part)
                prefix = b""
        return responses

    def _check_resp(self, expected: str, command: str, typ: str, data: list[Any]) -> None:
        """Raise with the server's text unchanged, because the user sees it.

        test_refusal_error_quotes_server_text
        """
        if typ != expected:
            raise self.Error(data[-1])


def _is_quotable(text: str) -> bool:
    return text.isascii() and text.isprintable()

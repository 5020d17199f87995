"""The byte stream under IMAPClient: TLS, timeouts, size limits and untagged mailbox updates.

Every part names a test, in tests/faults or tests/engine/imap, that the library's own stream fails.
"""

import imaplib
import re
import socket
import ssl
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from chaffinch_engine.auth.tls import wrap_tls_socket
from chaffinch_engine.types.accounts import Security, Server
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.text import Text
from chaffinch_engine.types.timing import Timing

CONNECT_TIMEOUT_SECONDS = 10.0  # per resolved address; the first may be unreachable
MAX_LINE_BYTES = 10_000_000
MAX_LITERAL_BYTES = 100_000_000
_MAILBOX_UPDATE = re.compile(rb"\* (\d+) (EXISTS|EXPUNGE|FETCH)\b", re.IGNORECASE)
_DELETED_FLAG = re.compile(rb"\\deleted", re.IGNORECASE)
_FETCH_WITHOUT_UID = re.compile(rb"\* \d+ FETCH (?!.*\bUID \d).*\)\s*$", re.IGNORECASE)
# A FLAGS list with a character that IMAPClient's lexer rejects. Quoted strings are skipped.
_INVALID_FLAG_LIST = re.compile(
    rb'"(?:[^"\\]|\\.)*"|(?<=[( ]FLAGS \()(?P<flags>(?=[^)]*["\[])[^)]*)', re.IGNORECASE
)
_LITERAL_SIZE = re.compile(rb"\{(\d+)\}$")
_PIPELINE_TAG = b"p"


def quote_string(text: bytes) -> bytes:
    return b'"%b"' % re.sub(rb'["\\]', rb"\\\g<0>", text)


class Transport(imaplib.IMAP4):
    def __init__(self, server: Server, timing: Timing) -> None:
        self.message_count = 0  # in the selected folder
        self.has_pending_updates = False  # a message was added, expunged or flagged \Deleted
        self.has_deleted_flag_update = False
        self.is_idle = self.has_sent_done = False
        self.bytes_received = 0
        self.last_activity_at = time.monotonic()
        self._server = server
        self._timing = timing
        self._buffer = bytearray()
        self._is_after_literal = self._is_monitoring_flags = False
        super().__init__(server.host, server.port)

    def open(self, host: str = "", port: int = 0, timeout: float | None = None) -> None:
        """Connect with our certificate policy, which supports a pinned fingerprint.

        test_password_is_not_sent_until_certificate_is_trusted
        """
        self.host, self.port = host, port
        self.sock = socket.create_connection((host, port), CONNECT_TIMEOUT_SECONDS)
        self.sock.settimeout(self._timing.socket_timeout_seconds)
        self.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self._server.security is Security.TLS:
            self.sock = wrap_tls_socket(self.sock, self._server, self._timing)

    def start_tls(self) -> None:
        """Upgrade the connection with the same certificate policy as `open`, or raise.

        test_password_is_not_sent_without_starttls
        """
        is_offered = self.state == "NONAUTH" and "STARTTLS" in self.capabilities
        if not is_offered or self.xatom("STARTTLS")[0] != "OK":
            raise ChaffinchError(
                Text(
                    "{host} does not offer encryption (STARTTLS) on port {port}, so no password "
                    "was sent.",
                    host=self.host,
                    port=self.port,
                ),
                Text("Use TLS on port 993, or try another network."),
            )
        self._buffer.clear()  # bytes received before the handshake are unauthenticated
        self.sock = wrap_tls_socket(self.sock, self._server, self._timing)
        self.untagged_responses.clear()
        response = self.capability()[1][-1] or b""
        self.capabilities = tuple(response.decode(errors="replace").upper().split())

    @contextmanager
    def monitor_flags(self) -> Iterator[None]:
        """Treat FETCH responses as unsolicited updates, for a command that causes none itself."""
        self._is_monitoring_flags = True
        try:
            yield
        finally:
            self._is_monitoring_flags = False

    def run_pipelined(self, commands: Sequence[bytes]) -> list[bytes]:
        """Run `commands` in one round trip and return the untagged responses. Ignore NO and BAD.

        IMAPClient has neither pipelining nor LIST-STATUS:
        test_120_folders_need_few_round_trips_and_inbox_is_processed_first
        """
        self.send(b"".join(b"%b%d %b\r\n" % (_PIPELINE_TAG, *pair) for pair in enumerate(commands)))
        responses, pending_count = [], len(commands)
        with self.monitor_flags():
            while pending_count:
                tag, _, response = self._read_response().partition(b" ")
                if response[:4].upper() == b"BYE ":
                    raise self.abort(response)
                if tag == b"*":
                    responses.append(response)
                elif tag.removeprefix(_PIPELINE_TAG).isdigit():
                    pending_count -= 1
        return responses

    def send_done(self) -> None:
        """End IDLE without awaiting the response, so that two connections share one round trip.

        test_move_takes_at_most_seven_round_trips_after_idle_update
        """
        if self.is_idle and not self.has_sent_done:
            self.has_sent_done = True
            self.send(b"DONE\r\n")

    def read_idle_updates(self) -> None:
        """Process the updates received during IDLE, without blocking.

        IMAPClient's `idle_check` hides socket errors, and raises if the server ends IDLE itself:
        test_idle_ended_by_server_triggers_sync_and_keeps_connection
        """
        self.reset_deadline()
        self.sock.setblocking(False)
        try:
            with suppress(ssl.SSLWantReadError):
                while len(self._buffer) <= MAX_LINE_BYTES:
                    self._fill_buffer()
        finally:
            self.sock.settimeout(self._timing.socket_timeout_seconds)
        while self._buffer.startswith(b"* ") and b"\n" in self._buffer:
            self._read_line()
        # Anything but a partial untagged response means that the server has ended IDLE itself.
        has_idle_ended = not b"* ".startswith(self._buffer[:2])
        self.has_pending_updates |= has_idle_ended or len(self._buffer) > MAX_LINE_BYTES

    def readline(self) -> bytes:
        """Return the next line for IMAPClient, without what it would reject or misattribute.

        Skip lines that are not responses, and quote keywords such as `[Work`:
        test_stray_response_lines_and_invalid_keywords_do_not_hide_messages
        Skip FETCH responses without a UID, which would overwrite the requested flags:
        test_fetch_response_without_uid_does_not_overwrite_flags
        Skip untagged responses during IDLE, because `idle` fails if one precedes the continuation:
        test_exists_response_at_idle_start_triggers_sync
        """
        prefixes = (b"+", *self.tagged_commands, *(() if self.is_idle else (b"* ",)))
        line = self._read_line()
        while not self._is_after_literal and (
            not line.startswith(prefixes) or _FETCH_WITHOUT_UID.match(line)
        ):
            line = self._read_line()
        self._is_after_literal = False
        return _INVALID_FLAG_LIST.sub(_quote_flags, line) if b"[" in line or b'"' in line else line

    def read(self, size: int) -> bytes:
        """Read a literal of `size` bytes. imaplib has no limit: test_oversized_response_aborts"""
        if size > MAX_LITERAL_BYTES:
            raise self.abort(f"IMAP literal of {size} bytes exceeds {MAX_LITERAL_BYTES=}")
        while len(self._buffer) < size:
            self._fill_buffer()
        self._is_after_literal = True
        return self._pop_bytes(size)

    def send(self, data: bytes) -> None:  # type: ignore[override]
        self.reset_deadline()
        self.sock.sendall(data)

    def reset_deadline(self) -> None:
        self.last_activity_at = time.monotonic()

    def interrupt(self) -> None:
        """Shut the socket down, which unblocks any pending read. Thread-safe."""
        with suppress(OSError):
            socket.socket.shutdown(self.sock, socket.SHUT_RDWR)

    def shutdown(self) -> None:
        self.sock.close()

    def _read_response(self) -> bytes:
        """Return one response as a single line, with its literals converted to quoted strings."""
        parts = [self._read_line().rstrip(b"\r\n")]
        while literal := _LITERAL_SIZE.search(parts[-1]):
            parts[-1] = parts[-1][: literal.start()]
            parts += [quote_string(self.read(int(literal[1]))), self.readline().rstrip(b"\r\n")]
        return b"".join(parts)

    def _read_line(self) -> bytes:
        search_start = 0
        while (end := self._buffer.find(b"\n", search_start)) < 0:
            if (search_start := len(self._buffer)) > MAX_LINE_BYTES:
                raise self.abort(f"IMAP line exceeds {MAX_LINE_BYTES=}")
            self._fill_buffer()
        line = self._pop_bytes(end + 1)
        if update := _MAILBOX_UPDATE.match(line):
            self._record_update(int(update[1]), update[2].upper(), line)
        elif self.is_idle and line[:5].upper() == b"* BYE":
            raise self.abort("server sent BYE during IDLE")
        return line

    def _record_update(self, value: int, response_type: bytes, line: bytes) -> None:
        """Track updates that arrive during any command. IMAPClient reports only those in IDLE.

        test_message_delivered_during_batch_is_classified
        """
        if response_type == b"EXISTS":
            self.has_pending_updates |= value != self.message_count
            self.message_count = value
        elif response_type == b"EXPUNGE":
            self.has_pending_updates = True
            self.message_count -= 1
        elif (self.is_idle or self._is_monitoring_flags) and _DELETED_FLAG.search(line):
            self.has_pending_updates = self.has_deleted_flag_update = True

    def _fill_buffer(self) -> None:
        """Receive once. A socket timeout alone does not limit the duration of a command.

        test_endless_untagged_responses_hit_command_timeout
        """
        if time.monotonic() > self.last_activity_at + self._timing.command_timeout_seconds:
            raise TimeoutError
        if not (data := self.sock.recv(65536)):
            raise self.abort("server closed the connection")
        self._buffer += data
        self.bytes_received += len(data)

    def _pop_bytes(self, size: int) -> bytes:
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        return data


def _quote_flags(match: re.Match[bytes]) -> bytes:
    return b" ".join(map(quote_string, match["flags"].split())) if match["flags"] else match[0]

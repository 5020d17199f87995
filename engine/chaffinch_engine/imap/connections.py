"""An account's connections: one keeps INBOX selected, and one serves all other folders."""

import selectors
import socket
import time
from contextlib import suppress
from typing import Self

from chaffinch_engine.imap.folder_responses import FolderNameEncoder
from chaffinch_engine.imap.folders import INBOX
from chaffinch_engine.imap.session import Session
from chaffinch_engine.types.accounts import Account
from chaffinch_engine.types.errors import ChaffinchError
from chaffinch_engine.types.timing import Timing


class WakeupSocket:
    """A self-pipe with which another thread interrupts `select` on the IMAP sockets."""

    def __init__(self) -> None:
        self.socket, self._write_socket = socket.socketpair()
        self.socket.setblocking(False)
        self._write_socket.setblocking(False)

    def notify(self) -> None:
        with suppress(OSError):  # buffer full or socket closed: no further wake-up is needed
            self._write_socket.send(b".")

    def drain(self) -> None:
        with suppress(BlockingIOError):
            self.socket.recv(65536)

    def close(self) -> None:
        self.socket.close()
        self._write_socket.close()


class Connections:
    def __init__(self, account: Account, secret: str, timing: Timing, *, use_idle: bool) -> None:
        """Open a second connection only if `use_idle` is set and the server supports IDLE."""
        name_encoder = FolderNameEncoder()
        self.inbox = self.other = Session(account, secret, timing, name_encoder)
        self._sessions = [self.inbox]
        if use_idle and self.inbox.can_idle:
            try:
                self.other = Session(account, secret, timing, name_encoder)
                self._sessions.append(self.other)
            except ChaffinchError:  # servers report their connection limit with various errors
                self.inbox.can_idle = False
            except BaseException:
                self.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def can_idle(self) -> bool:
        return all(session.can_idle for session in self._sessions)

    @property
    def has_pending_updates(self) -> bool:
        return any(session.has_pending_updates for session in self._sessions)

    @property
    def bytes_received(self) -> int:
        return sum(session.bytes_received for session in self._sessions)

    @property
    def last_activity_at(self) -> float:
        """The latest activity on any connection, as `time.monotonic()`."""
        return max(session.last_activity_at for session in self._sessions)

    def get_session(self, folder: str) -> Session:
        return self.inbox if folder == INBOX else self.other

    def wait_for_updates(self, timeout_seconds: float, wakeup_socket: WakeupSocket) -> None:
        """Block until a selected folder changes, `wakeup_socket` fires or the timeout ends."""
        self._idle_until(time.monotonic() + timeout_seconds, wakeup_socket)
        # If IDLE reported nothing, the server may never send updates, so the next sync cycle
        # selects every folder again.
        has_updates = self.has_pending_updates
        for session in self._sessions:
            session.stop_idle(are_updates_complete=has_updates)

    def interrupt(self) -> None:
        for session in self._sessions:
            session.interrupt()

    def close(self) -> None:
        for session in self._sessions:
            session.close()

    def _idle_until(self, deadline: float, wakeup_socket: WakeupSocket) -> None:
        with selectors.DefaultSelector() as selector:
            selector.register(wakeup_socket.socket, selectors.EVENT_READ)
            for session in self._sessions:
                if session.can_idle and session.selected_folder and not self.has_pending_updates:
                    session.start_idle()
                    if not session.can_idle:
                        return
                    selector.register(session.socket, selectors.EVENT_READ)
            while True:
                for session in self._sessions:
                    session.read_idle_updates()
                if (
                    self.has_pending_updates
                    or (remaining_seconds := deadline - time.monotonic()) <= 0
                ):
                    return
                if any(
                    key.fileobj is wakeup_socket.socket
                    for key, _ in selector.select(remaining_seconds)
                ):
                    wakeup_socket.drain()
                    return

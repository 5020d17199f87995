"""A small IMAP server inside this process: one user, mail in memory, TLS on loopback."""

import asyncio
import secrets
import ssl
import threading
from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import trustme
from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import Config, Login
from pymap.backend.dict.filter import FilterSet
from pymap.backend.dict.mailbox import MailboxSet
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pymap.parsing.specials.flag import Flag
from pymap.user import UserMetadata
from pysasl.hashing import Cleartext

from chaffinch_desktop.demo.sample_mail import OWNER_ADDRESS
from chaffinch_engine.types.accounts import Account, Server

HOST = "127.0.0.1"
FOLDERS = ("Junk", "Trash", "Sent", "Drafts", "Archive")


class _Config(Config):
    @property
    def greeting(self) -> bytes:
        return b"Chaffinch demo"  # pymap's own greeting would look up this machine's name in DNS


class DemoServer:
    """A context manager. Writes its CA certificate to `directory`."""

    def __init__(self, directory: Path) -> None:
        self.password = secrets.token_hex(16)
        authority = trustme.CA()
        self._ca_file = directory / "demo-ca.pem"
        authority.cert_pem.write_to_path(self._ca_file)
        self._tls_context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(HOST).configure_cert(self._tls_context)
        self._connections: set[asyncio.StreamWriter] = set()
        self._stop_event = asyncio.Event()
        self._port_future: Future[int] = Future()
        self._thread = threading.Thread(
            target=self._run_event_loop, name="demo server", daemon=True
        )

    def __enter__(self) -> Self:
        self._thread.start()
        self.server = Server(HOST, self._port_future.result(), ca_file=str(self._ca_file))
        self.account = Account(OWNER_ADDRESS, self.server, OWNER_ADDRESS)
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stop_event.set)
        self._thread.join()

    def deliver(
        self,
        raw: bytes,
        folder: str = "INBOX",
        flags: Sequence[str] = (),
        date: datetime | None = None,
    ) -> None:
        message = AppendMessage(raw, date or datetime.now(UTC), frozenset(map(Flag, flags)))

        async def append_message() -> None:
            await (await self._mailboxes.get_mailbox(folder)).append(message)

        asyncio.run_coroutine_threadsafe(append_message(), self._loop).result()

    def _run_event_loop(self) -> None:
        try:
            asyncio.run(self._serve())
        except Exception as error:
            self._port_future.set_exception(error)

    async def _serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._imap = await self._create_imap_server()
        listener = await asyncio.start_server(
            self._handle_connection, HOST, 0, ssl=self._tls_context
        )
        self._port_future.set_result(listener.sockets[0].getsockname()[1])
        await self._stop_event.wait()
        listener.close()
        for connection in self._connections:
            connection.transport.abort()

    async def _create_imap_server(self) -> IMAPServer:
        config = _Config(
            Namespace(proxy_protocol=None),
            host=HOST,
            port=0,
            ssl_context=self._tls_context,
            tls_enabled=False,  # disables STARTTLS only: the listener uses implicit TLS
            hash_context=Cleartext(),  # the password is random and never leaves memory
            demo_data=False,
            demo_user=OWNER_ADDRESS,
            demo_password=self.password,
        )
        self._mailboxes = MailboxSet()
        for name in FOLDERS:
            await self._mailboxes.add_mailbox(name)
        config.set_cache[OWNER_ADDRESS] = (self._mailboxes, FilterSet())
        login = Login(config)
        await login.demo_user_identity.set(
            UserMetadata(config, OWNER_ADDRESS, password=self.password)
        )
        return IMAPServer(login, config)

    async def _handle_connection(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self._connections.add(writer)
        try:
            # Either peer may disconnect at any time.
            with suppress(OSError, asyncio.CancelledError):
                await self._imap(reader, writer, SocketInfoLocal(writer))
        finally:
            self._connections.remove(writer)

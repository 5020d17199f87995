"""A second IMAP client, through which tests read and move mail as the user."""

import re
import shlex
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from imapclient import IMAPClient

from chaffinch_engine.types.accounts import Account

PASSWORD = "correct horse battery"


class ServerMessage(NamedTuple):
    raw: bytes
    flags: frozenset[str]
    date: datetime

    @property
    def is_deleted(self):
        return r"\Deleted" in self.flags


def get_past_time(**span):
    """Return the current time minus `timedelta(**span)`, for use as an INTERNALDATE."""
    return datetime.now(UTC) - timedelta(**span)


def to_crlf(raw):
    """Return `raw` with CRLF line endings, as IMAP transfers it."""
    return re.sub(rb"\r\n|\r|\n", b"\r\n", raw)


class _Client(IMAPClient):
    """Translates between the folder names of the tests and those of `imap_server`."""

    def __init__(self, imap_server):
        self._imap_server, server = imap_server, imap_server.server
        context = ssl.create_default_context(cafile=server.ca_file)
        super().__init__(server.host, server.port, ssl_context=context, timeout=120)

    def list_folders(self):
        # The base class would translate the reference and the pattern, too.
        status, response = self._imap.list('""', "*")
        assert status == "OK", response
        return [
            (flags, separator, self._imap_server.decode_folder_name(name))
            for flags, separator, name in self._proc_folder_list(response)
        ]

    def _normalise_folder(self, folder_name):
        return super()._normalise_folder(self._imap_server.encode_folder_name(folder_name))

    def has_capability(self, capability):
        return True  # the servers still execute commands whose capability is hidden


class Mailbox:
    """One user's mail on `host`. Messages are identified by their bytes. Not thread-safe."""

    def __init__(self, host, address, password):
        self.host = host
        self.password = password
        self.account = Account(
            address, host.server, address, password_command=f"echo {shlex.quote(password)}"
        )
        self._connection = None

    @property
    def client(self):
        """A connected IMAPClient, for operations that have no method here."""
        if self._connection:
            with suppress(IMAPClient.Error, OSError):
                self._connection.noop()
                return self._connection
            self.close()
        self._connection = _Client(self.host)
        self._connection.normalise_times = False
        self._connection.plain_login(self.account.user, self.password)
        return self._connection

    def close(self):
        if self._connection:
            with suppress(OSError):
                self._connection.shutdown()
            self._connection = None

    def deliver(self, raw, folder="INBOX", flags=(), date=None):
        self.client.append(folder, raw, flags, date)

    def move_message(self, raw, source, target):
        client, uid = self._select_message(raw, source)
        client.move([uid], target)

    def move_all(self, source, target, newest_count=None):
        """Move all of `source` with one command, or only the given count of newest messages."""
        client = self.client
        client.select_folder(source)
        client.move(client.search()[-(newest_count or 0) :], target)

    def unjunk_message(self, raw, source, target):
        """Move a message as a client's "Not junk" command does, which sets `$NotJunk` first."""
        self.add_flags(raw, source, "$NotJunk")
        self.move_message(raw, source, target)

    def copy_message(self, raw, source, target):
        client, uid = self._select_message(raw, source)
        client.copy([uid], target)

    def delete_message(self, raw, folder):
        client, uid = self._select_message(raw, folder)
        client.delete_messages([uid])
        client.uid_expunge([uid])

    def add_flags(self, raw, folder, *flags):
        client, uid = self._select_message(raw, folder)
        client.add_flags([uid], flags)

    def create_folder(self, name):
        self.client.create_folder(name)

    def list_folder_names(self):
        list_responses = self.client.list_folders()
        return [name for flags, _, name in list_responses if rb"\Noselect" not in flags]

    def fetch_all_messages(self, folder="INBOX"):
        """Return (raw, flags, date) of each message, oldest first. Flags are str."""
        return list(self._fetch_by_uid(folder).values())

    def count_messages(self, folder="INBOX"):
        return self.client.select_folder(folder, readonly=True)[b"EXISTS"]

    def get_uid_validity(self, folder="INBOX"):
        return self.client.select_folder(folder, readonly=True)[b"UIDVALIDITY"]

    def find_folders(self, raw):
        """Return the sorted folder names, one for each message that is identical to `raw`."""
        return sorted(
            folder
            for folder in self.list_folder_names()
            for _ in self._fetch_identical_messages(raw, folder)
        )

    def find_undeleted_folders(self, raw):
        """Like `find_folders`, but excluding messages that are flagged as deleted."""
        return sorted(
            folder
            for folder in self.list_folder_names()
            for _ in self._find_undeleted_uids(raw, folder)
        )

    def fetch_server_message(self, raw, folder):
        """Return the message in `folder` that is identical to `raw`. There must be exactly one."""
        [message] = self._fetch_identical_messages(raw, folder).values()
        return message

    def _select_message(self, raw, folder):
        uids = self._find_undeleted_uids(raw, folder) or self._fetch_identical_messages(raw, folder)
        assert uids, f"The message is not in {folder}"
        self._connection.select_folder(folder)
        return self._connection, min(uids)

    def _find_undeleted_uids(self, raw, folder):
        return [
            uid
            for uid, message in self._fetch_identical_messages(raw, folder).items()
            if not message.is_deleted
        ]

    def _fetch_identical_messages(self, raw, folder):
        raw = to_crlf(raw)
        same_size = self._fetch_by_uid(folder, ["LARGER", len(raw) - 1, "SMALLER", len(raw) + 1])
        return {uid: message for uid, message in same_size.items() if message.raw == raw}

    def _fetch_by_uid(self, folder, criteria="ALL"):
        client = self.client
        client.select_folder(folder, readonly=True)
        fetched = client.fetch(client.search(criteria), ["BODY.PEEK[]", "FLAGS", "INTERNALDATE"])
        return {
            uid: ServerMessage(
                item[b"BODY[]"],
                frozenset(flag.decode() for flag in item[b"FLAGS"]) - {r"\Recent"},
                item[b"INTERNALDATE"],
            )
            for uid, item in sorted(fetched.items())
            if item.get(b"BODY[]") is not None  # None if it was expunged after the search
        }

"""The process, ports, certificate and users of a private IMAP server on loopback."""

import itertools
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil

from chaffinch_engine.types.accounts import Security, Server
from tests.support.dovecot_config import DovecotConfig
from tests.support.loopback import HOST, CertificateAuthority, find_free_ports
from tests.support.mailbox import PASSWORD, Mailbox
from tests.support.waiting import wait_until


def _find_tmpfs_directory():
    """Return /dev/shm if it has 2 GB free, else None. A Maildir is slow to delete from a disk."""
    directory = Path("/dev/shm")
    return (
        directory
        if os.access(directory, os.W_OK) and shutil.disk_usage(directory).free > 2e9
        else None
    )


class ImapServer:
    """Use as a context manager. `server` is the TLS endpoint, `starttls_server` the STARTTLS.

    Subclasses define `STARTUP_ERROR`, `_write_config`, `_spawn_master`, `_write_password` and
    `_create_folders`.
    """

    def __init__(self, config=None):
        self.config = config or DovecotConfig()
        # The servers refuse to run as root, and other users cannot read pytest's directories.
        self._owner = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        self.root = Path(tempfile.mkdtemp(prefix="imap-", dir=_find_tmpfs_directory()))
        self.authority = CertificateAuthority(self.root)
        self.authority.issue_certificate().private_key_and_cert_chain_pem.write_to_path(
            self.root / "server.pem"
        )
        ca_file = self.authority.ca_file
        tls_port, starttls_port = find_free_ports(2)
        self.server = Server("localhost", tls_port, Security.TLS, ca_file)
        self.starttls_server = Server("localhost", starttls_port, Security.STARTTLS, ca_file)
        self._write_config()
        self._chown_to_owner(self.root, *self.root.rglob("*"))
        self._id_counter = itertools.count(1)
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.root)

    def start(self):
        """Start the server unless it is running. Ports and mail persist across restarts."""
        if self._process:
            return
        self._process = self._spawn_master()
        wait_until(self._sends_greeting)

    def stop(self):
        """Kill the server, which drops every connection."""
        if not self._process:
            return
        master = psutil.Process(self._process.pid)
        master.suspend()  # so that it forks no child after the children are listed
        for process in [*master.children(recursive=True), master]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._process.wait()
        self._process = None
        wait_until(self._is_port_closed)
        (self.root / "run/master.pid").unlink(missing_ok=True)

    def restart(self):
        self.stop()
        self.start()

    def create_mailbox(self, password=PASSWORD):
        """Create a user with the configured folders and no messages."""
        address = f"user{next(self._id_counter)}-{self.server.port}@example.org"
        self._write_password(address, password)
        mailbox = Mailbox(self, address, password)
        self._create_folders(mailbox)
        return mailbox

    def encode_folder_name(self, name):
        """Return the server's name for the folder that tests call `name`."""
        return name

    def decode_folder_name(self, server_name):
        return server_name

    def _spawn_as_owner(self, command, env, **options):
        if os.getuid() == 0:
            options |= {"user": self._owner.pw_uid, "group": self._owner.pw_gid, "extra_groups": []}
        return subprocess.Popen(command, cwd=self.root, env=env, **options)

    def _chown_to_owner(self, *paths):
        for path in paths:
            os.chown(path, self._owner.pw_uid, self._owner.pw_gid)

    def _sends_greeting(self):
        assert self._process.poll() is None, self.STARTUP_ERROR
        with suppress(OSError), self._connect() as sock:
            return sock.recv(4) == b"* OK"
        return False

    def _is_port_closed(self):
        with suppress(OSError), self._connect():
            return False
        return True

    def _connect(self):
        return socket.create_connection((HOST, self.starttls_server.port), timeout=10)

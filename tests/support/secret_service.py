"""A real Secret Service keyring: gnome-keyring on a private D-Bus session."""

import shutil
import subprocess
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import secretstorage
from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection
from secretstorage.util import format_secret, open_session

from tests.support.loopback import require_program
from tests.support.waiting import wait_until

KEYRING_PASSWORD = b"keyring password"
# No service directories, so the bus cannot auto-start a prompt or another keyring.
BUS_CONFIG = """<busconfig><type>session</type><listen>{address}</listen>
<policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
</policy></busconfig>"""


class SecretService:
    """Use as a context manager. A process finds it by DBUS_SESSION_BUS_ADDRESS=`address`."""

    def __enter__(self):
        self._root = Path(tempfile.mkdtemp(prefix="keyring-"))
        self.address = f"unix:path={self._root}/bus"
        (self._root / "password").write_bytes(KEYRING_PASSWORD)
        config = self._root / "bus.conf"
        config.write_text(BUS_CONFIG.format(address=self.address))
        self._bus = self._start_process("dbus-daemon", "--nofork", f"--config-file={config}")
        wait_until((self._root / "bus").exists)
        self._daemon = None
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._bus.terminate()
        self._bus.wait()
        shutil.rmtree(self._root)

    def start(self):
        """Start the daemon, unlocked. Secrets persist across restarts."""
        # It occasionally aborts, or stays locked, if a client connects during its startup.
        for _ in range(3):
            self._daemon = self._start_process(
                "gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"
            )
            with suppress(AssertionError):
                wait_until(
                    lambda: self._daemon.poll() is not None or self._is_unlocked(), interval=0.1
                )
            if self._is_unlocked():
                return
            self.stop()
        raise AssertionError("The keyring did not start")

    def stop(self):
        if self._daemon:
            self._daemon.terminate()
            self._daemon.wait()
            self._daemon = None

    def lock(self):
        with self._connect() as connection:
            secretstorage.Collection(connection).lock()

    def unlock(self):
        """Unlock the keyring with its password, without a prompt."""
        interface = "org.gnome.keyring.InternalUnsupportedGuiltRiddenInterface"
        service = DBusAddress("/org/freedesktop/secrets", "org.freedesktop.secrets", interface)
        with self._connect() as connection:
            password = format_secret(open_session(connection), KEYRING_PASSWORD, "text/plain")
            body = ("/org/freedesktop/secrets/collection/login", password)
            connection.send_and_get_reply(
                new_method_call(service, "UnlockWithMasterPassword", "o(oayays)", body)
            )

    def list_secrets(self):
        """Return all stored secrets as sorted strings."""
        with self._connect() as connection:
            items = secretstorage.Collection(connection).get_all_items()
            return sorted(item.get_secret().decode() for item in items)

    def _is_unlocked(self):
        with suppress(OSError, secretstorage.SecretStorageException), self._connect() as connection:
            return not secretstorage.Collection(connection).is_locked()
        return False

    def _connect(self):
        return closing(open_dbus_connection(self.address))

    def _start_process(self, program, *arguments):
        directories = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(self._root))
        with (self._root / "password").open() as password:
            return subprocess.Popen(
                [require_program(program), *arguments],
                env={**directories, "DBUS_SESSION_BUS_ADDRESS": self.address},
                stdin=password,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )

"""Installs and tests the .deb, then the archive, in a temporary Debian chroot without Python.

sudo .venv/bin/python -m tests.installed.linux_packages dist/*.deb dist/*.tar.gz

Needs root and debootstrap. Changes nothing outside its temporary directory.
"""

import argparse
import platform
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from tests.installed.end_to_end import (
    InstalledCommand,
    check_end_to_end,
    check_notices,
    check_resources,
    report_pass,
)
from tests.support.desktop import Desktop
from tests.support.dovecot import Dovecot
from tests.support.mail import make_ham, make_spam
from tests.support.secret_service import SecretService
from tests.support.waiting import wait_until

PATH = "/usr/sbin:/usr/bin:/sbin:/bin"
MESSAGES_PER_CLASS = 300  # enough to start a worker on every core


class DebianChroot:
    def __init__(self, root):
        self.root = root
        release = platform.freedesktop_os_release()["VERSION_CODENAME"]
        subprocess.check_output(["debootstrap", "--variant=minbase", release, root])
        (root / "etc/hosts").write_text("127.0.0.1 localhost\n")
        self._chroot_command = ["unshare", f"--root={root}", "--mount-proc"]

    def run(self, *command):
        environment = {"PATH": PATH, "DEBIAN_FRONTEND": "noninteractive"}
        return subprocess.check_output(
            [*self._chroot_command, *command], env=environment, text=True
        )

    def create_command(self, program, **environment):
        home_directory = self.run("mktemp", "--directory").strip()
        environment |= {"PATH": PATH, "HOME": home_directory, "LANG": "C.UTF-8"}
        return InstalledCommand([*self._chroot_command, program], self.root, environment)


def check_imap(debian, program):
    with ExitStack() as servers:
        dovecot = servers.enter_context(Dovecot())
        # The socket goes inside the chroot, so that the bus is reachable from both sides.
        with patch("tempfile.tempdir", str(debian.root / "tmp")):
            keyring = servers.enter_context(SecretService())
        bus = keyring.address.replace(str(debian.root), "")
        chaffinch = debian.create_command(program, DBUS_SESSION_BUS_ADDRESS=bus)
        shutil.copy(dovecot.server.ca_file, debian.root / "usr/local/share/ca-certificates/t.crt")
        debian.run("update-ca-certificates", "--fresh")
        check_end_to_end(chaffinch, dovecot.create_mailbox(), keyring)
        report_pass("all of that on the system's certificates")

        mailbox, port = dovecot.create_mailbox(), str(dovecot.server.port)
        command = f'test -z "$LD_LIBRARY_PATH" && {mailbox.account.password_command}'
        options = ("--host", "localhost", "--port", port, "--password-command", command)
        chaffinch.run("account", "add", mailbox.account.address, *options)
        report_pass("a password command does not inherit the bundle's libraries")


def check_files(debian, program):
    chaffinch, index = debian.create_command(program), []
    for n in range(MESSAGES_PER_CLASS):
        for label, make_message in (("spam", make_spam), ("ham", make_ham)):
            (debian.root / "srv" / label).mkdir(exist_ok=True)
            (debian.root / "srv" / label / str(n)).write_bytes(make_message(n))
            index.append(f"{label} {label}/{n}\n")
    (debian.root / "srv/index").write_text("".join(index))
    chaffinch.run("train", "--spam", "/srv/spam", "--ham", "/srv/ham")
    verdicts = chaffinch.run("classify", "/srv/spam", "/srv/ham").split()[::3]
    assert verdicts == ["spam"] * MESSAGES_PER_CLASS + ["ham"] * MESSAGES_PER_CLASS
    chaffinch.run("review")
    chaffinch.run("evaluate", "/srv/index")
    report_pass("train, classify, review and evaluate")


def check_window(debian, program):
    with (
        Desktop() as desktop,
        debian.create_command(program, DISPLAY=desktop.display).run_in_background("demo"),
    ):
        wait_until(desktop.get_tray_icon_ids)
        wait_until(lambda: desktop.get_window_state("Chaffinch (demo)") == "Normal")
        wait_until(lambda: list(debian.root.glob("tmp/chaffinch-demo-*/model/*")), timeout=60)
    report_pass("the demo opens its window, docks in the tray and learns its mailbox")


def check_upgrade(debian):
    with (
        Desktop() as desktop,
        debian.create_command("chaffinch", DISPLAY=desktop.display).run_in_background() as app,
    ):
        wait_until(lambda: desktop.find_window_id("Set up Chaffinch"), timeout=60)
        debian.run("dpkg", "--install", "/opt/chaffinch.deb")
        wait_until(lambda: "--background" in app.cmdline(), timeout=60, interval=1)
        wait_until(lambda: desktop.find_window_id("Set up Chaffinch"), timeout=60)
    report_pass("after an upgrade, the running app starts again as the new one")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deb", type=Path)
    parser.add_argument("archive", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="chaffinch-debian-") as directory:
        debian = DebianChroot(Path(directory))
        shutil.copy(options.deb, debian.root / "opt/chaffinch.deb")
        debian.run("apt-get", "-qq", "install", "--no-install-recommends", "/opt/chaffinch.deb")
        assert not list(debian.root.glob("usr/bin/python*"))
        print("The .deb, with only its declared dependencies", flush=True)
        check_resources(debian.root / "usr/lib/chaffinch/_internal")
        check_notices(debian.root / "usr/share/doc/chaffinch/THIRD-PARTY-NOTICES.txt")
        for check in (check_imap, check_files, check_window):
            check(debian, "chaffinch")
        check_upgrade(debian)

        debian.run("dpkg", "--purge", "chaffinch")
        assert not list(debian.root.glob("usr/**/*chaffinch*"))
        report_pass("removing it leaves nothing in /usr")

        print("The portable archive", flush=True)
        subprocess.run(["tar", "-xf", options.archive, "-C", debian.root / "opt"], check=True)
        for check in (check_imap, check_window):
            check(debian, "/opt/chaffinch/chaffinch")


if __name__ == "__main__":
    main()
